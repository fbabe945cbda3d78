// Naming, binding and enabling textures (sections 3.8.12 and 3.8.15).
#include <utility>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

void active_texture(Context& c, GLenum unit) {
  c.textures.active = index_from(unit, GL_TEXTURE0, limits::texture_units);
}

void bind_texture(Context& c, GLenum target_name, GLuint name) {
  const auto target = from_gl<TextureTarget>(target_name);
  const auto make = [&] { return std::make_shared<TextureObject>(name, target); };
  auto texture =
      name == 0 ? c.textures.defaults[target] : c.shared->textures.find_or_make(name, make);
  require(texture->target == target, GL_INVALID_OPERATION);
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
  std::vector<TextureParameters> parameters;
  for (const UnitState& unit : c.textures.units) {
    for (const auto& texture : unit.bound) parameters.push_back(texture->parameters);
  }
  return [parameters, units = c.textures.units, active = c.textures.active](Context& later) {
    later.textures.active = active;
    later.textures.units = units;
    auto saved = parameters.begin();
    for (UnitState& unit : later.textures.units) {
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
    GL_VARIABLE(GL_MAX_TEXTURE_UNITS, limits::texture_units),
    GL_VARIABLE(GL_MAX_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_CUBE_MAP_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_RECTANGLE_TEXTURE_SIZE, limits::texture_side),
    GL_VARIABLE(GL_MAX_3D_TEXTURE_SIZE, max_3d_texture_side),
    GL_VARIABLE(GL_MAX_TEXTURE_LOD_BIAS, max_lod_bias),
    GL_VARIABLE(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, max_anisotropy),
    GL_VARIABLE(GL_NUM_COMPRESSED_TEXTURE_FORMATS, 0),
    GL_VARIABLE(GL_COMPRESSED_TEXTURE_FORMATS, {}),
};

constexpr Capability texture_capabilities[] = {
    GL_CAPABILITY(GL_TEXTURE_1D, c.textures.units[unit].enabled[TextureTarget::texture_1d]),
    GL_CAPABILITY(GL_TEXTURE_2D, c.textures.units[unit].enabled[TextureTarget::texture_2d]),
    GL_CAPABILITY(GL_TEXTURE_3D, c.textures.units[unit].enabled[TextureTarget::texture_3d]),
    GL_CAPABILITY(GL_TEXTURE_CUBE_MAP, c.textures.units[unit].enabled[TextureTarget::cube_map]),
    GL_CAPABILITY(GL_TEXTURE_RECTANGLE, c.textures.units[unit].enabled[TextureTarget::rectangle]),
    GL_CAPABILITY(GL_TEXTURE_GEN_S, c.textures.units[unit].texgen[0].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_T, c.textures.units[unit].texgen[1].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_R, c.textures.units[unit].texgen[2].enabled),
    GL_CAPABILITY(GL_TEXTURE_GEN_Q, c.textures.units[unit].texgen[3].enabled),
    GL_CAPABILITY(GL_TEXTURE_CUBE_MAP_SEAMLESS, c.textures.seamless_cube_maps),
};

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

StateTables texture_tables() { return {texture_variables, texture_capabilities, texture_groups}; }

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
