#include "gl_driver/framebuffers/clamping.h"

#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

bool is_fixed_point(BufferFormat format) {
  return !layout_of(format).is_float() && !layout_of(format).is_integer();
}

bool has_fixed_point_only(const Target& target) {
  return std::ranges::all_of(target.colors, is_fixed_point, &ColorTarget::format);
}

bool clamps(GLenum mode, bool is_fixed) {
  return mode == GL_FIXED_ONLY ? is_fixed : mode == GL_TRUE;
}

void clamp_color(Context& c, GLenum target, GLenum mode) {
  one_of(target, {GL_CLAMP_VERTEX_COLOR, GL_CLAMP_FRAGMENT_COLOR, GL_CLAMP_READ_COLOR});
  existing(c.api, target);
  one_of(mode, {GL_TRUE, GL_FALSE, GL_FIXED_ONLY});
  c.set(target == GL_CLAMP_VERTEX_COLOR     ? c.lighting.clamps_vertex_color
        : target == GL_CLAMP_FRAGMENT_COLOR ? c.color.clamps_fragments
                                            : c.color.clamps_read,
        mode);
}

}  // namespace

bool clamps_vertex_color(const Context& c, const Target& target) {
  return clamps(c.lighting.clamps_vertex_color, has_fixed_point_only(target));
}

bool clamps_fragment_color(const Context& c, const Target& target) {
  return c.api.is_compatibility() && clamps(c.color.clamps_fragments, has_fixed_point_only(target));
}

bool clamps_read_color(const Context& c, const InternalFormat& format) {
  return clamps(c.color.clamps_read, is_fixed_point(format.stored));
}

vec4 as_queried(const Context& c, const vec4& color) {
  if (!c.api.is_compatibility() || color == saturate(color)) return color;
  const bool is_fixed = std::ranges::all_of(described_view(c).colors, [](const auto& buffer) {
    return is_fixed_point(buffer.store->format.stored);
  });
  return clamps(c.color.clamps_fragments, is_fixed) ? saturate(color) : color;
}

StateTables clamping_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_CLAMP_VERTEX_COLOR, c.lighting.clamps_vertex_color),
      GL_VARIABLE(GL_CLAMP_FRAGMENT_COLOR, c.color.clamps_fragments),
      GL_VARIABLE(GL_CLAMP_READ_COLOR, c.color.clamps_read),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_ENABLE_BIT,
                     save_fields<&Context::lighting, &LightingState::clamps_vertex_color>},
      AttributeGroup{
          GL_ENABLE_BIT,
          save_fields<&Context::color, &ColorState::clamps_fragments, &ColorState::clamps_read>},
  };
  static constexpr std::array extensions{
      Extensions{apis::compatibility, "GL_ARB_color_buffer_float"}};
  return {.variables = variables, .groups = groups, .extensions = extensions};
}

GL_LISTED(glClampColor, clamp_color)

}  // namespace rc::gl
