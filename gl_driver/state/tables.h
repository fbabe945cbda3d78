// The state tables (section 6.2), from which glGet, glEnable and glPushAttrib work.
#pragma once

#include <functional>
#include <span>

#include "gl_driver/api/values.h"

// Rows. The expression may use the context `c` and, in a capability, the texture `unit`.
#define GL_VARIABLE(name, ...)                                              \
  StateVariable {                                                           \
    name, []([[maybe_unused]] Context& c) -> Values { return __VA_ARGS__; } \
  }
#define GL_CAPABILITY(name, ...)                                                     \
  Capability {                                                                       \
    name, [](Context& c, [[maybe_unused]] int unit) -> bool& { return __VA_ARGS__; } \
  }

namespace rc::gl {

struct Context;

struct StateVariable {
  GLenum name;
  Values (*get)(Context&);
};

// glGet knows these too, and GL_ENABLE_BIT saves them for every unit.
struct Capability {
  using Flag = bool& (*)(Context&, int unit);

  GLenum name;
  Flag flag;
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
};

// Each is beside the commands that set its state.
StateTables array_tables();
StateTables current_value_tables();
StateTables evaluator_tables();
StateTables feedback_tables();
StateTables fog_tables();
StateTables fragment_op_tables();
StateTables framebuffer_tables();
StateTables implementation_tables();
StateTables lighting_tables();
StateTables list_tables();
StateTables pixel_tables();
StateTables rasterization_tables();
StateTables texture_tables();
StateTables transform_tables();

// As glPushAttrib in one context, and glPopAttrib in the other.
void copy_attributes(Context& from, Context& to, GLbitfield mask);

}  // namespace rc::gl
