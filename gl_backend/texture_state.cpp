#include "gl_backend/texture_state.h"

#include <fmt/core.h>

#include "base/errors.h"
#include "gl_backend/enums.h"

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

}  // namespace

template <class T>
bool TextureState::change(int index, Shadow<T>& shadow, const T& value) {
  if (!shadow.change(value)) return false;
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
    bind(i, units[i].texture);
    enable(i, target_of(*units[i].texture));
    set_coordinates(i, units[i]);
    set_environment(i, units[i]);
  }
  for (int i = count; i < unit_count_; ++i) enable(i, GL_NONE);
}

void TextureState::bind(int index, const TextureHandle& texture) {
  if (change(index, units_[index].texture, texture.get())) resources_.bind(texture);
}

void TextureState::enable(int index, GLenum target) {
  if (!change(index, units_[index].enabled_target, target)) return;
  gl.set_enabled(GL_TEXTURE_2D, target == GL_TEXTURE_2D);
  gl.set_enabled(GL_TEXTURE_CUBE_MAP, target == GL_TEXTURE_CUBE_MAP);
}

void TextureState::set_coordinates(int index, const TextureUnit& unit) {
  Unit& shadows = units_[index];
  for (int axis = 0; axis < 4; ++axis) {
    const std::optional<TexGen>& texgen = unit.texgen[axis];
    if (!change(index, shadows.texgen[axis], texgen)) continue;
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
  if (change(index, shadows.matrix, unit.matrix)) transform_.load_matrix(GL_TEXTURE, unit.matrix);
}

void TextureState::set_environment(int index, const TextureUnit& unit) {
  Unit& shadows = units_[index];
  if (change(index, shadows.env, unit.env)) {
    gl.TexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, to_gl(unit.env));
  }
  if (change(index, shadows.color, unit.color)) {
    gl.TexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, &unit.color[0]);
  }
  if (unit.env != TextureEnv::combine) return;
  if (change(index, shadows.rgb, unit.rgb)) set_combiner(gl, rgb_parameters, unit.rgb);
  if (change(index, shadows.alpha, unit.alpha)) set_combiner(gl, alpha_parameters, unit.alpha);
}

}  // namespace rc::gl
