// A lens with distortion. Rasterizers keep lines straight, so a pinhole camera draws all that the
// lens sees, and that picture is then bent.
#pragma once

#include <vector>

#include "frame/backend.h"

namespace rc {

// OpenCV's model, in which x runs right and y down, in focal lengths from the principal point.
struct Distortion {
  double k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0;

  bool operator==(const Distortion&) const = default;
};

// The point that the distortion takes to `distorted`. Throws an InputError, for the caller to
// place, if there is none.
glm::dvec2 undistort(const Distortion& distortion, glm::dvec2 distorted);

class Lens {
 public:
  // The pinhole's picture has at least this many samples along a side of each pixel, and its
  // G-buffer has just as many.
  static constexpr int sample_grid = 2;

  // Throws as undistort() does.
  Lens(const Distortion& distortion, const dvec4& intrinsics, ivec2 size);

  // It has the lens's focal lengths.
  ivec2 pinhole_size() const { return pinhole_size_; }
  const dvec4& pinhole_intrinsics() const { return pinhole_intrinsics_; }
  dvec4 gbuffer_intrinsics() const;

  // Where a pixel's centre lies in the pinhole's picture.
  glm::dvec2 source_of(ivec2 pixel) const;

  // Fills a pass with the bent picture.
  Draw draw(TexelsHandle pinhole_picture) const;

  // Puts the lens's depths, normals and ids in place of the pinhole's.
  void bend_gbuffer(Framebuffer& framebuffer) const;

 private:
  glm::dvec2 in_pinhole_pixels(glm::dvec2 undistorted) const;

  Distortion distortion_;
  dvec4 intrinsics_;
  ivec2 size_;
  ivec2 cells_;
  std::vector<glm::dvec2> sources_;  // undistorted corners of the cells, in reading order
  ivec2 pinhole_size_;
  dvec4 pinhole_intrinsics_;
};

}  // namespace rc
