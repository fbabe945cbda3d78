// Naming, binding and enabling textures (sections 3.8.12 and 3.8.15).
#include <algorithm>
#include <utility>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

void active_texture(Context& c, GLenum unit) {
  c.textures.active = index_from(unit, GL_TEXTURE0, image_units);
  c.textures.used_units = std::max(c.textures.used_units, c.textures.active + 1);
}

void bind_texture(Context& c, GLenum target_name, GLuint name) {
  const auto target = from_gl<TextureTarget>(existing(c.api, target_name));
  require(name == 0 || !c.api.is_core() || c.shared->textures.is_used(name), GL_INVALID_OPERATION,
          "the name is not from glGenTextures");
  const auto make = [&] { return std::make_shared<TextureObject>(name, target); };
  auto texture =
      name == 0 ? c.textures.defaults[target] : c.shared->textures.find_or_make(name, make);
  require(texture->target == target, GL_INVALID_OPERATION, "the texture has another target");
  c.textures.active_unit().bound[target] = std::move(texture);
  c.changed(stale::textures);
}

void delete_textures(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto texture = c.shared->textures.erase(name);
    if (!texture) continue;
    for (UnitState& unit : c.textures.units) {
      auto& bound = unit.bound[texture->target];
      if (bound == texture) bound = c.textures.defaults[texture->target];
    }
    detach_from_bound_framebuffers(c, texture.get());
  }
}

GLboolean are_textures_resident(Context& c, GLsizei count, const GLuint* names,
                                GLboolean* /*each*/) {
  for (const GLuint name : names_in(count, names)) {
    require(c.shared->textures.is_used(name), GL_INVALID_VALUE);
  }
  return GL_TRUE;
}

void set_priorities(Context& c, GLsizei count, const std::vector<std::pair<GLuint, float>>& list) {
  require(count >= 0, GL_INVALID_VALUE);
  for (const auto& [name, priority] : list) {
    if (const auto texture = c.shared->textures.find(name)) {
      texture->parameters.priority = saturate(priority);
    }
  }
}

void prioritize_textures(Context& c, GLsizei count, const GLuint* names, const GLfloat* values) {
  std::vector<std::pair<GLuint, float>> list;
  for (GLsizei i = 0; names != nullptr && values != nullptr && i < count; ++i) {
    list.emplace_back(names[i], values[i]);
  }
  listed<set_priorities>(c, count, list);
}

// The group has the parameters of the bound objects too. One that is deleted meanwhile stays so.
AttributeGroup::Restore save_textures(Context& c) {
  const std::vector units(c.textures.units.begin(),
                          c.textures.units.begin() + c.textures.used_units);
  std::vector<TextureParameters> parameters;
  for (const UnitState& unit : units) {
    for (const auto& texture : unit.bound) parameters.push_back(texture->parameters);
  }
  return [parameters, units, active = c.textures.active](Context& later) {
    TextureState& state = later.textures;
    for (int i = static_cast<int>(units.size()); i < state.used_units; ++i) {
      state.units[i] = {.bound = state.defaults, .sampler = state.units[i].sampler};
    }
    state.active = active;
    state.used_units = static_cast<int>(units.size());
    auto saved = parameters.begin();
    for (int i = 0; i < state.used_units; ++i) {
      UnitState& unit = state.units[i];
      auto sampler = std::exchange(unit, units[i]).sampler;  // which is in no group
      unit.sampler = std::move(sampler);
      for (auto& texture : unit.bound) {
        if (texture->name == 0) texture = later.textures.defaults[texture->target];
        texture->parameters = *saved++;
        if (later.shared->textures.find(texture->name) != texture) {
          texture = later.textures.defaults[texture->target];
        }
      }
    }
  };
}

// GL_COORD_REPLACE is in the group of points.
AttributeGroup::Restore save_coord_replace(Context& c) {
  std::array<bool, limits::texture_units> saved;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    saved[i] = c.textures.units[i].environment.point_sprite;
  }
  return [saved](Context& later) {
    for (std::size_t i = 0; i < saved.size(); ++i) {
      later.textures.units[i].environment.point_sprite = saved[i];
    }
  };
}

constexpr StateVariable texture_variables[] = {
    GL_VARIABLE(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + c.textures.active),
    GL_VARIABLE(GL_TEXTURE_BINDING_1D, bound_texture(c, GL_TEXTURE_1D).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_2D, bound_texture(c, GL_TEXTURE_2D).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_3D, bound_texture(c, GL_TEXTURE_3D).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_CUBE_MAP, bound_texture(c, GL_TEXTURE_CUBE_MAP).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_RECTANGLE, bound_texture(c, GL_TEXTURE_RECTANGLE).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_1D_ARRAY, bound_texture(c, GL_TEXTURE_1D_ARRAY).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_2D_ARRAY, bound_texture(c, GL_TEXTURE_2D_ARRAY).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_BUFFER, bound_texture(c, GL_TEXTURE_BUFFER).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                bound_texture(c, GL_TEXTURE_2D_MULTISAMPLE).name),
    GL_VARIABLE(GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY,
                bound_texture(c, GL_TEXTURE_2D_MULTISAMPLE_ARRAY).name),
    GL_VARIABLE(GL_SAMPLER_BINDING, name_of(c.textures.active_unit().sampler)),
    GL_VARIABLE(GL_MAX_TEXTURE_UNITS, limits::texture_units),
    GL_VARIABLE(GL_MAX_TEXTURE_COORDS, limits::texture_units),
    GL_VARIABLE(GL_MAX_TEXTURE_IMAGE_UNITS, stage_image_units),
    GL_VARIABLE(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, stage_image_units),
    GL_VARIABLE(GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS, stage_image_units),
    GL_VARIABLE(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, image_units),
    GL_VARIABLE(GL_MAX_ARRAY_TEXTURE_LAYERS, max_array_layers),
    GL_VARIABLE(GL_MAX_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_CUBE_MAP_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_RECTANGLE_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_3D_TEXTURE_SIZE, max_3d_texture_side),
    GL_VARIABLE(GL_MAX_TEXTURE_LOD_BIAS, max_lod_bias),
    GL_VARIABLE(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, max_anisotropy),
};

#define ENABLED(NAME, target) \
  GL_CAPABILITY(NAME, c.textures.units[unit].enabled[TextureTarget::target]).in(apis::compatibility)

constexpr Capability texture_capabilities[] = {
    ENABLED(GL_TEXTURE_1D, texture_1d),
    ENABLED(GL_TEXTURE_2D, texture_2d),
    ENABLED(GL_TEXTURE_3D, texture_3d),
    ENABLED(GL_TEXTURE_CUBE_MAP, cube_map),
    ENABLED(GL_TEXTURE_RECTANGLE, rectangle),
    GL_CAPABILITY(GL_TEXTURE_GEN_S, c.textures.units[coordinate_set_of(unit)].texgen[0].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_T, c.textures.units[coordinate_set_of(unit)].texgen[1].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_R, c.textures.units[coordinate_set_of(unit)].texgen[2].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_Q, c.textures.units[coordinate_set_of(unit)].texgen[3].enabled),
    GL_CAPABILITY(GL_TEXTURE_CUBE_MAP_SEAMLESS, c.textures.seamless_cube_maps),
};

#undef ENABLED

constexpr std::array texture_extensions{
    Extensions{
        apis::compatibility,
        "GL_ARB_depth_texture GL_ARB_multitexture GL_ARB_shadow GL_ARB_texture_border_clamp "
        "GL_ARB_texture_compression GL_ARB_texture_cube_map GL_ARB_texture_env_add "
        "GL_ARB_texture_env_combine GL_ARB_texture_env_crossbar GL_ARB_texture_env_dot3 "
        "GL_ARB_texture_mirrored_repeat GL_EXT_copy_texture GL_EXT_shadow_funcs GL_EXT_subtexture "
        "GL_EXT_texture GL_EXT_texture3D GL_EXT_texture_cube_map GL_EXT_texture_edge_clamp "
        "GL_EXT_texture_env_add GL_EXT_texture_env_combine GL_EXT_texture_lod_bias "
        "GL_EXT_texture_object GL_EXT_texture_rectangle GL_NV_texgen_reflection "
        "GL_NV_texture_rectangle GL_SGIS_generate_mipmap GL_SGIS_texture_border_clamp "
        "GL_SGIS_texture_edge_clamp GL_SGIS_texture_lod"},
    Extensions{
        apis::desktop,
        "GL_ARB_sampler_objects GL_ARB_seamless_cube_map GL_ARB_texture_float "
        "GL_ARB_texture_non_power_of_two GL_ARB_texture_rectangle GL_ARB_texture_rg "
        "GL_ARB_texture_rgb10_a2ui GL_ARB_texture_swizzle GL_EXT_packed_float GL_EXT_texture_array "
        "GL_EXT_texture_integer GL_EXT_texture_sRGB GL_EXT_texture_shared_exponent "
        "GL_EXT_texture_snorm GL_EXT_texture_swizzle"},
    Extensions{
        apis::es,
        "GL_EXT_texture_format_BGRA8888 GL_EXT_texture_rg GL_OES_depth_texture "
        "GL_OES_texture_float "
        "GL_OES_texture_float_linear GL_OES_texture_half_float GL_OES_texture_half_float_linear "
        "GL_OES_texture_npot"},
    Extensions{apis::all, "GL_EXT_texture_filter_anisotropic"}};

constexpr std::array texture_parts{&compression_tables, &storage_tables};

constexpr AttributeGroup texture_groups[] = {{GL_TEXTURE_BIT, save_textures},
                                             {GL_POINT_BIT, save_coord_replace}};

}  // namespace

TextureState::TextureState() {
  for (const GLenum name : gl_tokens<TextureTarget>) {
    const auto target = from_gl<TextureTarget>(name);
    defaults[target] = std::make_shared<TextureObject>(0, target);
    proxies[target] = std::make_shared<TextureObject>(0, target);
  }
  for (UnitState& unit : units) unit.bound = defaults;
}

StateTables texture_tables() {
  return {.variables = texture_variables,
          .capabilities = texture_capabilities,
          .groups = texture_groups,
          .extensions = texture_extensions,
          .parts = texture_parts};
}

GL_LISTED(glActiveTexture, active_texture)
GL_LISTED(glBindTexture, bind_texture)
GL_UNLISTED(glGenTextures,
            [](Context& c, GLsizei count, GLuint* out) { c.shared->textures.generate(count, out); })
GL_UNLISTED(glDeleteTextures, delete_textures)
GL_UNLISTED(glIsTexture,
            [](Context& c, GLuint name) { return c.shared->textures.find(name) != nullptr; })
GL_UNLISTED(glAreTexturesResident, are_textures_resident)
GL_ENTRY(glPrioritizeTextures, prioritize_textures)

}  // namespace rc::gl
