#include "gl_backend/state/texture_state.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "frame/gl_tokens.h"

namespace rc::gl {
namespace {

struct CombinerParameters {
  GLenum combine;
  GLenum first_source;
  GLenum first_operand;
  GLenum scale;
};

constexpr CombinerParameters rgb_parameters{GL_COMBINE_RGB, GL_SRC0_RGB, GL_OPERAND0_RGB,
                                            GL_RGB_SCALE};
constexpr CombinerParameters alpha_parameters{GL_COMBINE_ALPHA, GL_SRC0_ALPHA, GL_OPERAND0_ALPHA,
                                              GL_ALPHA_SCALE};

void set_combiner(const Api& gl, const CombinerParameters& names, const Combiner& combiner) {
  gl.TexEnvi(GL_TEXTURE_ENV, names.combine, to_gl(combiner.combine));
  gl.TexEnvi(GL_TEXTURE_ENV, names.scale, combiner.scale);
  for (int i = 0; i < argument_count(combiner.combine); ++i) {
    gl.TexEnvi(GL_TEXTURE_ENV, names.first_source + i, to_gl(combiner.sources[i]));
    gl.TexEnvi(GL_TEXTURE_ENV, names.first_operand + i, to_gl(combiner.operands[i]));
  }
}

// OpenGL reads depth as luminance, intensity or alpha, which can stand in for the other formats
// under most environments.
void check_depth_format(const TextureUnit& unit) {
  if (!unit.texture->is_depth()) return;
  const TextureFormat format = unit.texture->format;
  const bool is_like_intensity = unit.env != TextureEnv::blend && unit.env != TextureEnv::add;
  const bool is_color = format == TextureFormat::rgba || format == TextureFormat::rgb;
  const bool has_own_alpha =
      format == TextureFormat::rgba || format == TextureFormat::luminance_alpha;
  if ((is_color && unit.env == TextureEnv::decal) || (has_own_alpha && !is_like_intensity)) {
    throw BackendError(
        fmt::format("OpenGL has no {} depth texture for env {}; use luminance, intensity or alpha",
                    name_of(format), name_of(unit.env)));
  }
}

}  // namespace

template <class T>
bool TextureState::change(int index, Cached<T>& cached, const T& value) {
  if (!cached.change(value)) return false;
  if (active_.change(index)) gl.ActiveTexture(GL_TEXTURE0 + index);
  return true;
}

void TextureState::apply(const std::vector<TextureUnit>& units) {
  const int count = static_cast<int>(units.size());
  if (count > unit_count_) {
    throw BackendError(fmt::format(
        "needs {} texture units, and this OpenGL driver has {}; split it into more passes", count,
        unit_count_));
  }
  for (int i = 0; i < count; ++i) {
    check_depth_format(units[i]);
    bind(i, *units[i].texture, Encoding::linear, units[i].lod_bias);
    enable(i, units[i].texture->target);
    set_coordinates(i, units[i]);
    set_environment(i, units[i]);
  }
  for (int i = count; i < unit_count_; ++i) enable(i, std::nullopt);
}

void TextureState::apply(const UserShaders& shaders) {
  for (int i = 0; i < unit_count_; ++i) {
    set_coordinates(i, {});
    set_environment(i, {});
  }
  for (int i = 0; i < std::ssize(shaders.textures); ++i) {
    if (const TextureHandle& texture = shaders.textures[i]) {
      bind(i, *texture);
    } else if (change(i, images_[i].source, {})) {
      // The default textures have no image, and so give (0, 0, 0, 1).
      for (const GLenum target :
           {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP}) {
        gl.BindTexture(target, 0);
      }
    }
  }
}

void TextureState::bind(int index, const Texture& texture, Encoding encoding, float lod_bias) {
  if (change(index, images_[index].source, {&texture, encoding})) {
    textures_.bind(texture, encoding);
  }
  const float bias = frame_lod_bias_ + lod_bias;
  if (change(index, images_[index].lod_bias, bias)) {
    gl.TexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, bias);
  }
}

void TextureState::bind(int index, const std::shared_ptr<const void>& source,
                        const Textures::Upload& upload) {
  if (change(index, images_[index].source, {source.get(), Encoding::linear})) {
    textures_.bind(source, upload);
  }
}

void TextureState::forget_bindings() {
  for (ImageUnit& image : images_) image.source.forget();
}

void TextureState::enable(int index, std::optional<TextureTarget> target) {
  if (!change(index, units_[index].enabled_target, target)) return;
  for (int i = 0; i <= static_cast<int>(TextureTarget::rectangle); ++i) {
    const auto each = static_cast<TextureTarget>(i);
    if (each == TextureTarget::rectangle && !gl.has(Feature::rectangles)) continue;
    gl.set_enabled(to_gl(each), each == target);
  }
}

void TextureState::set_coordinates(int index, const TextureUnit& unit) {
  Unit& cache = units_[index];
  for (int axis = 0; axis < 4; ++axis) {
    const std::optional<TexGen>& texgen = unit.texgen[axis];
    if (!change(index, cache.texgen[axis], texgen)) continue;
    gl.set_enabled(GL_TEXTURE_GEN_S + axis, texgen.has_value());
    if (!texgen) continue;
    gl.TexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, to_gl(texgen->mode));
    if (texgen->mode == TexGenMode::object_linear) {
      gl.TexGenfv(GL_S + axis, GL_OBJECT_PLANE, &texgen->plane[0]);
    } else if (texgen->mode == TexGenMode::eye_linear) {
      transform_.enter_eye_space();
      gl.TexGenfv(GL_S + axis, GL_EYE_PLANE, &texgen->plane[0]);
    }
  }
  if (change(index, cache.point_sprite, unit.point_sprite) &&
      gl.can_set(Feature::point_sprites, unit.point_sprite)) {
    gl.TexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, unit.point_sprite);
  }
  if (change(index, cache.matrix, unit.matrix)) transform_.load_matrix(GL_TEXTURE, unit.matrix);
}

void TextureState::set_environment(int index, const TextureUnit& unit) {
  Unit& cache = units_[index];
  if (change(index, cache.env, unit.env)) {
    gl.TexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, to_gl(unit.env));
  }
  if (change(index, cache.color, unit.color)) {
    gl.TexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, &unit.color[0]);
  }
  if (unit.env != TextureEnv::combine) return;
  if (change(index, cache.rgb, unit.rgb)) set_combiner(gl, rgb_parameters, unit.rgb);
  if (change(index, cache.alpha, unit.alpha)) set_combiner(gl, alpha_parameters, unit.alpha);
}

}  // namespace rc::gl
