#include "gl_driver/drawing/derived_state.h"

#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/drawing/draw_state.h"
#include "gl_driver/drawing/geometry.h"
#include "gl_driver/programs/user_shaders.h"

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

// A state with a program seldom comes back, since its uniforms change.
void refresh_state(Context& c) {
  DerivedState& derived = c.derived;
  DrawState wanted = draw_state_of(c);
  if (!wanted.shaders.program) {
    Shared<DrawState> state = derived.recent_states.share(std::move(wanted));
    if (state.get() != derived.draw.state.get()) close_pending_draw(c);
    derived.draw.state = std::move(state);
  } else if (wanted != *derived.draw.state) {
    close_pending_draw(c);
    derived.draw.state = std::move(wanted);
  }
  update(c, derived.attributes, attributes_read(c, *derived.draw.state));
  update(c, derived.assembly, assembly_needed(c));
  update(c, derived.culls_all_polygons,
         c.polygon.culls && c.polygon.cull_face == GL_FRONT_AND_BACK);
  update(c, derived.has_geometry_stage, has_geometry_stage(c));
  update(c, derived.gathers_blocks, c.feedback.mode == GL_RENDER && !numbers_primitives(c));
}

void refresh_uniforms(Context& c) {
  UserShaders shaders = user_shaders(c);
  if (shaders == c.derived.draw.state->shaders) return;
  close_pending_draw(c);
  c.derived.draw.state.edit().shaders = std::move(shaders);
}

// Vertices that are shaded at once cannot wait for the queue to draw what they sample.
bool samples_at_once(const Context& c) {
  return c.programs.executable && c.programs.executable->samples_before_fragments &&
         (has_geometry_stage(c) || c.feedback.mode != GL_RENDER);
}

}  // namespace

void refresh_textures(Context& c) {
  DerivedState& derived = c.derived;
  if ((c.stale_parts & stale::textures) != 0) {
    derived.units = units_of_draw(c);
    derived.textures = sampled_textures(c);
    c.stale_parts = (c.stale_parts & ~stale::textures) | stale::state;
  } else if (c.programs.executable && c.programs.executable->reads_buffers) {
    derived.textures = sampled_textures(c);
  }
}

void refresh_derived_state(Context& c) {
  if (c.stale_parts == 0) return;
  DerivedState& derived = c.derived;
  refresh_textures(c);
  const bool flushes = samples_at_once(c);
  if (flushes) flush(c);
  current_target(c);
  refresh_lights(c);
  if ((c.stale_parts & stale::state) != 0) {
    refresh_state(c);
  } else if (c.programs.executable) {
    refresh_uniforms(c);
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
  c.stale_parts &= ~(stale::state | stale::placement | stale::uniforms);
  if (c.programs.executable && (flushes || reads_unwatched_state(c))) c.changed(stale::uniforms);
}

void prepare_to_draw(Context& c, GLenum mode) {
  require_outside_begin_end(c);
  refresh_derived_state(c);
  if (c.derived.has_geometry_stage) require_fitting_mode(c, mode);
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
  c.derived.textures.clear();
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

Assembly assembly_needed(const Context& c) {
  if (c.programs.has(shader::Stage::geometry)) return {.keeps_adjacency = true};
  return {c.line.is_stippled || c.feedback.mode != GL_RENDER, c.lighting.first_vertex_provokes};
}

bool numbers_primitives(const Context& c) {
  const Executable* executable = c.programs.executable.get();
  return has_geometry_stage(c) ||
         (executable != nullptr && (executable->reads_vertex_id || executable->reads_primitive_id));
}

void rasterize(Context& c, const Target& target, Draw&& draw) {
  if (c.derived.culls_all_polygons && draw.primitives->topology == Topology::triangles) return;
  if (c.feedback.mode != GL_RENDER) return report_draw(c, draw);
  c.queue.add(target, std::move(draw));
}

void draw_with_derived_state(Context& c, PrimitivesHandle primitives, const Numbering& numbering) {
  Draw draw = c.feedback.mode == GL_RENDER ? c.derived.draw : vertex_processing(c);
  draw.primitives = std::move(primitives);
  draw.first_instance = numbering.first_instance;
  draw.instances = numbering.instances;
  draw.triangles_per_id = numbering.triangles_per_id;
  if (c.derived.has_geometry_stage) return draw_through_geometry_stage(c, std::move(draw));
  rasterize(c, c.derived.target, std::move(draw));
}

PrimitivesHandle with_current_values(const Context& c, const PrimitivesHandle& primitives,
                                     AttributeSet attributes, Arena& memory) {
  const auto result = make_primitives(attributes, memory);
  result->topology = primitives->topology;
  result->vertex_count = primitives->vertex_count;
  result->indices = primitives->indices;
  result->edge_flags = primitives->edge_flags;
  result->bounds = primitives->bounds;
  result->clusters = primitives->clusters;
  result->first_vertex_id = primitives->first_vertex_id;
  for_each_attribute(attributes, [&](int which) {
    GenericAttribute view = primitives->attribute_at(which);
    if (!view.values && which == attribute::generic)
      view = primitives->attribute_at(attribute::position);
    if (!view.values) {
      const vec4& value = *make_in<vec4>(memory) = c.current[unaliased(which)];
      view.values = Attribute(&value.x, 0, size_needed(which, value));
    }
    view_in(*result, which) = view.values;
    if (view.divisor != 0) result->generics[which - attribute::generic].divisor = view.divisor;
  });
  if (result->generics.empty()) return {primitives, result.get()};
  result->owners = {primitives};
  return result;
}

void draw_with_current_values(Context& c, const PrimitivesHandle& primitives,
                              const Numbering& numbering) {
  close_pending_draw(c);
  c.queue.held_bytes += sizeof(Primitives);
  draw_with_derived_state(
      c, with_current_values(c, primitives, c.derived.attributes, c.queue.memory()), numbering);
}

}  // namespace rc::gl
