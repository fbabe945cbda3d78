// glGet, glEnable and the attribute stacks, all from the state tables.
#include "gl_driver/state/tables.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/lighting.h"

namespace rc::gl {
namespace {

constexpr std::size_t attribute_stack_capacity = 16;

struct KnownCapability : Capability {
  unsigned makes_stale;
};

StateTables attribute_stack_tables();

struct AllTables {
  std::unordered_map<GLenum, StateVariable> variables;
  std::unordered_map<GLenum, IndexedVariable> indexed_variables;
  std::unordered_map<GLenum, KnownCapability> capabilities;
  std::map<std::string, Apis, std::less<>> extensions;
  std::map<Apis, std::vector<const char*>> extensions_by_kind;
  std::vector<AttributeGroup> groups;
  std::vector<AttributeGroup> client_groups;

  AllTables() {
    add(array_object_tables());
    add(array_tables());
    add(attribute_stack_tables());
    add(buffer_tables());
    add(current_value_tables());
    add(debug_tables());
    add(evaluator_tables());
    add(feedback_tables());
    add(fog_tables(), stale::state);
    add(fragment_op_tables(), stale::state | stale::placement);
    add(framebuffer_tables());
    add(implementation_tables());
    add(lighting_tables(), stale::lights);
    add(list_tables());
    add(pixel_tables());
    add(program_tables());
    add(rasterization_tables(), stale::state);
    add(texture_tables(), stale::textures);
    add(transform_feedback_tables());
    add(transform_tables(), stale::state);
    capabilities[GL_POINT_SPRITE].makes_stale |= stale::textures;
    for (const auto& [name, set] : extensions) {
      for (const Apis kind : {apis::compatibility, apis::core, apis::es2, apis::es3}) {
        if ((set & kind) != 0) extensions_by_kind[kind].push_back(name.c_str());
      }
    }
  }

  void add(const Extensions& row) {
    for (std::size_t start = 0; start < row.names.size();) {
      const std::size_t end = std::min(row.names.find(' ', start), row.names.size());
      extensions[std::string(row.names.substr(start, end - start))] |= row.only_in;
      start = end + 1;
    }
  }

  void add(const StateTables& tables, unsigned enabling_makes_stale = 0) {
    enabling_makes_stale |= tables.enabling_makes_stale;
    for (const auto& row : tables.variables) variables[row.name] = row;
    for (const auto& row : tables.indexed_variables) indexed_variables[row.name] = row;
    for (const auto& row : tables.capabilities)
      capabilities[row.name] = {row, enabling_makes_stale};
    for (const auto& row : tables.extensions) add(row);
    groups.insert(groups.end(), tables.groups.begin(), tables.groups.end());
    client_groups.insert(client_groups.end(), tables.client_groups.begin(),
                         tables.client_groups.end());
    for (const auto part : tables.parts) add(part(), enabling_makes_stale);
  }
};

const AllTables& all_tables() {
  static const auto& tables = *new AllTables;  // hosts call GL from their exit handlers
  return tables;
}

// Null if this context has no such row.
template <class Row>
const Row* find_row(const Context& c, const std::unordered_map<GLenum, Row>& rows, GLenum name) {
  const auto found = rows.find(name);
  if (found == rows.end()) return nullptr;
  const Row& row = found->second;
  return (row.only_in != 0 ? c.api.is_in(row.only_in) : has_token(c.api, name)) ? &row : nullptr;
}

// EXT_vertex_array lets glEnable switch arrays too.
bool& array_flag(Context& c, GLenum name) {
  require(c.api.is_compatibility(), GL_INVALID_ENUM, "this version or profile has no such state");
  return client_flag(c, name);
}

template <bool enabled>
void set_enabled(Context& c, GLenum name) {
  const KnownCapability* row = find_row(c, all_tables().capabilities, name);
  if (row == nullptr) {
    array_flag(c, name) = enabled;
    return;
  }
  if (name == GL_COLOR_MATERIAL) apply_color_material(c);
  if (row->indices == 0) c.set(row->flag(c, c.textures.active), enabled, row->makes_stale);
  for (unsigned i = 0; i < row->indices; ++i)
    c.set(row->flag(c, int(i)), enabled, row->makes_stale);
}

bool is_enabled(Context& c, GLenum name) {
  const KnownCapability* row = find_row(c, all_tables().capabilities, name);
  if (row == nullptr) return array_flag(c, name);
  return row->flag(c, row->indices > 0 ? 0 : c.textures.active);
}

const KnownCapability& indexed_capability(const Context& c, GLenum name, GLuint index) {
  const KnownCapability* row = find_row(c, all_tables().capabilities, name);
  require(row != nullptr && row->indices > 0, GL_INVALID_ENUM, "there is no such indexed state");
  require(index < row->indices, GL_INVALID_VALUE, "the index is too large");
  return *row;
}

template <bool enabled>
void set_enabled_at(Context& c, GLenum name, GLuint index) {
  const KnownCapability& row = indexed_capability(c, name, index);
  c.set(row.flag(c, static_cast<int>(index)), enabled, row.makes_stale);
}

bool is_enabled_at(Context& c, GLenum name, GLuint index) {
  return indexed_capability(c, name, index).flag(c, static_cast<int>(index));
}

template <class T>
void get_variable(Context& c, GLenum name, T* out) {
  const StateVariable* row = find_row(c, all_tables().variables, name);
  (row != nullptr ? row->get(c) : is_enabled(c, name)).store(out);
}

template <class T>
void get_variable_at(Context& c, GLenum name, GLuint index, T* out) {
  const auto found = all_tables().indexed_variables.find(existing(c.api, name));
  if (found == all_tables().indexed_variables.end()) {
    Values(is_enabled_at(c, name, index)).store(out);
    return;
  }
  require(index < found->second.count, GL_INVALID_VALUE, "the index is too large");
  found->second.get(c, static_cast<int>(index)).store(out);
}

Command save_capabilities(Context& c) {
  std::vector<std::tuple<Capability::Flag, int, bool>> saved;
  for (const auto& [name, row] : all_tables().capabilities) {
    const bool is_per_unit = &row.flag(c, 0) != &row.flag(c, 1);
    const int count = row.indices > 0 ? int(row.indices) : is_per_unit ? limits::texture_units : 1;
    for (int i = 0; i < count; ++i) saved.emplace_back(row.flag, i, row.flag(c, i));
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

const std::vector<const char*>& extensions_of(const Api& api) {
  return all_tables().extensions_by_kind.at(api.kind());
}

Apis apis_with_extension(std::string_view name) {
  const auto found = all_tables().extensions.find(name);
  return found != all_tables().extensions.end() ? found->second : 0;
}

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
GL_UNLISTED(glGetInteger64v, get_variable<GLint64>)
GL_LISTED(glEnablei, set_enabled_at<true>)
GL_LISTED(glDisablei, set_enabled_at<false>)
GL_UNLISTED(glIsEnabledi, is_enabled_at)
GL_UNLISTED(glGetBooleani_v, get_variable_at<GLboolean>)
GL_UNLISTED(glGetIntegeri_v, get_variable_at<GLint>)
GL_UNLISTED(glGetInteger64i_v, get_variable_at<GLint64>)
GL_LISTED(glPushAttrib, push_attrib)
GL_LISTED(glPopAttrib, pop_attrib)
GL_UNLISTED(glPushClientAttrib, [](Context& c, GLbitfield mask) {
  push_onto(c.client_attribute_stack, save_groups(c, all_tables().client_groups, mask));
})
GL_UNLISTED(glPopClientAttrib,
            [](Context& c) { restore_groups(c, pop_from(c.client_attribute_stack)); })

}  // namespace rc::gl
