#include "gl_driver/vertices/assembly.h"

namespace rc::gl {

Topology topology_of(GLenum mode, Strips strips) {
  if (mode == GL_POINTS) return Topology::points;
  if (mode >= GL_TRIANGLES) return Topology::triangles;
  return mode != GL_LINES && strips == Strips::keep ? Topology::line_strip : Topology::lines;
}

void Elements::append(GLenum mode, Strips strips, std::uint32_t first, std::uint32_t count,
                      const Attribute& flags) {
  using Index = std::uint32_t;
  const Index end = first + count;
  const bool has_flags = flags && (mode == GL_TRIANGLES || mode == GL_QUADS || mode == GL_POLYGON);
  const auto in_order = [&](Index until) {
    for (Index i = first; i < until; ++i) indices.push_back(i);
  };
  const auto line = [&](Index a, Index b) {
    indices.push_back(a);
    indices.push_back(b);
  };
  const auto triangle = [&](Index a, Index b, Index c, unsigned edges) {
    line(a, b);
    indices.push_back(c);
    if (has_flags) {
      const auto flag = [&](Index i) { return *flags.at(i) != 0; };
      edges &= unsigned{flag(a)} | unsigned{flag(b)} << 1 | unsigned{flag(c)} << 2;
    }
    edge_flags.push_back(static_cast<std::uint8_t>(edges));
  };
  const auto quad = [&](Index a, Index b, Index c, Index d) {
    triangle(a, b, d, 0b101);
    triangle(b, c, d, 0b011);
  };

  switch (mode) {
    case GL_POINTS: in_order(end); break;
    case GL_LINES: in_order(end - count % 2); break;
    case GL_LINE_STRIP:
    case GL_LINE_LOOP:
      if (count < 2) break;
      if (strips == Strips::keep) {
        in_order(end);
        if (mode == GL_LINE_LOOP) indices.push_back(first);
      } else {
        for (Index i = first; i + 1 < end; ++i) line(i, i + 1);
        if (mode == GL_LINE_LOOP) line(end - 1, first);
      }
      break;
    case GL_TRIANGLES:
      for (Index i = first; i + 2 < end; i += 3) triangle(i, i + 1, i + 2, 0b111);
      break;
    case GL_TRIANGLE_STRIP:
      for (Index i = first; i + 2 < end; ++i) {
        const Index odd = (i - first) % 2;
        triangle(i + odd, i + 1 - odd, i + 2, 0b111);
      }
      break;
    case GL_TRIANGLE_FAN:
      for (Index i = first + 1; i + 1 < end; ++i) triangle(first, i, i + 1, 0b111);
      break;
    case GL_QUADS:
      for (Index i = first; i + 3 < end; i += 4) quad(i, i + 1, i + 2, i + 3);
      break;
    case GL_QUAD_STRIP:
      for (Index i = first; i + 3 < end; i += 2) quad(i + 2, i, i + 1, i + 3);
      break;
    default:
      for (Index i = first + 1; i + 1 < end; ++i) {
        triangle(i, i + 1, first,
                 0b001 | (i + 2 == end ? 0b010 : 0) | (i == first + 1 ? 0b100 : 0));
      }
  }
}

}  // namespace rc::gl
