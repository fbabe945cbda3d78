#include "gl_driver/drawing/setting.h"

#include <utility>

#include "gl_driver/context.h"
#include "gl_driver/drawing/draw_state.h"

namespace rc::gl {
namespace {

// The pending draw belongs to the setting as it was.
template <class T>
void update(Context& c, T& part, const std::type_identity_t<T>& value) {
  if (part == value) return;
  close_pending_draw(c);
  part = value;
}

void refresh_lights(Context& c) {
  Setting& setting = c.setting;
  if ((c.stale_parts & stale::lights) == 0) return;
  if (!setting.lights || setting.source_of_lights != c.lighting.lights ||
      setting.lights->ambient != vec3(c.lighting.ambient)) {
    setting.lights = std::make_shared<const Lights>(lights_of(c.lighting));
    setting.source_of_lights = c.lighting.lights;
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

void refresh_setting(Context& c) {
  if (c.stale_parts == 0) return;
  Setting& setting = c.setting;
  if ((c.stale_parts & stale::textures) != 0) {
    setting.units = texture_units(c);
    c.stale_parts = (c.stale_parts & ~stale::textures) | stale::state;
  }
  current_target(c);
  refresh_lights(c);
  if ((c.stale_parts & stale::state) != 0) {
    Shared<DrawState> state = setting.recent_states.share(draw_state_of(c));
    if (state.get() != setting.draw.state.get()) close_pending_draw(c);
    update(c, setting.attributes,
           c.feedback.mode == GL_RENDER ? attributes_read(c, *state) : drawn_attributes);
    update(c, setting.culls_all_polygons,
           c.polygon.culls && c.polygon.cull_face == GL_FRONT_AND_BACK);
    setting.draw.state = std::move(state);
  }
  if ((c.stale_parts & stale::placement) != 0) {
    Draw& draw = setting.draw;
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
    if (target != c.setting.target) c.changed(stale::state);
    update(c, c.setting.target, target);
    c.stale_parts &= ~stale::target;
  }
  return c.setting.target;
}

const Shared<DrawState>& current_draw_state(Context& c) {
  refresh_setting(c);
  return c.setting.draw.state;
}

void release_textures(Context& c) {
  close_pending_draw(c);
  c.setting.units.clear();
  c.setting.recent_states.clear();
  c.setting.draw.state = Shared<DrawState>();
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

void draw_as_set(Context& c, PrimitivesHandle primitives) {
  if (c.setting.culls_all_polygons && primitives->topology == Topology::triangles) return;
  const bool renders = c.feedback.mode == GL_RENDER;
  Draw draw = renders ? c.setting.draw : vertex_processing(c);
  draw.primitives = std::move(primitives);
  if (renders) {
    c.queue.add(c.setting.target, std::move(draw));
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
  draw_as_set(c, {primitives,
                  &with_current_values(c, *primitives, c.setting.attributes, c.queue.memory())});
}

}  // namespace rc::gl
