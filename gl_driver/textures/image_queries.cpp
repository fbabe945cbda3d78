// What programs can ask about a texture's images, and about formats (sections 6.1.3 and 6.1.4).
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/pixels/image_arguments.h"
#include "gl_driver/pixels/packing.h"
#include "gl_driver/textures/compression/compression.h"
#include "gl_driver/textures/images.h"

namespace rc::gl {
namespace {

// What the queries take a buffer texture for.
TextureImage image_of(const TexelBuffer& texels) {
  if (!texels.buffer) return {.format_name = texels.format_name};
  return {
      texels.format_name, internal_format_named(texels.format_name), {texels.texel_count(), 1, 1}};
}

Values level_parameter_named(const ImageTarget& target, const TextureImage& image, GLenum name) {
  const InternalFormat& format = image.format;
  const ivec3 size = target.reordered(image.size_with_border());
  const auto type_of = [&](Channel channel) {
    return format.bits(channel) > 0 ? format.component_type() : GL_NONE;
  };
#define CHANNEL(NAME, channel)                                         \
  case GL_TEXTURE_##NAME##_SIZE: return format.bits(Channel::channel); \
  case GL_TEXTURE_##NAME##_TYPE: return type_of(Channel::channel);
  switch (name) {
    CHANNEL(RED, red)
    CHANNEL(GREEN, green)
    CHANNEL(BLUE, blue)
    CHANNEL(ALPHA, alpha)
    CHANNEL(LUMINANCE, luminance)
    CHANNEL(INTENSITY, intensity)
    CHANNEL(DEPTH, depth)
    case GL_TEXTURE_STENCIL_SIZE: return format.bits(Channel::stencil);
    case GL_TEXTURE_SHARED_SIZE: return format.stored == BufferFormat::rgb9_e5 ? 5 : 0;
    case GL_TEXTURE_WIDTH: return size.x;
    case GL_TEXTURE_HEIGHT: return size.y;
    case GL_TEXTURE_DEPTH: return size.z;
    case GL_TEXTURE_BORDER: return image.border.x;
    case GL_TEXTURE_INTERNAL_FORMAT: return image.format_name;
    case GL_TEXTURE_SAMPLES: return image.samples > 1 ? image.samples : 0;
    case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return image.has_fixed_sample_locations;
    case GL_TEXTURE_COMPRESSED: return format.is_compressed();
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
      require(format.is_compressed() && !target.is_proxy, GL_INVALID_OPERATION,
              "the image is not compressed");
      return compressed_bytes(format, image.size);
    default: fail(GL_INVALID_ENUM, "there is no such parameter");
  }
#undef CHANNEL
}

template <class Number>
void get_level_parameter(Context& c, GLenum target_name, GLint level, GLenum name, Number* out) {
  const ImageTarget target(target_name);
  target.check_level(level);
  const TextureObject& texture = target.object(c);
  if (existing(c.api, name) == GL_TEXTURE_BUFFER_DATA_STORE_BINDING) {
    return Values(name_of(texture.texel_buffer.buffer)).store(out);
  }
  if (target.target == TextureTarget::buffer) {
    return level_parameter_named(target, image_of(texel_buffer_of(c)), name).store(out);
  }
  level_parameter_named(target, texture.image(target.face, level), name).store(out);
}

void get_tex_image(Context& c, GLenum target_name, GLint level, GLenum format, GLenum type,
                   void* out) {
  const ImageTarget target =
      ImageTarget::real(c, target_name, ImageTarget(target_name).dimensions());
  target.check_level(level);
  const PixelFormat pixels = PixelEncoding(format, type).format;
  require(pixels.kind != PixelKind::color_index && pixels.kind != PixelKind::stencil,
          GL_INVALID_ENUM, "a texture has no indices");
  TextureObject& texture = target.object(c);
  const std::scoped_lock lock(texture.mutex);
  const TextureImage& image = texture.image(target.face, level);
  if (!image.is_defined()) return;
  require((pixels.kind == pixel_kind_of(image.format) ||
           (pixels.kind == PixelKind::depth && image.format.has_depth())) &&
              pixels.is_integer == image.format.is_integer(),
          GL_INVALID_OPERATION, "the format does not fit the texture's");

  const DestinationImage to = destination_image(
      c, {target.reordered(image.size_with_border()), format, type, out, target.dimensions()});
  const bool is_luminance = pixels.channels[0] == PixelFormat::luminance;
  for (int z = 0; to && z < std::ssize(image.slices); ++z) {
    ImageStore& slice = settled(c, *image.slices[z]);
    for_each_value_between(image.format, to.layout, Transfer(), [&]<class Value>(Value) {
      slice.read_rows<Value>(slice.area(), [&](int y, std::span<Value> row) {
        if constexpr (requires { row[0].g; }) {
          // A texture's luminance is its red alone.
          for (std::size_t x = 0; is_luminance && x < row.size(); ++x) row[x].g = row[x].b = 0;
        }
        pack(std::span<const Value>(row), Transfer(), to, target.reordered({0, y, z}));
      });
    });
  }
}

// ARB_internalformat_query.
void get_internal_format(Context& c, GLenum target, GLenum format_name, GLenum name, GLsizei room,
                         GLint* out) {
  one_of(existing(c.api, target),
         {GL_RENDERBUFFER, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY});
  require(is_renderable(c, format_name), GL_INVALID_ENUM, "the format cannot be drawn into");
  one_of(name, {GL_NUM_SAMPLE_COUNTS, GL_SAMPLES});
  require(room >= 0, GL_INVALID_VALUE, "the size is negative");
  const bool has_samples = !c.api.is_es() || !internal_format_named(format_name).is_integer();
  if (room == 0 || (name == GL_SAMPLES && !has_samples)) return;
  Values(name == GL_SAMPLES ? max_samples : has_samples ? 1 : 0).store(out);
}

}  // namespace

GL_UNLISTED(glGetTexLevelParameteriv, get_level_parameter<GLint>)
GL_UNLISTED(glGetTexLevelParameterfv, get_level_parameter<GLfloat>)
GL_UNLISTED(glGetTexImage, get_tex_image)
GL_UNLISTED(glGetInternalformativ, get_internal_format)

}  // namespace rc::gl
