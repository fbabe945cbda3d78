#include "tests/reference/clipping.h"

namespace rc::reference {
namespace {

struct ClipPoint {
  dvec4 clip, error, eye;
  dvec3 weights;
  bool starts_edge;
  bool is_cut;
};

struct HalfSpace {
  dvec4 plane;
  bool is_the_draws;  // and in eye space

  double distance(const ClipPoint& p) const {
    return glm::dot(plane, is_the_draws ? p.eye : p.clip);
  }
};

std::vector<HalfSpace> clip_volume(const Draw& draw, double sides) {
  std::vector<HalfSpace> volume{{{0, 0, 1, draw.depth_range.clips_at_zero ? 0 : 1}},
                                {{0, 0, -1, 1}},
                                {{1, 0, 0, sides}},
                                {{-1, 0, 0, sides}},
                                {{0, 1, 0, sides}},
                                {{0, -1, 0, sides}}};
  for (const vec4& plane : draw.state->clip_planes) volume.push_back({plane, true});
  return volume;
}

std::vector<ClipPoint> part_within(const std::vector<ClipPoint>& points, bool is_polygon,
                                   const HalfSpace& half) {
  std::vector<ClipPoint> kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const ClipPoint &a = points[i], &b = points[(i + 1) % points.size()];
    const double from = half.distance(a), to = half.distance(b);
    if (from >= 0) kept.push_back(a);
    if ((from >= 0) == (to >= 0) || (!is_polygon && i > 0)) continue;
    const double t = from / (from - to);
    kept.push_back({glm::mix(a.clip, b.clip, t), glm::mix(a.error, b.error, t),
                    glm::mix(a.eye, b.eye, t), glm::mix(a.weights, b.weights, t),
                    from >= 0 ? half.is_the_draws : a.starts_edge, true});
  }
  return kept;
}

Corner in_window(const ClipPoint& p, const Rect& viewport, const DepthRange& range) {
  const dvec3 ndc = dvec3(p.clip) / p.clip.w;
  const dvec3 error = (dvec3(p.error) + glm::abs(ndc) * p.error.w) / p.clip.w;
  const dvec2 half_size = dvec2(viewport.size) / 2.0;
  const double z_scale = range.clips_at_zero ? 1 : 0.5;
  return {.position = dvec2(viewport.origin) + (dvec2(ndc) + 1.0) * half_size,
          .depth = std::lerp(range.near, range.far, 1 + (ndc.z - 1) * z_scale),
          .inverse_w = 1 / p.clip.w,
          .weights = p.weights,
          .position_error = std::max(error.x * half_size.x, error.y * half_size.y),
          .depth_error = error.z * z_scale,
          .starts_edge = p.starts_edge,
          .is_cut = p.is_cut};
}

}  // namespace

Corners clip(const Draw& draw, std::span<const Vertex* const> vertices, unsigned edge_flags,
             const Rect& viewport, const Precision& precision) {
  std::vector<ClipPoint> points;
  for (int k = 0; k < std::ssize(vertices); ++k) {
    const Vertex& v = *vertices[k];
    points.push_back({v.clip, v.clip_error, v.eye, glm::dmat3(1)[k], (edge_flags >> k & 1) != 0});
  }
  const bool is_polygon = vertices.size() == 3;
  const bool is_filled =
      is_polygon && draw.state->polygons.mode == std::array{PolygonMode::fill, PolygonMode::fill};
  for (const HalfSpace& half : clip_volume(draw, is_filled ? precision.guard_band : 1)) {
    points = part_within(points, is_polygon, half);
  }
  Corners corners;
  for (const ClipPoint& p : points) {
    Corner& corner = corners.emplace_back(in_window(p, viewport, draw.depth_range));
    corner.position_error += precision.arithmetic * std::max(viewport.size.x, viewport.size.y) / 2;
    corner.depth_error += precision.arithmetic / 2;
  }
  return corners;
}

double snap(Corners& corners, const Precision& precision) {
  const auto on_grid = [&](dvec2 p) { return glm::round(p / precision.subpixel); };
  bool is_certain = precision.interpolates_snapped;
  double error = 0;
  for (const Corner& c : corners) {
    is_certain = is_certain && !c.is_cut &&
                 on_grid(c.position - c.position_error) == on_grid(c.position + c.position_error);
    error = std::max(error, c.position_error);
  }
  if (!is_certain) return precision.subpixel / 2 + error;
  for (Corner& c : corners) c.position = on_grid(c.position) * precision.subpixel;
  return 0;
}

}  // namespace rc::reference
