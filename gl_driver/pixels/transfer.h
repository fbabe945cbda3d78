// The pixel transfer operations (OpenGL 1.5, section 3.6.5). Depths are clamped, and indices
// masked.
#pragma once

#include <cstdint>
#include <span>

#include "gl_driver/api/values.h"
#include "gl_driver/pixels/pixel_state.h"
#include "images/image.h"

namespace rc::gl {

class Transfer {
 public:
  // Changes nothing.
  Transfer() = default;
  explicit Transfer(const PixelState& state, bool clamps = false)
      : modes_(state.transfer), maps_(&state.maps), clamps_colors_(clamps) {}

  bool clamps_colors() const { return clamps_colors_; }
  bool changes_colors() const {
    return modes_.map_color || modes_.scale != vec4(1) || modes_.bias != vec4(0);
  }
  bool changes_depths() const { return modes_.depth_scale != 1 || modes_.depth_bias != 0; }

  vec4 color(vec4 value) const;  // not for integers
  vec4 color_of_index(std::int64_t index) const;
  std::int64_t stencil(std::int64_t index) const;
  double depth(double value) const {
    return saturate(value * modes_.depth_scale + modes_.depth_bias);
  }

  // For pixels that are copied.
  void apply(std::span<Rgba8> colors) const;
  void apply(std::span<dvec4> colors) const;
  void apply(std::span<double> depths) const;
  void apply(std::span<std::uint8_t> stencils) const;

 private:
  std::int64_t shifted(std::int64_t index) const;
  float look_up(GLenum map, std::int64_t index) const;

  PixelTransfer modes_;
  const PixelMaps* maps_ = nullptr;
  bool clamps_colors_ = false;
};

// Rounds toward zero, and takes any value.
inline std::int64_t to_index(double value) {
  return value > -0x1p32 && value < 0x1p32 ? static_cast<std::int64_t>(value) : 0;
}

}  // namespace rc::gl
