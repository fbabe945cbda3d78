// glGet, glEnable and the attribute stacks, all from the state tables.
#include "gl_driver/state/tables.h"

#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/lighting.h"

namespace rc::gl {
namespace {

constexpr std::size_t attribute_stack_capacity = 16;

struct IndexedCapability {
  Capability::Flag flag;
  unsigned makes_stale;
};

StateTables attribute_stack_tables();

struct AllTables {
  std::unordered_map<GLenum, Values (*)(Context&)> variables;
  std::unordered_map<GLenum, IndexedCapability> capabilities;
  std::vector<AttributeGroup> groups;
  std::vector<AttributeGroup> client_groups;

  AllTables() {
    add(array_tables());
    add(attribute_stack_tables());
    add(current_value_tables());
    add(evaluator_tables());
    add(feedback_tables());
    add(fog_tables(), stale::state);
    add(fragment_op_tables(), stale::state | stale::placement);
    add(framebuffer_tables());
    add(implementation_tables());
    add(lighting_tables(), stale::lights);
    add(list_tables());
    add(pixel_tables());
    add(rasterization_tables(), stale::state);
    add(texture_tables(), stale::textures);
    add(transform_tables(), stale::state);
    capabilities[GL_POINT_SPRITE].makes_stale |= stale::textures;
  }

  void add(const StateTables& tables, unsigned enabling_makes_stale = 0) {
    for (const auto& [name, get] : tables.variables) variables[name] = get;
    for (const auto& [name, flag] : tables.capabilities)
      capabilities[name] = {flag, enabling_makes_stale};
    groups.insert(groups.end(), tables.groups.begin(), tables.groups.end());
    client_groups.insert(client_groups.end(), tables.client_groups.begin(),
                         tables.client_groups.end());
  }
};

const AllTables& all_tables() {
  static const auto& tables = *new AllTables;  // hosts call GL from their exit handlers
  return tables;
}

// EXT_vertex_array lets glEnable switch arrays too.
std::pair<bool&, unsigned> flag_named(Context& c, GLenum name) {
  const auto& capabilities = all_tables().capabilities;
  if (const auto found = capabilities.find(name); found != capabilities.end()) {
    return {found->second.flag(c, c.textures.active), found->second.makes_stale};
  }
  return {array_named(c, name).enabled, 0};
}

template <bool enabled>
void set_enabled(Context& c, GLenum name) {
  const auto [flag, makes_stale] = flag_named(c, name);
  if (name == GL_COLOR_MATERIAL) apply_color_material(c);
  c.set(flag, enabled, makes_stale);
}

bool is_enabled(Context& c, GLenum name) { return flag_named(c, name).first; }

template <class T>
void get_variable(Context& c, GLenum name, T* out) {
  const auto found = all_tables().variables.find(name);
  (found != all_tables().variables.end() ? found->second(c) : is_enabled(c, name)).store(out);
}

Command save_capabilities(Context& c) {
  std::vector<std::tuple<Capability::Flag, int, bool>> saved;
  for (const auto& [name, row] : all_tables().capabilities) {
    const bool is_per_unit = &row.flag(c, 0) != &row.flag(c, 1);
    for (int unit = 0; unit < (is_per_unit ? limits::texture_units : 1); ++unit) {
      saved.emplace_back(row.flag, unit, row.flag(c, unit));
    }
  }
  return [saved](Context& later) {
    for (const auto& [flag, unit, value] : saved) flag(later, unit) = value;
  };
}

SavedAttributes save_groups(Context& c, std::span<const AttributeGroup> groups, GLbitfield mask) {
  SavedAttributes saved;
  for (const AttributeGroup& group : groups) {
    if ((group.bit & mask) != 0) saved.push_back(group.save(c));
  }
  return saved;
}

void restore_groups(Context& c, const SavedAttributes& saved) {
  for (const Command& restore : saved) restore(c);
}

SavedAttributes save_attributes(Context& c, GLbitfield mask) {
  apply_color_material(c);
  return save_groups(c, all_tables().groups, mask);
}

void restore_attributes(Context& c, const SavedAttributes& saved) {
  apply_color_material(c);
  restore_groups(c, saved);
  c.changed(stale::all);
  c.pending.touched = bit(attribute::count) - 1;
}

void push_onto(std::vector<SavedAttributes>& stack, SavedAttributes saved) {
  require(stack.size() < attribute_stack_capacity, GL_STACK_OVERFLOW);
  stack.push_back(std::move(saved));
}

SavedAttributes pop_from(std::vector<SavedAttributes>& stack) {
  require(!stack.empty(), GL_STACK_UNDERFLOW);
  SavedAttributes saved = std::move(stack.back());
  stack.pop_back();
  return saved;
}

void push_attrib(Context& c, GLbitfield mask) {
  push_onto(c.attribute_stack, save_attributes(c, mask));
}
void pop_attrib(Context& c) { restore_attributes(c, pop_from(c.attribute_stack)); }

StateTables attribute_stack_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_ATTRIB_STACK_DEPTH, c.attribute_stack.size()),
      GL_VARIABLE(GL_CLIENT_ATTRIB_STACK_DEPTH, c.client_attribute_stack.size()),
      GL_VARIABLE(GL_MAX_ATTRIB_STACK_DEPTH, attribute_stack_capacity),
      GL_VARIABLE(GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, attribute_stack_capacity),
  };
  static constexpr std::array groups{AttributeGroup{GL_ENABLE_BIT, save_capabilities}};
  return {.variables = variables, .groups = groups};
}

}  // namespace

void copy_attributes(Context& from, Context& to, GLbitfield mask) {
  restore_attributes(to, save_attributes(from, mask));
}

GL_LISTED(glEnable, set_enabled<true>)
GL_LISTED(glDisable, set_enabled<false>)
GL_UNLISTED(glIsEnabled, is_enabled)
GL_UNLISTED(glGetBooleanv, get_variable<GLboolean>)
GL_UNLISTED(glGetIntegerv, get_variable<GLint>)
GL_UNLISTED(glGetFloatv, get_variable<GLfloat>)
GL_UNLISTED(glGetDoublev, get_variable<GLdouble>)
GL_LISTED(glPushAttrib, push_attrib)
GL_LISTED(glPopAttrib, pop_attrib)
GL_UNLISTED(glPushClientAttrib, [](Context& c, GLbitfield mask) {
  push_onto(c.client_attribute_stack, save_groups(c, all_tables().client_groups, mask));
})
GL_UNLISTED(glPopClientAttrib,
            [](Context& c) { restore_groups(c, pop_from(c.client_attribute_stack)); })

}  // namespace rc::gl
