#pragma once

#include "raster/explain/pixel_history.h"
#include "raster/tile.h"

namespace rc::raster {

// Watches one sample while its tile is drawn by recording programs, a fragment at a time.
class Probe {
 public:
  // `position` is in the tile.
  Probe(ivec2 position, SampleHistory& history);

  std::size_t block() const { return pixel_ / block_pixels; }
  std::uint16_t mask() const { return 1 << pixel_ % block_pixels; }

  // The kernels call these in this order, `record` any number of times.
  void begin_fragment(const Tile& tile, std::size_t draw, const DrawPlan& plan,
                      const Triangle& triangle);
  void record(Note note, const Register& value);
  void record_alpha_test(int alpha, int ref, std::uint16_t passed);
  void record_depth_stencil(float depth, std::uint16_t stencil_passed, std::uint16_t passed);
  void end_fragment(const Tile& tile);

  int lane() const { return pixel_ % block_pixels; }

 private:
  FragmentRecord& fragment() { return history_.fragments.back(); }
  vec3 floats(const Register& value) const;
  vec4 color(const Register& value) const;
  void begin_lookup(const Register& coordinates);

  int pixel_;
  SampleHistory& history_;
  const Draw* draw_ = nullptr;
  const Texture* texture_ = nullptr;
  std::size_t units_done_ = 0;
  float stored_depth_ = 0;
};

}  // namespace rc::raster
