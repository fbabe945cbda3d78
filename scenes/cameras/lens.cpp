#include "scenes/cameras/lens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "base/limits.h"
#include "frame/mesh.h"

namespace rc {
namespace {

using glm::dvec2;

// Where the lens bends nothing, this puts a sample of the G-buffer on each pixel's centre.
constexpr double gbuffer_shift = 0.5 / Lens::sample_grid;

struct DistortedPoint {
  dvec2 point;
  glm::dmat2 jacobian;
};

DistortedPoint distort(const Distortion& terms, dvec2 point) {
  const auto& [k1, k2, p1, p2, k3] = terms;
  const double x = point.x;
  const double y = point.y;
  const double r2 = x * x + y * y;
  const double radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  const double slope = 2 * (k1 + r2 * (2 * k2 + r2 * 3 * k3));  // of `radial` along x, over x
  const double mixed = slope * x * y + 2 * (p1 * x + p2 * y);
  return {{x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
           y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y)},
          {radial + slope * x * x + 2 * p1 * y + 6 * p2 * x, mixed, mixed,
           radial + slope * y * y + 2 * p2 * x + 6 * p1 * y}};
}

// Within half a sample of `nearest`. Over a plane 1/depth is linear, so that is interpolated, but
// only toward a neighbour that carries on the slope from the other side.
float depth_near(const float* nearest, std::ptrdiff_t row, dvec2 offset) {
  if (!(*nearest > 0)) return *nearest;
  const double own = 1.0 / *nearest;
  const auto change_along = [&](std::ptrdiff_t step, double distance) {
    if (distance < 0) step = -step;
    if (!(nearest[step] > 0 && nearest[-step] > 0)) return 0.0;
    const double ahead = 1.0 / nearest[step] - own;
    const double behind = own - 1.0 / nearest[-step];
    const bool is_smooth = ahead * behind > 0 && std::abs(ahead) < 2 * std::abs(behind);
    return is_smooth ? ahead * std::abs(distance) : 0.0;
  };
  return static_cast<float>(1 / (own + change_along(1, offset.x) + change_along(row, offset.y)));
}

}  // namespace

// Newton's method, from the centre and in short steps, so that it cannot leap over a fold.
dvec2 undistort(const Distortion& distortion, dvec2 distorted) {
  if (distortion == Distortion()) return distorted;
  dvec2 point(0);
  for (int i = 0; i < 100; ++i) {
    const DistortedPoint now = distort(distortion, point);
    if (!(glm::determinant(now.jacobian) > 0)) break;
    const dvec2 step = glm::inverse(now.jacobian) * (distorted - now.point);
    const double length = glm::length(step);
    if (length < 1e-9) return point + step;
    point += step * std::min(1.0, 0.1 * (1 + glm::length(point)) / length);
  }
  throw InputError(
      "the distortion folds back inside the picture, so some pixels have no ray; check that its "
      "terms belong to this focal length and size");
}

Lens::Lens(const Distortion& distortion, const dvec4& intrinsics, ivec2 size)
    : distortion_(distortion), intrinsics_(intrinsics), size_(size) {
  const dvec2 focal(intrinsics);
  const dvec2 centre(intrinsics.z, intrinsics.w);
  // Straight lines across a cell stray by its side squared over the focal length: in cells of this
  // size, by under a tenth of a pixel at the corners of a strong distortion.
  const double side = std::max(1.0, std::sqrt(std::min(focal.x, focal.y)) / 4);
  cells_ = glm::min(ivec2(glm::ceil(dvec2(size) / side)), 1024);
  sources_.reserve(static_cast<std::size_t>(cells_.x + 1) * (cells_.y + 1));
  dvec2 lower(HUGE_VAL);
  dvec2 upper(-HUGE_VAL);
  for (int y = 0; y <= cells_.y; ++y) {
    for (int x = 0; x <= cells_.x; ++x) {
      const dvec2 corner = dvec2(x, y) * dvec2(size) / dvec2(cells_);
      sources_.push_back(undistort(distortion, (corner - centre) / focal));
      lower = glm::min(lower, sources_.back());
      upper = glm::max(upper, sources_.back());
    }
  }
  // Moved by whole pixels, the middle of the picture stays sharp. The rim is for the filters.
  const dvec2 origin = glm::floor(lower * focal + centre) - 1.0;
  const dvec2 extent = glm::ceil(upper * focal + centre) + 1.0 - origin;
  if (!(std::max(extent.x, extent.y) * sample_grid <= limits::texture_side)) {
    throw InputError(fmt::format(
        "without its distortion the picture is {}x{}, and the limit is {} a side; use a smaller "
        "size",
        extent.x, extent.y, limits::texture_side / sample_grid));
  }
  pinhole_size_ = extent;
  pinhole_intrinsics_ = dvec4(focal, centre - origin);
}

dvec2 Lens::in_pinhole_pixels(dvec2 undistorted) const {
  const dvec4& pinhole = pinhole_intrinsics_;
  return undistorted * dvec2(pinhole) + dvec2(pinhole.z, pinhole.w);
}

dvec4 Lens::gbuffer_intrinsics() const {
  return pinhole_intrinsics_ + dvec4(0, 0, gbuffer_shift, gbuffer_shift);
}

// The cells give a guess, which one step of Newton's method makes good.
dvec2 Lens::source_of(ivec2 pixel) const {
  const dvec2 place = (dvec2(pixel) + 0.5) * dvec2(cells_) / dvec2(size_);
  const ivec2 cell(place);
  const dvec2 within = place - dvec2(cell);
  const dvec2* top = &sources_[cell.y * (cells_.x + 1) + cell.x];
  const dvec2* bottom = top + cells_.x + 1;
  const dvec2 guess = glm::mix(glm::mix(top[0], top[1], within.x),
                               glm::mix(bottom[0], bottom[1], within.x), within.y);
  const dvec2 wanted =
      (dvec2(pixel) + 0.5 - dvec2(intrinsics_.z, intrinsics_.w)) / dvec2(intrinsics_);
  const DistortedPoint got = distort(distortion_, guess);
  const dvec2 source = in_pinhole_pixels(guess + glm::inverse(got.jacobian) * (wanted - got.point));
  const bool is_inside = source == glm::clamp(source, dvec2(1), dvec2(pinhole_size_ - 1));
  return is_inside ? source : in_pinhole_pixels(guess);
}

Draw Lens::draw(TexelsHandle pinhole_picture) const {
  if (std::max(pinhole_picture->size.x, pinhole_picture->size.y) > limits::texture_side) {
    throw InputError(fmt::format(
        "without its distortion the picture has {}x{} samples, and the limit is {} a side; use "
        "fewer samples",
        pinhole_picture->size.x, pinhole_picture->size.y, limits::texture_side));
  }
  MeshData grid;
  const std::uint32_t row = cells_.x + 1;
  for (std::uint32_t i = 0; i < sources_.size(); ++i) {
    const ivec2 corner(i % row, i / row);
    const dvec2 place = dvec2(corner) / dvec2(cells_);
    const dvec2 source = in_pinhole_pixels(sources_[i]) / dvec2(pinhole_size_);
    grid.positions.emplace_back(2 * place.x - 1, 1 - 2 * place.y, 0);
    grid.uvs.emplace_back(source.x, 1 - source.y);
    if (corner.x < cells_.x && corner.y < cells_.y)
      grid.indices.insert(grid.indices.end(), {i, i + row, i + 1, i + 1, i + row, i + row + 1});
  }
  const Texture texture{.texels = std::move(pinhole_picture),
                        .sampler = {.min_filter = MinFilter::linear,
                                    .wrap = {Wrap::clamp_to_edge, Wrap::clamp_to_edge}}};
  DrawState state{FixedFunction{.units = {{std::make_shared<const Texture>(texture)}}}};
  state.ops.depth = {CompareFunc::always, false};
  return {.label = "lens", .primitives = primitives_of(std::move(grid)), .state = std::move(state)};
}

void Lens::bend_gbuffer(Framebuffer& framebuffer) const {
  const std::ptrdiff_t row = pinhole_size_.x * sample_grid;
  Framebuffer bent;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      const dvec2 place = (source_of({x, y}) + gbuffer_shift) * double{sample_grid};
      const ivec2 sample(place);
      const std::ptrdiff_t i = sample.y * row + sample.x;
      if (!framebuffer.depth.empty())
        bent.depth.push_back(depth_near(&framebuffer.depth[i], row, place - dvec2(sample) - 0.5));
      if (!framebuffer.normals.empty()) bent.normals.push_back(framebuffer.normals[i]);
      if (!framebuffer.ids.empty()) bent.ids.push_back(framebuffer.ids[i]);
    }
  }
  // Copied, since the next frame needs the room again.
  framebuffer.depth = bent.depth;
  framebuffer.normals = bent.normals;
  framebuffer.ids = bent.ids;
  framebuffer.occupancy = {};
}

}  // namespace rc
