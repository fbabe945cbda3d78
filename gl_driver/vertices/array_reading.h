// From an application's arrays to attributes and indices. Whatever would be read from a mapped
// buffer, from beyond a buffer's end or through a null pointer is GL_INVALID_OPERATION.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl_driver/vertices/arrays.h"
#include "gl_driver/vertices/assembly.h"

namespace rc::gl {

// The elements of the arrays that a draw makes its vertices of.
struct ArraySubset {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::vector<std::uint32_t> chosen;  // counted from `first`; if there are none, all in order

  std::uint32_t vertex_count() const { return chosen.empty() ? count : chosen.size(); }
};

// One attribute of such a subset.
struct Column {
  Attribute view;
  std::optional<Bounds> bounds;  // of positions
  std::vector<float> floats;
  std::vector<glm::u8vec4> colors;
  std::shared_ptr<const void> source;  // where the view is of a buffer's own bytes

  std::size_t bytes() const { return 4 * (floats.size() + colors.size()); }
};

std::shared_ptr<const Column> read_column(const VertexArray& array, int which,
                                          const ArraySubset& subset);

vec4 read_element(const VertexArray& array, std::uint32_t index);

// The arguments of a command that draws from arrays.
struct ArrayDraw {
  GLenum mode;
  GLsizei count;
  GLint first = 0;  // or the base vertex
  std::optional<GLenum> index_type;
  const void* indices = nullptr;
  GLsizei instances = 1;
};

// The elements that a valid draw names, without the restart index.
struct IndexRuns {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> restarts;  // the places before which it stood
};

// Calls visit(first, count) for each run of `total` indices.
template <class Visit>
void for_each_run(const std::vector<std::uint32_t>& restarts, std::size_t total,
                  const Visit& visit) {
  std::uint32_t first = 0;
  for (const std::uint32_t end : restarts) {
    visit(first, end - first);
    first = end;
  }
  visit(first, static_cast<std::uint32_t>(total) - first);
}

IndexRuns read_indices(const ArrayState& state, const ArrayDraw& draw);

// What a draw of arrays is, apart from the values of its attributes.
struct Shape {
  ArraySubset subset;
  Elements elements;

  std::size_t bytes() const { return elements.bytes() + 4 * subset.chosen.size(); }
};

struct ShapeRequest {
  Assembly assembly;
  AttributeSet attributes;
  bool edge_flag;      // which serves if that array is off
  bool keeps_numbers;  // the subset must be a whole range, for gl_VertexID
};

std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ArrayDraw& draw,
                                      const ShapeRequest& request);

}  // namespace rc::gl
