// Lights and materials (section 2.14).
#include "gl_driver/state/lighting.h"

#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

LightState& light_named(Context& c, GLenum name) {
  return c.lighting.lights[index_from(name, GL_LIGHT0, limits::lights)];
}

void set_light(Context& c, GLenum which, GLenum name, const Parameter& value) {
  LightState& light = light_named(c, which);
  const mat4& modelview = c.matrices.modelview.top();
  const float number = value.number();
  switch (name) {
    case GL_AMBIENT: light.ambient = value.color(); break;
    case GL_DIFFUSE: light.diffuse = value.color(); break;
    case GL_SPECULAR: light.specular = value.color(); break;
    case GL_POSITION: light.position = modelview * value.vector(); break;
    case GL_SPOT_DIRECTION: light.spot_direction = mat3(modelview) * vec3(value.vector()); break;
    case GL_SPOT_EXPONENT: light.spot_exponent = in_range(number, 0, 128); break;
    case GL_SPOT_CUTOFF:
      light.spot_cutoff = number == 180 ? number : in_range(number, 0, 90);
      break;
    default: light.attenuation[index_from(name, GL_CONSTANT_ATTENUATION, 3)] = in_range(number, 0);
  }
  c.changed(stale::lights);
}

Values get_light(Context& c, GLenum which, GLenum name) {
  const LightState& light = light_named(c, which);
  switch (name) {
    case GL_AMBIENT: return Values::fractions(light.ambient);
    case GL_DIFFUSE: return Values::fractions(light.diffuse);
    case GL_SPECULAR: return Values::fractions(light.specular);
    case GL_POSITION: return light.position;
    case GL_SPOT_DIRECTION: return light.spot_direction;
    case GL_SPOT_EXPONENT: return light.spot_exponent;
    case GL_SPOT_CUTOFF: return light.spot_cutoff;
    default: return light.attenuation[index_from(name, GL_CONSTANT_ATTENUATION, 3)];
  }
}

void set_light_model(Context& c, GLenum name, const Parameter& value) {
  LightingState& state = c.lighting;
  switch (name) {
    case GL_LIGHT_MODEL_AMBIENT: return c.set(state.ambient, value.color(), stale::lights);
    case GL_LIGHT_MODEL_LOCAL_VIEWER: return c.set(state.local_viewer, value.number() != 0);
    case GL_LIGHT_MODEL_TWO_SIDE: return c.set(state.two_side, value.number() != 0);
    case GL_LIGHT_MODEL_COLOR_CONTROL:
      return c.set(state.color_control,
                   one_of(value.name(), {GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR}));
    default: fail(GL_INVALID_ENUM);
  }
}

TrackedColor material_color_named(GLenum name) {
  require(name != GL_NONE, GL_INVALID_ENUM);
  return from_gl<TrackedColor>(name);
}

void set_material_color(MaterialState& material, TrackedColor which, const vec4& color) {
  using enum TrackedColor;
  if (which == ambient || which == ambient_and_diffuse) material.ambient = color;
  if (which == diffuse || which == ambient_and_diffuse) material.diffuse = color;
  if (which == specular) material.specular = color;
  if (which == emission) material.emission = color;
}

void set_material(Context& c, GLenum face, GLenum name, const Parameter& value) {
  const auto faces = faces_named(face);
  auto materials = c.lighting.materials;
  for (int side = 0; side < 2; ++side) {
    if (!faces[side]) continue;
    switch (name) {
      case GL_SHININESS: materials[side].shininess = in_range(value.number(), 0, 128); break;
      case GL_COLOR_INDEXES: materials[side].color_indexes = value.vector(); break;
      default: set_material_color(materials[side], material_color_named(name), value.color());
    }
  }
  set_materials(c, materials);
}

Values get_material(Context& c, GLenum face, GLenum name) {
  apply_color_material(c);
  const MaterialState& material = c.lighting.materials[index_from(face, GL_FRONT, 2)];
  switch (name) {
    case GL_AMBIENT: return Values::fractions(material.ambient);
    case GL_DIFFUSE: return Values::fractions(material.diffuse);
    case GL_SPECULAR: return Values::fractions(material.specular);
    case GL_EMISSION: return Values::fractions(material.emission);
    case GL_SHININESS: return material.shininess;
    case GL_COLOR_INDEXES: return material.color_indexes;
    default: fail(GL_INVALID_ENUM);
  }
}

void color_material(Context& c, GLenum face, GLenum name) {
  faces_named(face);
  const auto tracked = material_color_named(name);
  apply_color_material(c);
  c.set(c.lighting.tracked_face, face);
  c.set(c.lighting.tracked, tracked);
}

void shade_model(Context& c, GLenum mode) {
  c.set(c.lighting.shade_model, from_gl<ShadeModel>(mode));
}

void provoking_vertex(Context& c, GLenum mode) {
  one_of(mode, {GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION});
  c.set(c.lighting.first_vertex_provokes, mode == GL_FIRST_VERTEX_CONVENTION);
}

}  // namespace

void apply_color_material(Context& c) {
  LightingState& state = c.lighting;
  if (!state.color_material) return;
  const auto faces = faces_named(state.tracked_face);
  for (int side = 0; side < 2; ++side) {
    if (faces[side])
      set_material_color(state.materials[side], state.tracked, c.current[attribute::color]);
  }
}

StateTables lighting_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_PROVOKING_VERTEX, c.lighting.first_vertex_provokes
                                           ? GL_FIRST_VERTEX_CONVENTION
                                           : GL_LAST_VERTEX_CONVENTION),
      GL_VARIABLE(GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION, false).in(apis::compatibility),
      GL_VARIABLE(GL_SHADE_MODEL, c.lighting.shade_model),
      GL_VARIABLE(GL_COLOR_MATERIAL_FACE, c.lighting.tracked_face),
      GL_VARIABLE(GL_COLOR_MATERIAL_PARAMETER, c.lighting.tracked),
      GL_VARIABLE(GL_LIGHT_MODEL_AMBIENT, Values::fractions(c.lighting.ambient)),
      GL_VARIABLE(GL_LIGHT_MODEL_LOCAL_VIEWER, c.lighting.local_viewer),
      GL_VARIABLE(GL_LIGHT_MODEL_TWO_SIDE, c.lighting.two_side),
      GL_VARIABLE(GL_LIGHT_MODEL_COLOR_CONTROL, c.lighting.color_control),
      GL_VARIABLE(GL_MAX_LIGHTS, limits::lights),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_VERTEX_PROGRAM_TWO_SIDE, c.lighting.program_two_side),
      GL_CAPABILITY(GL_LIGHTING, c.lighting.enabled),
      GL_CAPABILITY(GL_COLOR_MATERIAL, c.lighting.color_material),
      GL_CAPABILITY(GL_LIGHT0, c.lighting.lights[0].enabled),
      GL_CAPABILITY(GL_LIGHT1, c.lighting.lights[1].enabled),
      GL_CAPABILITY(GL_LIGHT2, c.lighting.lights[2].enabled),
      GL_CAPABILITY(GL_LIGHT3, c.lighting.lights[3].enabled),
      GL_CAPABILITY(GL_LIGHT4, c.lighting.lights[4].enabled),
      GL_CAPABILITY(GL_LIGHT5, c.lighting.lights[5].enabled),
      GL_CAPABILITY(GL_LIGHT6, c.lighting.lights[6].enabled),
      GL_CAPABILITY(GL_LIGHT7, c.lighting.lights[7].enabled),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_LIGHTING_BIT, save_member<&Context::lighting>}};
  static constexpr std::array extensions{
      Extensions{apis::compatibility, "GL_EXT_separate_specular_color"},
      Extensions{apis::desktop, "GL_ARB_provoking_vertex GL_EXT_provoking_vertex"},
  };
  return {.variables = variables,
          .capabilities = capabilities,
          .groups = groups,
          .extensions = extensions};
}

GL_PARAMETER_ENTRIES(glLight, SetParameter<set_light>{})
GL_PARAMETER_ENTRIES(glMaterial, SetParameter<set_material, true>{})
GL_PARAMETER_ENTRIES(glLightModel, SetParameter<set_light_model>{})
GL_LISTED(glColorMaterial, color_material)
GL_LISTED(glProvokingVertex, provoking_vertex)
GL_LISTED(glShadeModel, shade_model)
GL_UNLISTED(glGetLightiv, GetParameter<get_light>{})
GL_UNLISTED(glGetLightfv, GetParameter<get_light>{})
GL_UNLISTED(glGetMaterialiv, GetParameter<get_material>{})
GL_UNLISTED(glGetMaterialfv, GetParameter<get_material>{})

}  // namespace rc::gl
