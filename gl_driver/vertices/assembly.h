// GL's ten kinds of primitive (section 2.6.1) as the seam's four.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/primitives.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

constexpr bool is_primitive_mode(GLenum mode) { return mode <= GL_POLYGON; }

// A strip of lines has to stay one for its stipple to run on. Separate lines can share a draw.
enum class Strips : bool { split, keep };

Topology topology_of(GLenum mode, Strips strips);

// Every primitive ends with the vertex that flat shading takes its colour from.
struct Elements {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint8_t> edge_flags;  // as in Primitives

  // Of `count` vertices from `first`. Each vertex's edge flag is the x of `flags`, if there are
  // any.
  void append(GLenum mode, Strips strips, std::uint32_t first, std::uint32_t count,
              const Attribute& flags = {});
  void clear() {
    indices.clear();
    edge_flags.clear();
  }
  std::size_t bytes() const { return indices.size() * sizeof(indices[0]) + edge_flags.size(); }
};

}  // namespace rc::gl
