#include "gl_driver/drawing/derived_state.h"

#include <utility>

#include "gl_driver/context.h"
#include "gl_driver/drawing/draw_state.h"

namespace rc::gl {
namespace {

// The pending draw belongs to the derived state as it was.
template <class T>
void update(Context& c, T& part, const std::type_identity_t<T>& value) {
  if (part == value) return;
  close_pending_draw(c);
  part = value;
}

void refresh_lights(Context& c) {
  DerivedState& derived = c.derived;
  if ((c.stale_parts & stale::lights) == 0) return;
  if (!derived.lights || derived.source_of_lights != c.lighting.lights ||
      derived.lights->ambient != vec3(c.lighting.ambient)) {
    derived.lights = std::make_shared<const Lights>(lights_of(c.lighting));
    derived.source_of_lights = c.lighting.lights;
  }
  c.stale_parts = (c.stale_parts & ~stale::lights) | stale::state;
}

mat4 projection_of(const Context& c) {
  mat4 projection = c.matrices.projection.top();
  if (c.transform.clip_origin == GL_UPPER_LEFT) {
    for (int column = 0; column < 4; ++column) projection[column].y *= -1;
  }
  return projection;
}

DepthRange depth_range_of(const Context& c) {
  return {c.viewport.near, c.viewport.far, c.transform.clip_depth_mode == GL_ZERO_TO_ONE};
}

}  // namespace

void refresh_derived_state(Context& c) {
  if (c.stale_parts == 0) return;
  DerivedState& derived = c.derived;
  if ((c.stale_parts & stale::textures) != 0) {
    derived.units = texture_units(c);
    c.stale_parts = (c.stale_parts & ~stale::textures) | stale::state;
  }
  current_target(c);
  refresh_lights(c);
  if ((c.stale_parts & stale::state) != 0) {
    Shared<DrawState> state = derived.recent_states.share(draw_state_of(c));
    if (state.get() != derived.draw.state.get()) close_pending_draw(c);
    update(c, derived.attributes,
           c.feedback.mode == GL_RENDER ? attributes_read(c, *state) : drawn_attributes);
    update(c, derived.culls_all_polygons,
           c.polygon.culls && c.polygon.cull_face == GL_FRONT_AND_BACK);
    derived.draw.state = std::move(state);
  }
  if ((c.stale_parts & stale::placement) != 0) {
    Draw& draw = derived.draw;
    update(c, draw.modelview, c.matrices.modelview.top());
    update(c, draw.projection, projection_of(c));
    update(c, draw.viewport, c.viewport.area);
    update(c, draw.scissor, scissor_of(c));
    update(c, draw.depth_range, depth_range_of(c));
    update(c, draw.samples_passed, c.queries.active);
  }
  c.stale_parts &= ~(stale::state | stale::placement);
}

const Target& current_target(Context& c) {
  if ((c.stale_parts & stale::target) != 0) {
    const Target target = draw_target(c);
    if (target != c.derived.target) c.changed(stale::state);
    update(c, c.derived.target, target);
    c.stale_parts &= ~stale::target;
  }
  return c.derived.target;
}

const Shared<DrawState>& current_draw_state(Context& c) {
  refresh_derived_state(c);
  return c.derived.draw.state;
}

void release_textures(Context& c) {
  close_pending_draw(c);
  c.derived.units.clear();
  c.derived.recent_states.clear();
  c.derived.draw.state = Shared<DrawState>();
  c.changed(stale::textures);
}

Draw vertex_processing(Context& c) {
  refresh_lights(c);
  return {.modelview = c.matrices.modelview.top(),
          .projection = projection_of(c),
          .state = vertex_state_of(c),
          .viewport = c.viewport.area,
          .depth_range = depth_range_of(c)};
}

Strips strips_needed(const Context& c) {
  return c.line.is_stippled || c.feedback.mode != GL_RENDER ? Strips::keep : Strips::split;
}

void draw_with_derived_state(Context& c, PrimitivesHandle primitives) {
  if (c.derived.culls_all_polygons && primitives->topology == Topology::triangles) return;
  const bool renders = c.feedback.mode == GL_RENDER;
  Draw draw = renders ? c.derived.draw : vertex_processing(c);
  draw.primitives = std::move(primitives);
  if (renders) {
    c.queue.add(c.derived.target, std::move(draw));
  } else {
    report_draw(c, draw);
  }
}

const Primitives& with_current_values(const Context& c, const Primitives& primitives,
                                      AttributeSet attributes, Arena& memory) {
  Primitives& result = *make_in<Primitives>(memory);
  result.topology = primitives.topology;
  result.vertex_count = primitives.vertex_count;
  result.indices = primitives.indices;
  result.edge_flags = primitives.edge_flags;
  result.bounds = primitives.bounds;
  result.clusters = primitives.clusters;
  for_each_attribute(attributes, [&](int which) {
    Attribute& view = result.attributes[which] = primitives.attributes[which];
    if (view) return;
    const vec4& value = *make_in<vec4>(memory) = c.current[which];
    view = Attribute(&value.x, 0, size_needed(which, value));
  });
  return result;
}

void draw_with_current_values(Context& c, const PrimitivesHandle& primitives) {
  close_pending_draw(c);
  c.queue.held_bytes += sizeof(Primitives);
  draw_with_derived_state(c, {primitives, &with_current_values(c, *primitives, c.derived.attributes,
                                                               c.queue.memory())});
}

}  // namespace rc::gl
