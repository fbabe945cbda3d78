#include "tests/reference/assembly.h"

namespace rc::reference {
namespace {

struct Assembler {
  const Rasterization& how;
  std::vector<Primitive> all;

  void add(Primitive primitive, Shapes shapes, Interval offset = 0) {
    for (auto& shape : shapes) {
      shape->offset = shape->offset + offset;
      primitive.shape = std::move(shape);
      all.push_back(primitive);
    }
  }

  Shapes point_at(const Corner& corner, const Primitive& of) const {
    const auto& [a, b, c] = of.vertices;
    const dvec3 sizes(a->point_size, b->point_size, c->point_size);
    return rasterize_point(corner, glm::dot(corner.weights, sizes), how);
  }

  // Section 3.5.4.
  void add_face(Primitive face, const Corners& corners) {
    const PolygonMode mode = how.state.polygons.mode[face.is_back];
    if (mode == PolygonMode::fill) return add(face, rasterize_polygon(corners, how));
    const bool is_offset = how.state.polygons.offsets[static_cast<int>(mode)];
    const Interval offset = is_offset ? offset_of_outline(corners, how) : 0;
    Interval counter;
    for (const Corner& corner : corners) {
      const Corner& next = corners[++face.part % corners.size()];
      if (!corner.starts_edge) continue;
      add(face,
          mode == PolygonMode::line ? rasterize_line(corner, next, counter, how)
                                    : point_at(corner, face),
          offset);
    }
  }

  void add_polygon(Primitive polygon, const Corners& corners) {
    const Truth is_front = is_front_facing(corners, how);
    const Cull cull = how.state.polygons.cull;
    polygon.exists = is_front == Truth::maybe ? Truth::maybe : Truth::yes;
    if (is_front != Truth::no && cull != Cull::front) add_face(polygon, corners);
    polygon.is_back = true;
    if (is_front != Truth::yes && cull != Cull::back) add_face(polygon, corners);
  }
};

}  // namespace

std::vector<Primitive> assemble(const Draw& draw, const std::vector<Vertex>& vertices,
                                const Rect& viewport, const Rasterization& how) {
  const Primitives& input = *draw.primitives;
  const std::size_t size = vertices_per_primitive(input.topology);
  const bool is_strip = input.topology == Topology::line_strip;
  Assembler assembler{how};
  Interval counter;
  for (int number = 0; number < static_cast<int>(input.count()); ++number) {
    Primitive primitive{&draw, number};
    for (std::size_t k = 0; k < 3; ++k) {
      const std::size_t element = number * (is_strip ? 1 : size) + std::min(k, size - 1);
      primitive.vertices[k] = &vertices[input.vertex_of(element)];
    }
    const unsigned edge_flags = input.edge_flags.empty() ? 0b111 : input.edge_flags[number];
    const Corners corners =
        clip(draw, std::span(primitive.vertices).first(size), edge_flags, viewport, how.precision);
    if (corners.empty()) continue;
    if (!is_strip) counter = 0;
    if (size == 1) assembler.add(primitive, assembler.point_at(corners[0], primitive));
    if (size == 2) assembler.add(primitive, rasterize_line(corners[0], corners[1], counter, how));
    if (size == 3) assembler.add_polygon(primitive, corners);
  }
  return std::move(assembler.all);
}

}  // namespace rc::reference
