// The colour sum and fog (sections 3.9 and 3.10).
#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

void set_fog(Context& c, GLenum name, const Parameter& value) {
  Fog& fog = c.fog.fog;
  switch (name) {
    case GL_FOG_MODE: return c.set(fog.mode, from_gl<FogMode>(value.name()));
    case GL_FOG_DENSITY: return c.set(fog.density, in_range(value.number(), 0));
    case GL_FOG_START: return c.set(fog.start, value.number());
    case GL_FOG_END: return c.set(fog.end, value.number());
    case GL_FOG_COLOR: return c.set(fog.color, value.color());
    case GL_FOG_INDEX: return c.set(c.fog.index, value.number());
    case GL_FOG_COORD_SRC:
      return c.set(c.fog.source, one_of(value.name(), {GL_FRAGMENT_DEPTH, GL_FOG_COORD}));
    default: fail(GL_INVALID_ENUM);
  }
}

}  // namespace

StateTables fog_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_FOG_MODE, c.fog.fog.mode),
      GL_VARIABLE(GL_FOG_DENSITY, c.fog.fog.density),
      GL_VARIABLE(GL_FOG_START, c.fog.fog.start),
      GL_VARIABLE(GL_FOG_END, c.fog.fog.end),
      GL_VARIABLE(GL_FOG_COLOR, Values::fractions(as_queried(c, c.fog.fog.color))),
      GL_VARIABLE(GL_FOG_INDEX, c.fog.index),
      GL_VARIABLE(GL_FOG_COORD_SRC, c.fog.source),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_FOG, c.fog.enabled),
      GL_CAPABILITY(GL_COLOR_SUM, c.fog.color_sum),
  };
  static constexpr std::array groups{AttributeGroup{GL_FOG_BIT, save_member<&Context::fog>}};
  static constexpr std::array extensions{
      Extensions{apis::compatibility, "GL_EXT_fog_coord GL_EXT_secondary_color"}};
  return {.variables = variables,
          .capabilities = capabilities,
          .groups = groups,
          .extensions = extensions};
}

GL_PARAMETER_ENTRIES(glFog, SetParameter<set_fog>{})

}  // namespace rc::gl
