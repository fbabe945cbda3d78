// A unit's texture environment (section 3.8.13).
#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/framebuffers/clamping.h"

namespace rc::gl {

namespace {

// Each name belongs to one target.
TextureUnit& environment_with(Context& c, GLenum target, GLenum name) {
  const GLenum owner = name == GL_TEXTURE_LOD_BIAS ? GL_TEXTURE_FILTER_CONTROL
                       : name == GL_COORD_REPLACE  ? GL_POINT_SPRITE
                                                   : GL_TEXTURE_ENV;
  require(target == owner, GL_INVALID_ENUM);
  if (name == GL_COORD_REPLACE) c.textures.active_coordinate_set();
  return c.textures.active_unit().environment;
}

// Calls visit(value) with the source or the operand of that name.
template <class Visit>
auto with_argument(TextureUnit& unit, GLenum name, const Visit& visit) {
  if (name - GL_SRC0_RGB < 3) return visit(unit.rgb.sources[name - GL_SRC0_RGB]);
  if (name - GL_SRC0_ALPHA < 3) return visit(unit.alpha.sources[name - GL_SRC0_ALPHA]);
  if (name - GL_OPERAND0_RGB < 3) return visit(unit.rgb.operands[name - GL_OPERAND0_RGB]);
  return visit(unit.alpha.operands[index_from(name, GL_OPERAND0_ALPHA, 3)]);
}

void tex_env(Context& c, GLenum target, GLenum name, const Parameter& value) {
  TextureUnit& unit = environment_with(c, target, name);
  const auto scale = [&] {
    require(value.number() == 1 || value.number() == 2 || value.number() == 4, GL_INVALID_VALUE);
    return value.integer();
  };
  switch (name) {
    case GL_TEXTURE_ENV_MODE: unit.env = from_gl<TextureEnv>(value.name()); break;
    case GL_TEXTURE_ENV_COLOR: unit.color = value.color(); break;
    case GL_COMBINE_RGB: unit.rgb.combine = from_gl<CombineFunc>(value.name()); break;
    case GL_COMBINE_ALPHA:
      require(!is_one_of(value.name(), {GL_DOT3_RGB, GL_DOT3_RGBA}), GL_INVALID_ENUM);
      unit.alpha.combine = from_gl<CombineFunc>(value.name());
      break;
    case GL_RGB_SCALE: unit.rgb.scale = scale(); break;
    case GL_ALPHA_SCALE: unit.alpha.scale = scale(); break;
    case GL_TEXTURE_LOD_BIAS: unit.lod_bias = value.number(); break;
    case GL_COORD_REPLACE:
      require(value.name() <= GL_TRUE, GL_INVALID_VALUE);
      unit.point_sprite = value.name() == GL_TRUE;
      break;
    default:
      if (name - GL_OPERAND0_ALPHA < 3)
        one_of(value.name(), {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
      with_argument(unit, name, [&]<class Enum>(Enum& e) { e = from_gl<Enum>(value.name()); });
  }
  c.changed(stale::textures);
}

Values get_tex_env(Context& c, GLenum target, GLenum name) {
  TextureUnit& unit = environment_with(c, target, name);
  switch (name) {
    case GL_TEXTURE_ENV_MODE: return unit.env;
    case GL_TEXTURE_ENV_COLOR: return Values::fractions(as_queried(c, unit.color));
    case GL_COMBINE_RGB: return unit.rgb.combine;
    case GL_COMBINE_ALPHA: return unit.alpha.combine;
    case GL_RGB_SCALE: return unit.rgb.scale;
    case GL_ALPHA_SCALE: return unit.alpha.scale;
    case GL_TEXTURE_LOD_BIAS: return unit.lod_bias;
    case GL_COORD_REPLACE: return unit.point_sprite;
    default: return with_argument(unit, name, [](auto argument) { return Values(argument); });
  }
}

}  // namespace

GL_PARAMETER_ENTRIES(glTexEnv, SetParameter<tex_env>{})
GL_UNLISTED(glGetTexEnviv, GetParameter<get_tex_env>{})
GL_UNLISTED(glGetTexEnvfv, GetParameter<get_tex_env>{})

}  // namespace rc::gl
