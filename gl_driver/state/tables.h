// The state tables (section 6.2), from which glGet, glEnable and glPushAttrib work.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "gl_driver/api/values.h"
#include "gl_driver/api/versions.h"

// Rows. The expression may use the context `c`, an indexed row's `index` and, in a capability, the
// texture `unit`. A row exists wherever its name does (has_token), unless `.in(apis)` follows it.
#define GL_VARIABLE(name, ...)                                              \
  StateVariable {                                                           \
    name, []([[maybe_unused]] Context& c) -> Values { return __VA_ARGS__; } \
  }
#define GL_CAPABILITY(name, ...)                                                     \
  Capability {                                                                       \
    name, [](Context& c, [[maybe_unused]] int unit) -> bool& { return __VA_ARGS__; } \
  }
#define GL_INDEXED_VARIABLE(name, count, ...)                                            \
  IndexedVariable {                                                                      \
    name, count, []([[maybe_unused]] Context& c, [[maybe_unused]] int index) -> Values { \
      return __VA_ARGS__;                                                                \
    }                                                                                    \
  }
#define GL_INDEXED_CAPABILITY(name, count, ...)                             \
  Capability {                                                              \
    name, [](Context& c, int index) -> bool& { return __VA_ARGS__; }, count \
  }

namespace rc::gl {

struct Context;

struct StateVariable {
  GLenum name;
  Values (*get)(Context&);
  Apis only_in = 0;

  constexpr StateVariable in(Apis set) const { return {name, get, set}; }
};

// For glGetIntegeri_v and its kin. The plain glGet needs a row of its own.
struct IndexedVariable {
  GLenum name;
  unsigned count;
  Values (*get)(Context&, int index);
};

// glGet knows these too, and GL_ENABLE_BIT saves them for every unit.
struct Capability {
  using Flag = bool& (*)(Context&, int unit);

  GLenum name;
  Flag flag;
  unsigned indices = 0;  // for glEnablei. Then glEnable sets all, and glIsEnabled reads the first
  Apis only_in = 0;

  constexpr Capability in(Apis set) const { return {name, flag, indices, set}; }
};

struct Extensions {
  Apis only_in;
  std::string_view names;  // with spaces between them
};

// Several rows may have one bit. What is saved may be restored into another context, and all that
// is derived from state is stale afterwards.
struct AttributeGroup {
  using Restore = std::function<void(Context&)>;
  GLbitfield bit;
  Restore (*save)(Context&);
};

// Saves a whole member of the context.
template <auto member>
AttributeGroup::Restore save_member(Context& c) {
  return [saved = c.*member](Context& later) { later.*member = saved; };
}

// Saves some fields of one.
template <auto member, auto... fields>
AttributeGroup::Restore save_fields(Context& c) {
  return
      [... saved = c.*member.*fields](Context& later) { ((later.*member.*fields = saved), ...); };
}

struct StateTables {
  std::span<const StateVariable> variables;
  std::span<const Capability> capabilities;
  std::span<const AttributeGroup> groups;
  std::span<const AttributeGroup> client_groups;
  std::span<const IndexedVariable> indexed_variables;
  std::span<const Extensions> extensions;
  std::span<StateTables (*const)()> parts;  // those of other files of the same subject
  unsigned enabling_makes_stale = 0;        // beyond what it does for the whole subject
};

// Each is beside the commands that set its state.
StateTables array_object_tables();
StateTables array_tables();
StateTables compression_tables();
StateTables buffer_tables();
StateTables current_value_tables();
StateTables debug_tables();
StateTables evaluator_tables();
StateTables feedback_tables();
StateTables fog_tables();
StateTables fragment_op_tables();
StateTables framebuffer_tables();
StateTables implementation_tables();
StateTables lighting_tables();
StateTables list_tables();
StateTables pixel_tables();
StateTables program_tables();
StateTables rasterization_tables();
StateTables reading_tables();
StateTables storage_tables();
StateTables texture_tables();
StateTables transform_feedback_tables();
StateTables transform_tables();

// In alphabetical order.
const std::vector<const char*>& extensions_of(const Api& api);
Apis apis_with_extension(std::string_view name);

// As glPushAttrib in one context, and glPopAttrib in the other.
void copy_attributes(Context& from, Context& to, GLbitfield mask);

}  // namespace rc::gl
