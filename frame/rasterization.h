// How primitives become fragments (OpenGL 1.5, sections 3.2 to 3.5). Sizes are in a pass's pixels.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/enum.h"
#include "base/limits.h"
#include "base/math.h"

namespace rc {

RC_ENUM(Cull, none, back, front)
RC_ENUM(FrontFace, ccw, cw)
RC_ENUM(PolygonMode, fill, line, point)

struct PolygonOffset {
  float factor = 0;
  float units = 0;
  bool operator==(const PolygonOffset&) const = default;
};

// Rows from the bottom of the pass, each with its leftmost pixel in the lowest bit.
using PolygonStipple = std::array<std::uint32_t, 32>;

struct PolygonRasterization {
  Cull cull = Cull::none;
  FrontFace front_face = FrontFace::ccw;
  PolygonOffset offset;
  std::array<PolygonMode, 2> mode{};              // of front and back faces
  std::array<bool, 3> offsets{true, true, true};  // whether each PolygonMode takes the offset
  std::shared_ptr<const PolygonStipple> stipple;
  bool operator==(const PolygonRasterization&) const = default;
};

struct LineStipple {
  int factor = 1;  // 1 to 256
  std::uint16_t pattern = 0xFFFF;
  bool operator==(const LineStipple&) const = default;
};

struct LineRasterization {
  float width = 1;  // up to limits::line_width
  std::optional<LineStipple> stipple;
  bool smooth = false;  // alpha is multiplied by coverage; not with multisampling
  bool operator==(const LineRasterization&) const = default;
};

struct PointRasterization {
  float size = 1;
  vec3 attenuation{1, 0, 0};  // size / sqrt(a + b d + c d^2), at a distance d from the eye
  float min_size = 0;
  float max_size = limits::point_size;
  bool smooth = false;  // round, and as for lines
  bool sprite = false;  // a square of exactly its size, which is not rounded to whole pixels
  bool sprite_t_rises = false;  // t runs up a sprite, not down
  bool operator==(const PointRasterization&) const = default;
};

}  // namespace rc
