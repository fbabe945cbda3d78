// The parameters of a texture object and of its images (sections 3.8.4 and 6.1.3).
#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {

namespace {

void tex_parameter(Context& c, GLenum target, GLenum name, const Parameter& value) {
  TextureParameters& texture = bound_texture(c, target).parameters;
  Sampler& sampler = texture.sampler;

  // A rectangle neither repeats nor has mipmaps.
  const bool is_rectangle = target == GL_TEXTURE_RECTANGLE;
  const auto wrap = [&] {
    const auto mode = from_gl<Wrap>(value.name());
    require(!is_rectangle || mode >= Wrap::clamp, GL_INVALID_ENUM);
    return mode;
  };
  const auto level = [&] {
    require(value.integer() >= 0, GL_INVALID_VALUE);
    return value.integer();
  };

  switch (name) {
    case GL_TEXTURE_WRAP_S: sampler.wrap[0] = wrap(); break;
    case GL_TEXTURE_WRAP_T: sampler.wrap[1] = wrap(); break;
    case GL_TEXTURE_WRAP_R: sampler.wrap_r = wrap(); break;
    case GL_TEXTURE_MIN_FILTER:
      require(!is_rectangle || !uses_mipmaps(from_gl<MinFilter>(value.name())), GL_INVALID_ENUM);
      sampler.min_filter = from_gl<MinFilter>(value.name());
      break;
    case GL_TEXTURE_MAG_FILTER: sampler.mag_filter = from_gl<MagFilter>(value.name()); break;
    case GL_TEXTURE_BORDER_COLOR: sampler.border = saturate(value.color()); break;
    case GL_TEXTURE_PRIORITY: texture.priority = saturate(value.number()); break;
    case GL_TEXTURE_MIN_LOD: sampler.min_lod = value.number(); break;
    case GL_TEXTURE_MAX_LOD: sampler.max_lod = value.number(); break;
    case GL_TEXTURE_BASE_LEVEL:
      require(!is_rectangle || level() == 0, GL_INVALID_OPERATION);
      texture.base_level = level();
      break;
    case GL_TEXTURE_MAX_LEVEL: texture.max_level = level(); break;
    case GL_TEXTURE_LOD_BIAS: texture.lod_bias = value.number(); break;
    case GL_DEPTH_TEXTURE_MODE:
      texture.depth_mode = one_of(value.name(), {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA});
      break;
    case GL_TEXTURE_COMPARE_MODE:
      texture.compare_mode = one_of(value.name(), {GL_NONE, GL_COMPARE_R_TO_TEXTURE});
      break;
    case GL_TEXTURE_COMPARE_FUNC: texture.compare_func = from_gl<CompareFunc>(value.name()); break;
    case GL_GENERATE_MIPMAP: texture.generates_mipmaps = value.number() != 0; break;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT:
      require(value.number() >= 1, GL_INVALID_VALUE);
      texture.anisotropy = std::min(value.number(), max_anisotropy);
      break;
    default: fail(GL_INVALID_ENUM);
  }
  c.changed(stale::textures);
}

Values get_tex_parameter(Context& c, GLenum target, GLenum name) {
  const TextureParameters& texture = bound_texture(c, target).parameters;
  const Sampler& sampler = texture.sampler;
  switch (name) {
    case GL_TEXTURE_WRAP_S: return sampler.wrap[0];
    case GL_TEXTURE_WRAP_T: return sampler.wrap[1];
    case GL_TEXTURE_WRAP_R: return sampler.wrap_r;
    case GL_TEXTURE_MIN_FILTER: return sampler.min_filter;
    case GL_TEXTURE_MAG_FILTER: return sampler.mag_filter;
    case GL_TEXTURE_BORDER_COLOR: return Values::fractions(sampler.border);
    case GL_TEXTURE_PRIORITY: return Values::fractions(texture.priority);
    case GL_TEXTURE_RESIDENT: return true;
    case GL_TEXTURE_MIN_LOD: return sampler.min_lod;
    case GL_TEXTURE_MAX_LOD: return sampler.max_lod;
    case GL_TEXTURE_BASE_LEVEL: return texture.base_level;
    case GL_TEXTURE_MAX_LEVEL: return texture.max_level;
    case GL_TEXTURE_LOD_BIAS: return texture.lod_bias;
    case GL_DEPTH_TEXTURE_MODE: return texture.depth_mode;
    case GL_TEXTURE_COMPARE_MODE: return texture.compare_mode;
    case GL_TEXTURE_COMPARE_FUNC: return texture.compare_func;
    case GL_GENERATE_MIPMAP: return texture.generates_mipmaps;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT: return texture.anisotropy;
    default: fail(GL_INVALID_ENUM);
  }
}

Values get_level_parameter(Context& c, const ImageTarget& target, GLint level, GLenum name) {
  target.check_level(level);
  const TextureImage& image = target.object(c).image(target.face, level);
  switch (name) {
    case GL_TEXTURE_WIDTH: return image.size_with_border().x;
    case GL_TEXTURE_HEIGHT: return image.size_with_border().y;
    case GL_TEXTURE_DEPTH: return image.size_with_border().z;
    case GL_TEXTURE_BORDER: return image.border.x;
    case GL_TEXTURE_INTERNAL_FORMAT: return image.format_name;
    case GL_TEXTURE_RED_SIZE: return image.format.bits(Channel::red);
    case GL_TEXTURE_GREEN_SIZE: return image.format.bits(Channel::green);
    case GL_TEXTURE_BLUE_SIZE: return image.format.bits(Channel::blue);
    case GL_TEXTURE_ALPHA_SIZE: return image.format.bits(Channel::alpha);
    case GL_TEXTURE_LUMINANCE_SIZE: return image.format.bits(Channel::luminance);
    case GL_TEXTURE_INTENSITY_SIZE: return image.format.bits(Channel::intensity);
    case GL_TEXTURE_DEPTH_SIZE: return image.format.bits(Channel::depth);
    case GL_TEXTURE_STENCIL_SIZE: return image.format.bits(Channel::stencil);
    case GL_TEXTURE_COMPRESSED: return false;
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE: fail(GL_INVALID_OPERATION);
    default: fail(GL_INVALID_ENUM);
  }
}

template <class Number>
void store_level_parameter(Context& c, GLenum target, GLint level, GLenum name, Number* out) {
  get_level_parameter(c, ImageTarget(target), level, name).store(out);
}

}  // namespace

GL_PARAMETER_ENTRIES(glTexParameter, SetParameter<tex_parameter>{})
GL_UNLISTED(glGetTexParameteriv, GetParameter<get_tex_parameter>{})
GL_UNLISTED(glGetTexParameterfv, GetParameter<get_tex_parameter>{})
GL_UNLISTED(glGetTexLevelParameteriv, store_level_parameter<GLint>)
GL_UNLISTED(glGetTexLevelParameterfv, store_level_parameter<GLfloat>)

}  // namespace rc::gl
