// GL's fourteen kinds of primitive (section 2.6.1) as the seam's four.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/primitives.h"
#include "gl_driver/api/versions.h"

namespace rc::gl {

constexpr bool is_primitive_mode(GLenum mode) { return mode <= GL_TRIANGLE_STRIP_ADJACENCY; }

inline bool has_primitive_mode(const Api& api, GLenum mode) {
  if (mode <= GL_TRIANGLE_FAN) return true;
  return mode <= GL_POLYGON ? api.is_compatibility() : is_primitive_mode(mode) && !api.is_es();
}

struct Assembly {
  bool keeps_strips = false;  // of lines, whose stipple runs on. Separate lines can share a draw
  bool first_provokes = false;
  bool keeps_adjacency = false;  // for a geometry shader: four indices to a line, six to a triangle

  bool operator==(const Assembly&) const = default;
};

Topology topology_of(GLenum mode, Assembly assembly = {});

// How many of the seam's primitives one of GL's becomes, for gl_PrimitiveID.
constexpr std::uint32_t triangles_per_id(GLenum mode) {
  return mode == GL_POLYGON ? 1U << 30 : mode == GL_QUADS || mode == GL_QUAD_STRIP ? 2 : 1;
}

// Every triangle ends with its provoking vertex. That of a quad is always its last.
struct Elements {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint8_t> edge_flags;  // as in Primitives

  // Of `count` vertices from `first`. Each vertex's edge flag is the x of `flags`, if there are
  // any.
  void append(GLenum mode, Assembly assembly, std::uint32_t first, std::uint32_t count,
              const Attribute& flags = {});
  void clear() {
    indices.clear();
    edge_flags.clear();
  }
  std::size_t bytes() const { return indices.size() * sizeof(indices[0]) + edge_flags.size(); }
};

}  // namespace rc::gl
