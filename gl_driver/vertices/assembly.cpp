#include "gl_driver/vertices/assembly.h"

#include <initializer_list>
#include <span>

namespace rc::gl {

namespace {

// OpenGL 3.3, figure 2.7 and table 2.4: calls visit() with the indices that a geometry shader gets.
template <class Visit>
void for_each_with_adjacency(GLenum mode, std::uint32_t first, std::uint32_t end,
                             const Visit& visit) {
  if (topology_of(mode) == Topology::lines) {
    for (auto i = first; i + 3 < end; i += mode == GL_LINES_ADJACENCY ? 4 : 1)
      visit({i, i + 1, i + 2, i + 3}, false);
  } else if (mode == GL_TRIANGLES_ADJACENCY) {
    for (auto i = first; i + 5 < end; i += 6) visit({i, i + 1, i + 2, i + 3, i + 4, i + 5}, false);
  } else {
    for (auto i = first; i + 5 < end; i += 2) {
      const std::uint32_t before = i == first ? i + 1 : i - 2;
      const std::uint32_t after = i + 7 < end ? i + 6 : i + 5;
      if ((i - first) % 4 == 0) {
        visit({i, before, i + 2, after, i + 4, i + 3}, false);
      } else {
        visit({i + 2, before, i, i + 3, i + 4, after}, true);
      }
    }
  }
}

}  // namespace

Topology topology_of(GLenum mode, Assembly assembly) {
  if (mode == GL_POINTS) return Topology::points;
  if (mode == GL_LINES_ADJACENCY || mode == GL_LINE_STRIP_ADJACENCY) return Topology::lines;
  if (mode >= GL_TRIANGLES) return Topology::triangles;
  return mode != GL_LINES && assembly.keeps_strips ? Topology::line_strip : Topology::lines;
}

void Elements::append(GLenum mode, Assembly assembly, std::uint32_t first, std::uint32_t count,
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
  // It has its first vertex second if it is a fan's, or an odd one of a strip.
  const auto whole_triangle = [&](Index a, Index b, Index c, bool starts_second) {
    if (!assembly.first_provokes) return triangle(a, b, c, 0b111);
    starts_second ? triangle(c, a, b, 0b111) : triangle(b, c, a, 0b111);
  };
  const auto with_adjacency = [&](std::initializer_list<Index> list, bool is_odd) {
    const std::span<const Index> all(list);
    if (assembly.keeps_adjacency) {
      indices.insert(indices.end(), list);
    } else if (all.size() == 4) {
      line(all[1], all[2]);
    } else {
      whole_triangle(all[0], all[2], all[4], is_odd);
    }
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
      if (assembly.keeps_strips) {
        in_order(end);
        if (mode == GL_LINE_LOOP) indices.push_back(first);
      } else {
        for (Index i = first; i + 1 < end; ++i) line(i, i + 1);
        if (mode == GL_LINE_LOOP) line(end - 1, first);
      }
      break;
    case GL_TRIANGLES:
      for (Index i = first; i + 2 < end; i += 3) whole_triangle(i, i + 1, i + 2, false);
      break;
    case GL_TRIANGLE_STRIP:
      for (Index i = first; i + 2 < end; ++i) {
        const Index odd = (i - first) % 2;
        whole_triangle(i + odd, i + 1 - odd, i + 2, odd != 0);
      }
      break;
    case GL_TRIANGLE_FAN:
      for (Index i = first + 1; i + 1 < end; ++i) whole_triangle(first, i, i + 1, true);
      break;
    case GL_QUADS:
      for (Index i = first; i + 3 < end; i += 4) quad(i, i + 1, i + 2, i + 3);
      break;
    case GL_QUAD_STRIP:
      for (Index i = first; i + 3 < end; i += 2) quad(i + 2, i, i + 1, i + 3);
      break;
    case GL_POLYGON:
      for (Index i = first + 1; i + 1 < end; ++i) {
        triangle(i, i + 1, first,
                 0b001 | (i + 2 == end ? 0b010 : 0) | (i == first + 1 ? 0b100 : 0));
      }
      break;
    default: for_each_with_adjacency(mode, first, end, with_adjacency);
  }
}

}  // namespace rc::gl
