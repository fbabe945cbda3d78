#include "gl_driver/vertices/immediate.h"

#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/drawing/varying_materials.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

constexpr std::uint32_t most_gathered_vertices = 1 << 14;

void append_block(Context& c) {
  PendingDraw& pending = c.pending;
  pending.elements.append(pending.mode, c.derived.assembly, pending.first_vertex,
                          pending.vertices.size() - pending.first_vertex,
                          pending.vertices.view(attribute::edge_flag));
}

void end_block_with_materials(Context& c) {
  PendingDraw& pending = c.pending;
  std::vector<MaterialRun> runs = std::exchange(pending.material_runs, {});
  runs.push_back({pending.vertices.size(), c.lighting.materials});
  Elements earlier = std::exchange(pending.elements, {});
  append_block(c);
  const auto block =
      pending.vertices.owned_primitives(pending.topology, pending.elements, fixed_attributes);
  pending.elements = std::move(earlier);
  close_pending_draw(c);
  if (!block->indices.empty()) draw_with_materials(c, block, runs);
}

// The same as issue(), for the calls that there are most of.
void issue_attribute(Context& c, int which, const vec4& value) {
  if (c.lists.is_compiling()) [[unlikely]] {
    issue(c, {.what = which, .value = value});
  } else {
    set_attribute(c, which, value);
  }
}

template <int which, int size>
constexpr auto setter = [](Context& c, auto... numbers) {
  issue_attribute(c, which, to_vector<size, is_normalized(which)>(numbers...));
};

template <int size>
constexpr auto unit_setter = [](Context& c, GLenum unit, auto... numbers) {
  const int which = attribute::texcoord + index_from(unit, GL_TEXTURE0, limits::texture_units);
  issue_attribute(c, which, to_vector<size>(numbers...));
};

void issue_rectangle(Context& c, vec2 a, vec2 b) {
  issue(c, {.what = VertexCall::begin, .mode = GL_POLYGON, .is_one_command = true});
  for (const vec2 corner : {a, vec2(b.x, a.y), b, vec2(a.x, b.y)}) {
    issue_attribute(c, attribute::position, vec4(corner, 0, 1));
  }
  issue(c, {VertexCall::end});
}

constexpr auto rect = [](Context& c, auto x1, auto y1, auto x2, auto y2) {
  issue_rectangle(c, vec2(x1, y1), vec2(x2, y2));
};
constexpr auto rect_v = [](Context& c, auto* a, auto* b) { rect(c, a[0], a[1], b[0], b[1]); };

}  // namespace

void begin_block(Context& c, GLenum mode) {
  require_outside_begin_end(c);
  require(is_primitive_mode(mode), GL_INVALID_ENUM);
  prepare_to_draw(c, mode);
  const Topology topology = topology_of(mode, c.derived.assembly);
  if (topology != c.pending.topology) close_pending_draw(c);
  c.pending.topology = topology;
  c.pending.mode = mode;
  c.pending.first_vertex = c.pending.vertices.size();
  c.pending.material_runs.clear();
  c.is_between_begin_and_end = true;
}

void end_block(Context& c) {
  require(c.is_between_begin_and_end, GL_INVALID_OPERATION);
  c.is_between_begin_and_end = false;
  PendingDraw& pending = c.pending;
  if (pending.vertices.size() == pending.first_vertex) return;
  if (!pending.material_runs.empty()) {
    end_block_with_materials(c);
  } else {
    append_block(c);
    if (pending.topology == Topology::line_strip || !c.derived.gathers_blocks ||
        pending.vertices.size() > most_gathered_vertices) {
      close_pending_draw(c);
    }
  }
  flush_if_full(c);
}

void set_attribute(Context& c, int which, const vec4& value) {
  c.current[which] = value;
  if (which != attribute::position) {
    c.pending.touched |= bit(which);
  } else if (c.is_between_begin_and_end) {
    c.pending.vertices.add(c.current, c.pending.touched);
    c.pending.touched = 0;
  }
}

void execute(Context& c, const VertexCall& call) {
  switch (call.what) {
    case VertexCall::begin: begin_block(c, call.mode); break;
    case VertexCall::end: end_block(c); break;
    default: set_attribute(c, call.what, call.value);
  }
}

void issue(Context& c, const VertexCall& call) {
  const bool executes = !c.lists.is_compiling() || c.lists.also_executes;
  if (executes && call.is_one_command) execute(c, call);  // its End is not recorded if this fails
  if (c.lists.is_compiling()) record(c, call);
  if (executes && !call.is_one_command) execute(c, call);
}

void set_materials(Context& c, const std::array<MaterialState, 2>& materials) {
  if (materials == c.lighting.materials) return;
  // A vertex shader sees the change after the next End, as the specification allows.
  const bool affects_block =
      c.is_between_begin_and_end && c.lighting.enabled && !c.programs.has(shader::Stage::vertex);
  const bool has_vertices = c.pending.vertices.size() > c.pending.first_vertex;
  if (affects_block && has_vertices && !c.derived.has_geometry_stage) {
    c.pending.material_runs.push_back({c.pending.vertices.size(), c.lighting.materials});
  }
  c.set(c.lighting.materials, materials);
  if (affects_block && !has_vertices) refresh_derived_state(c);
}

void close_pending_draw(Context& c) {
  PendingDraw& pending = c.pending;
  if (pending.vertices.size() == 0) return;
  PrimitivesHandle primitives;
  if (!pending.elements.indices.empty()) {
    primitives = pending.vertices.primitives(pending.topology, pending.elements,
                                             c.derived.attributes, c.queue.memory());
    c.queue.held_bytes +=
        pending.vertices.size() * sizeof(vec4) * std::popcount(c.derived.attributes);
  }
  pending.vertices.clear();
  pending.elements.clear();
  pending.first_vertex = 0;
  pending.material_runs.clear();
  if (primitives)
    draw_with_derived_state(c, std::move(primitives),
                            {.triangles_per_id = triangles_per_id(pending.mode)});
}

StateTables current_value_tables() {
  using namespace attribute;
  static constexpr std::array variables{
      GL_VARIABLE(GL_CURRENT_COLOR, Values::fractions(c.current[color])),
      GL_VARIABLE(GL_CURRENT_SECONDARY_COLOR, Values::fractions(c.current[secondary_color])),
      GL_VARIABLE(GL_CURRENT_NORMAL, Values::fractions(vec3(c.current[normal]))),
      GL_VARIABLE(GL_CURRENT_FOG_COORD, c.current[fog_coordinate].x),
      GL_VARIABLE(GL_CURRENT_TEXTURE_COORDS,
                  c.current[texcoord + c.textures.active_coordinate_set()]),
      GL_VARIABLE(GL_CURRENT_INDEX, c.current[color_index].x),
      GL_VARIABLE(GL_EDGE_FLAG, c.current[edge_flag].x != 0),
      GL_VARIABLE(GL_CURRENT_RASTER_POSITION, c.raster.window),
      GL_VARIABLE(GL_CURRENT_RASTER_POSITION_VALID, c.raster.is_valid),
      GL_VARIABLE(GL_CURRENT_RASTER_DISTANCE, c.raster.distance),
      GL_VARIABLE(GL_CURRENT_RASTER_COLOR, Values::fractions(c.raster.color)),
      GL_VARIABLE(GL_CURRENT_RASTER_SECONDARY_COLOR, Values::fractions(c.raster.secondary_color)),
      GL_VARIABLE(GL_CURRENT_RASTER_TEXTURE_COORDS,
                  c.raster.texcoords[c.textures.active_coordinate_set()]),
      GL_VARIABLE(GL_CURRENT_RASTER_INDEX, 1),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_CURRENT_BIT, save_member<&Context::current>},
      AttributeGroup{GL_CURRENT_BIT, save_member<&Context::raster>},
  };
  return {.variables = variables, .groups = groups};
}

GL_ENTRY(glBegin, [](Context& c, GLenum mode) { issue(c, {VertexCall::begin, mode}); })
GL_ENTRY(glEnd, [](Context& c) { issue(c, {VertexCall::end}); })

GL_ENTRIES_SIFD(glVertex2, setter<attribute::position, 2>)
GL_ENTRIES_SIFD(glVertex3, setter<attribute::position, 3>)
GL_ENTRIES_SIFD(glVertex4, setter<attribute::position, 4>)
GL_ENTRIES_SIFD(glNormal3, setter<attribute::normal, 3>)
GL_ENTRIES(glNormal3b, setter<attribute::normal, 3>)
GL_ENTRIES_OF_ALL_TYPES(glColor3, setter<attribute::color, 3>)
GL_ENTRIES_OF_ALL_TYPES(glColor4, setter<attribute::color, 4>)
GL_ENTRIES_OF_ALL_TYPES(glSecondaryColor3, setter<attribute::secondary_color, 3>)
GL_ENTRIES(glFogCoordf, setter<attribute::fog_coordinate, 1>)
GL_ENTRIES(glFogCoordd, setter<attribute::fog_coordinate, 1>)
GL_ENTRIES_SIFD(glTexCoord1, setter<attribute::texcoord, 1>)
GL_ENTRIES_SIFD(glTexCoord2, setter<attribute::texcoord, 2>)
GL_ENTRIES_SIFD(glTexCoord3, setter<attribute::texcoord, 3>)
GL_ENTRIES_SIFD(glTexCoord4, setter<attribute::texcoord, 4>)
GL_ENTRIES_SIFD(glMultiTexCoord1, unit_setter<1>)
GL_ENTRIES_SIFD(glMultiTexCoord2, unit_setter<2>)
GL_ENTRIES_SIFD(glMultiTexCoord3, unit_setter<3>)
GL_ENTRIES_SIFD(glMultiTexCoord4, unit_setter<4>)
GL_ENTRIES(glEdgeFlag, setter<attribute::edge_flag, 1>)
GL_ENTRIES_SIFD(glIndex, setter<attribute::color_index, 1>)
GL_ENTRIES(glIndexub, setter<attribute::color_index, 1>)

GL_ENTRY(glRects, rect)
GL_ENTRY(glRecti, rect)
GL_ENTRY(glRectf, rect)
GL_ENTRY(glRectd, rect)
GL_ENTRY(glRectsv, rect_v)
GL_ENTRY(glRectiv, rect_v)
GL_ENTRY(glRectfv, rect_v)
GL_ENTRY(glRectdv, rect_v)

}  // namespace rc::gl
