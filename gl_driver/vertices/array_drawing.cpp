// The commands that draw from vertex arrays (section 2.8).
#include <algorithm>
#include <bit>
#include <vector>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/vertices/array_reading.h"

namespace rc::gl {
namespace {

// A draw of no more elements than this joins the pending draw, as a Begin and End would.
constexpr GLsizei most_gathered_elements = 24;

// Instances go to the queue in batches, which it can run in between.
constexpr std::size_t most_batched_vertices = 1 << 19;

void array_element(Context& c, std::uint32_t index) {
  for (int which = attribute::count - 1; which >= attribute::position; --which) {
    const VertexArray& array = c.arrays.object->source_of(which);
    if (!array.enabled || which != unaliased(which)) continue;
    issue(c, {.what = which, .value = read_element(array, index)});
  }
}

void restart_primitive(Context& c) {
  end_block(c);
  begin_block(c, c.pending.mode);
}

void nothing(Context&) {}

// A list takes the arrays' values now, as the Begin and End that the command stands for.
template <class IndexOf>
void compile_elements(Context& c, GLenum mode, std::size_t count, const IndexOf& index_of) {
  issue(c, {.what = VertexCall::begin, .mode = mode, .is_one_command = true});
  try {
    for (std::size_t i = 0; i < count; ++i) array_element(c, index_of(i));
  } catch (...) {
    record_exception(c);
  }
  issue(c, {VertexCall::end});
}

template <class IndexOf>
void gather_elements(Context& c, GLenum mode, std::size_t count, const IndexOf& index_of) {
  begin_block(c, mode);
  const VertexArrayObject& object = *c.arrays.object;
  AttributeSet read = 0;
  for_each_attribute(c.derived.attributes | bit(attribute::edge_flag), [&](int which) {
    if (object.source_of(which).enabled) read |= bit(unaliased(which));
  });
  AttributeValues values = c.current;
  const AttributeSet touched = c.pending.touched |= read;
  try {
    for (std::size_t i = 0; i < count; ++i) {
      for_each_attribute(read, [&](int which) {
        values[which] = read_element(object.source_of(which), index_of(i));
      });
      c.pending.vertices.add(values, touched);
    }
  } catch (...) {
    c.is_between_begin_and_end = false;
    throw;
  }
  end_block(c);
}

bool goes_by_elements(const Context& c, const ArrayDraw& draw) {
  if (c.lists.is_compiling()) return true;
  if (draw.instances != 1) return false;

  // A strip that is kept whole cannot be broken within one of the seam's draws.
  const bool may_restart = draw.index_type && (c.arrays.restarts || c.arrays.restarts_at_largest);
  if (may_restart && topology_of(draw.mode, assembly_needed(c)) == Topology::line_strip)
    return true;
  return draw.count <= most_gathered_elements && !c.programs.has(shader::Stage::vertex);
}

void draw_by_elements(Context& c, const ArrayDraw& draw) {
  const auto block = [&](std::size_t count, const auto& index_of) {
    if (c.lists.is_compiling()) return compile_elements(c, draw.mode, count, index_of);
    gather_elements(c, draw.mode, count, index_of);
  };
  if (!draw.index_type) return block(draw.count, [&](std::size_t i) { return draw.first + i; });
  const IndexRuns runs = read_indices(c.arrays, draw);
  for_each_run(runs.restarts, runs.indices.size(), [&](std::uint32_t first, std::uint32_t count) {
    block(count, [&](std::size_t i) { return runs.indices[first + i]; });
  });
}

void add_column(Context& c, Primitives& primitives, int which, const ArrayDraw& draw,
                const ArraySubset& vertices) {
  const VertexArray& array = c.arrays.object->source_of(which);
  if (!array.enabled) return;
  const auto column =
      array.divisor == 0
          ? read_column(array, which, vertices)
          : read_column(array, which, {0, (draw.instances - 1U) / array.divisor + 1});
  Attribute& view = view_in(primitives, which) = column->view;
  if (which >= attribute::generic) {
    primitives.generics[which - attribute::generic].divisor = array.divisor;
  } else if (array.divisor != 0) {
    view.stride = 0;
  }
  if (which == attribute::position) primitives.bounds = column->bounds;
  primitives.owners.push_back(column);
  c.queue.held_bytes += column->bytes();
}

void draw_shape(Context& c, const ArrayDraw& draw) {
  const bool has_vertex_shader = c.programs.has(shader::Stage::vertex);
  const auto shape =
      shape_of(c.arrays, draw,
               {c.derived.assembly, c.derived.attributes, c.current[attribute::edge_flag].x != 0,
                has_vertex_shader && c.programs.executable->reads_vertex_id});
  if (shape->elements.indices.empty()) return;
  const auto primitives = std::make_shared<Primitives>(Primitives{
      .topology = topology_of(draw.mode, c.derived.assembly),
      .vertex_count = shape->subset.vertex_count(),
      .indices = shape->elements.indices,
      .edge_flags = shape->elements.edge_flags,
      .generics =
          std::vector<GenericAttribute>(std::bit_width(c.derived.attributes >> attribute::generic)),
      .first_vertex_id = static_cast<std::int32_t>(shape->subset.first),
      .owners = {shape}});
  c.queue.held_bytes += shape->bytes();
  for_each_attribute(c.derived.attributes,
                     [&](int which) { add_column(c, *primitives, which, draw, shape->subset); });

  const std::size_t size =
      std::max<std::size_t>(primitives->vertex_count, primitives->indices.size());
  const auto instances = static_cast<std::uint32_t>(draw.instances);
  const std::uint32_t batch =
      has_vertex_shader ? std::max<std::size_t>(most_batched_vertices / size, 1) : 1;
  for (std::uint32_t first = 0; first < instances; first += batch) {
    if (first > 0) refresh_derived_state(c);
    draw_with_current_values(
        c, primitives, {first, std::min(batch, instances - first), triangles_per_id(draw.mode)});
    flush_if_full(c);
  }
}

// Whether the arguments are valid. If not, the error is raised or compiled.
bool accepts(Context& c, const ArrayDraw& draw) {
  if (draw.count < 0 || draw.instances < 0 || (draw.first < 0 && !draw.index_type)) {
    listed_error(c, GL_INVALID_VALUE);
  } else if (!has_primitive_mode(c.api, draw.mode) ||
             !is_one_of(draw.index_type.value_or(GL_UNSIGNED_INT),
                        {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT})) {
    listed_error(c, GL_INVALID_ENUM);
  } else {
    return true;
  }
  return false;
}

// A vertex shader can do without positions.
bool makes_vertices(const Context& c, const ArrayDraw& draw) {
  return draw.count > 0 && draw.instances > 0 &&
         (c.arrays.object->source_of(attribute::position).enabled ||
          (c.programs.has(shader::Stage::vertex) && !c.lists.is_compiling()));
}

void draw_from_arrays(Context& c, const ArrayDraw& draw) {
  if (!accepts(c, draw)) return;
  if (!c.lists.is_compiling()) {
    require_array_object(c);
    prepare_to_draw(c, draw.mode);
    if (c.api.is_es()) require_es_capture(c, draw);
  }
  if (!makes_vertices(c, draw)) return listed<nothing>(c);
  (goes_by_elements(c, draw) ? draw_by_elements : draw_shape)(c, draw);
}

void draw_instances(Context& c, const ArrayDraw& draw) {
  require(!c.lists.is_compiling(), GL_INVALID_OPERATION, "a display list cannot hold instances");
  draw_from_arrays(c, draw);
}

// Programs get the range wrong, so it is found from the indices.
void draw_range(Context& c, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                const void* indices, GLint base) {
  if (end < start) return listed_error(c, GL_INVALID_VALUE);
  draw_from_arrays(c, {mode, count, base, type, indices});
}

// `one` gives each draw's arguments. `common` has those that all have.
template <class One>
void draw_several(Context& c, const ArrayDraw& common, const One& one) {
  if (!accepts(c, common)) return;
  for (GLsizei i = 0; i < common.count; ++i) {
    if (!accepts(c, one(i))) return;
  }
  if (common.count == 0) draw_from_arrays(c, common);
  for (GLsizei i = 0; i < common.count; ++i) draw_from_arrays(c, one(i));
}

void multi_draw_arrays(Context& c, GLenum mode, const GLint* firsts, const GLsizei* counts,
                       GLsizei draws) {
  draw_several(c, {mode, draws}, [&](GLsizei i) { return ArrayDraw{mode, counts[i], firsts[i]}; });
}

void multi_draw_elements(Context& c, GLenum mode, const GLsizei* counts, GLenum type,
                         const void* const* indices, GLsizei draws, const GLint* bases) {
  draw_several(c, {mode, draws, 0, type}, [&](GLsizei i) {
    return ArrayDraw{mode, counts[i], bases != nullptr ? bases[i] : 0, type, indices[i]};
  });
}

}  // namespace

GL_ENTRY(glArrayElement, [](Context& c, GLint index) {
  if (c.arrays.restarts && static_cast<GLuint>(index) == c.arrays.restart_index)
    return listed_anywhere<restart_primitive>(c);
  require(index >= 0, GL_INVALID_VALUE);
  array_element(c, index);
})
GL_ENTRY(glPrimitiveRestartNV, listed_anywhere<restart_primitive>)
GL_ENTRY(glDrawArrays, [](Context& c, GLenum mode, GLint first, GLsizei count) {
  draw_from_arrays(c, {mode, count, first});
})
GL_ENTRY(glDrawArraysInstanced, [](Context& c, GLenum mode, GLint first, GLsizei count,
                                   GLsizei instances) {
  draw_instances(c, {.mode = mode, .count = count, .first = first, .instances = instances});
})
GL_ENTRY(glDrawElements,
         [](Context& c, GLenum mode, GLsizei count, GLenum type, const void* indices) {
           draw_from_arrays(c, {mode, count, 0, type, indices});
         })
GL_ENTRY(glDrawElementsBaseVertex,
         [](Context& c, GLenum mode, GLsizei count, GLenum type, const void* indices, GLint base) {
           draw_from_arrays(c, {mode, count, base, type, indices});
         })
GL_ENTRY(glDrawElementsInstanced, [](Context& c, GLenum mode, GLsizei count, GLenum type,
                                     const void* indices, GLsizei instances) {
  draw_instances(c, {mode, count, 0, type, indices, instances});
})
GL_ENTRY(glDrawElementsInstancedBaseVertex, [](Context& c, GLenum mode, GLsizei count, GLenum type,
                                               const void* indices, GLsizei instances, GLint base) {
  draw_instances(c, {mode, count, base, type, indices, instances});
})
GL_ENTRY(glDrawRangeElements, [](Context& c, auto... arguments) { draw_range(c, arguments..., 0); })
GL_ENTRY(glDrawRangeElementsBaseVertex, draw_range)
GL_ENTRY(glMultiDrawArrays, multi_draw_arrays)
GL_ENTRY(glMultiDrawElements,
         [](Context& c, auto... arguments) { multi_draw_elements(c, arguments..., nullptr); })
GL_ENTRY(glMultiDrawElementsBaseVertex, multi_draw_elements)
GL_ENTRY(glDrawTransformFeedback, [](Context& c, GLenum mode, GLuint name) {
  draw_from_arrays(c, {mode, captured_vertices(c, name)});
})

}  // namespace rc::gl
