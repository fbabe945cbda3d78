// The commands that draw from vertex arrays (section 2.8).
#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/vertices/array_reading.h"

namespace rc::gl {
namespace {

// A draw of no more elements than this joins the pending draw, as a Begin and End would.
constexpr GLsizei most_gathered_elements = 24;

void array_element(Context& c, std::uint32_t index) {
  for (int which = attribute::count - 1; which >= attribute::position; --which) {
    if (!c.arrays.arrays[which].enabled) continue;
    issue(c, {.what = which, .value = read_element(c.arrays, which, index)});
  }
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
  AttributeSet read = 0;
  for_each_attribute(c.derived.attributes | bit(attribute::edge_flag), [&](int which) {
    if (c.arrays.arrays[which].enabled) read |= bit(which);
  });
  AttributeValues values = c.current;
  const AttributeSet touched = c.pending.touched |= read;
  try {
    for (std::size_t i = 0; i < count; ++i) {
      for_each_attribute(
          read, [&](int which) { values[which] = read_element(c.arrays, which, index_of(i)); });
      c.pending.vertices.add(values, touched);
    }
  } catch (...) {
    c.is_between_begin_and_end = false;
    throw;
  }
  end_block(c);
}

bool goes_by_elements(const Context& c, GLsizei count) {
  return c.lists.is_compiling() || count <= most_gathered_elements;
}

template <class IndexOf>
void draw_by_elements(Context& c, GLenum mode, std::size_t count, const IndexOf& index_of) {
  if (c.lists.is_compiling()) return compile_elements(c, mode, count, index_of);
  gather_elements(c, mode, count, index_of);
}

ShapeRequest prepare_to_draw(Context& c, GLenum mode) {
  require_outside_begin_end(c);
  refresh_derived_state(c);
  return {mode, strips_needed(c), c.current[attribute::edge_flag].x != 0};
}

void draw_shape(Context& c, const ShapeRequest& request,
                const std::shared_ptr<const Shape>& shape) {
  if (shape->elements.indices.empty()) return;
  const auto primitives =
      std::make_shared<Primitives>(Primitives{.topology = topology_of(request.mode, request.strips),
                                              .vertex_count = shape->subset.vertex_count(),
                                              .indices = shape->elements.indices,
                                              .edge_flags = shape->elements.edge_flags,
                                              .owners = {shape}});
  c.queue.held_bytes += shape->bytes();
  for_each_attribute(c.derived.attributes, [&](int which) {
    if (!c.arrays.arrays[which].enabled) return;
    const auto column = read_column(c.arrays, which, shape->subset);
    primitives->attributes[which] = column->view;
    if (which == attribute::position) primitives->bounds = column->bounds;
    primitives->owners.push_back(column);
    c.queue.held_bytes += column->bytes();
  });
  draw_with_current_values(c, primitives);
  flush_if_full(c);
}

// Whether there is anything to draw. If not, the command's errors are raised or compiled.
bool has_work(Context& c, GLenum mode, GLsizei count) {
  if (count < 0) {
    listed_error(c, GL_INVALID_VALUE);
  } else if (!is_primitive_mode(mode)) {
    listed_error(c, GL_INVALID_ENUM);
  } else if (count == 0 || !c.arrays.arrays[attribute::position].enabled) {
    listed<nothing>(c);
  } else {
    return true;
  }
  return false;
}

void draw_arrays(Context& c, GLenum mode, GLint first, GLsizei count) {
  if (first < 0) return listed_error(c, GL_INVALID_VALUE);
  if (!has_work(c, mode, count)) return;
  if (goes_by_elements(c, count)) {
    return draw_by_elements(c, mode, count, [&](std::size_t i) { return first + i; });
  }
  const ShapeRequest request = prepare_to_draw(c, mode);
  draw_shape(c, request, shape_of(c.arrays, request, first, count));
}

void draw_elements(Context& c, GLenum mode, GLsizei count, GLenum type, const void* pointer) {
  if (!is_one_of(type, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT})) {
    return listed_error(c, GL_INVALID_ENUM);
  }
  if (!has_work(c, mode, count)) return;
  if (goes_by_elements(c, count)) {
    const auto indices = read_indices(c.arrays, {count, type, pointer});
    return draw_by_elements(c, mode, count, [&](std::size_t i) { return indices[i]; });
  }
  const ShapeRequest request = prepare_to_draw(c, mode);
  draw_shape(c, request, shape_of(c.arrays, request, IndexArray{count, type, pointer}));
}

// Programs get the range wrong, so it is found from the indices.
void draw_range_elements(Context& c, GLenum mode, GLuint start, GLuint end, GLsizei count,
                         GLenum type, const void* pointer) {
  if (end < start) return listed_error(c, GL_INVALID_VALUE);
  draw_elements(c, mode, count, type, pointer);
}

bool has_draws(Context& c, GLenum mode, const GLsizei* counts, GLsizei draws) {
  const bool any_is_negative = draws > 0 && *std::min_element(counts, counts + draws) < 0;
  return has_work(c, mode, any_is_negative ? -1 : draws);
}

void multi_draw_arrays(Context& c, GLenum mode, const GLint* firsts, const GLsizei* counts,
                       GLsizei draws) {
  if (!has_draws(c, mode, counts, draws)) return;
  for (GLsizei i = 0; i < draws; ++i) draw_arrays(c, mode, firsts[i], counts[i]);
}

void multi_draw_elements(Context& c, GLenum mode, const GLsizei* counts, GLenum type,
                         const void* const* pointers, GLsizei draws) {
  if (!has_draws(c, mode, counts, draws)) return;
  for (GLsizei i = 0; i < draws; ++i) draw_elements(c, mode, counts[i], type, pointers[i]);
}

}  // namespace

GL_ENTRY(glArrayElement, [](Context& c, GLint index) {
  require(index >= 0, GL_INVALID_VALUE);
  array_element(c, index);
})
GL_ENTRY(glDrawArrays, draw_arrays)
GL_ENTRY(glDrawElements, draw_elements)
GL_ENTRY(glDrawRangeElements, draw_range_elements)
GL_ENTRY(glMultiDrawArrays, multi_draw_arrays)
GL_ENTRY(glMultiDrawElements, multi_draw_elements)

}  // namespace rc::gl
