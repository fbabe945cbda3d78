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

std::shared_ptr<const Column> read_column(const ArrayState& state, int which,
                                          const ArraySubset& subset);

vec4 read_element(const ArrayState& state, int which, std::uint32_t index);

// The last three arguments of glDrawElements, which are valid.
struct IndexArray {
  GLsizei count;
  GLenum type;
  const void* pointer;
};

std::vector<std::uint32_t> read_indices(const ArrayState& state, const IndexArray& indices);

// What a draw of arrays is, apart from the values of its attributes.
struct Shape {
  ArraySubset subset;
  Elements elements;

  std::size_t bytes() const { return elements.bytes() + 4 * subset.chosen.size(); }
};

// `edge_flag` serves if that array is off.
struct ShapeRequest {
  GLenum mode;
  Strips strips;
  bool edge_flag;
};

std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ShapeRequest& request,
                                      std::uint32_t first, std::uint32_t count);
std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ShapeRequest& request,
                                      const IndexArray& indices);

}  // namespace rc::gl
