#pragma once

#include "raster/explain/pixel_history.h"
#include "raster/tile.h"

namespace rc::raster {

// Watches one sample while its tile is drawn by recording programs, a fragment at a time.
class Probe {
 public:
  // `position` is in the pass, and `draws_before` are those of earlier passes.
  Probe(ivec2 position, int samples, std::size_t draws_before, SampleHistory& history);

  ivec2 tile() const { return tile_; }
  std::size_t block() const { return pixel_ / block_pixels; }
  int lane() const { return pixel_ % block_pixels; }
  unsigned mask() const { return 1U << lane(); }
  int sample() const { return history_.multisample; }
  FragmentRecord& fragment() { return fragment_; }  // the one under way

  // The kernels call these in this order, `record` any number of times.
  void begin_fragment(const Tile& tile, const Run& run, const Primitive& primitive);
  void record(const Note& note, const Register& vector, const Register& value, const Register& lod);
  void record_alpha_test(int alpha, int ref, bool passed);
  void record_depth_stencil(float depth, bool stencil_passed, bool passed);
  void end_fragment(const Tile& tile);

 private:
  int word() const { return first_sample_of(pixel_, samples_) + sample() * block_pixels; }
  vec3 floats(const Register& value) const;
  vec4 color(const Register& value) const;
  void record_lookup(const Note& note, const Register& coordinates, const Register& texel,
                     const Register& lod);

  ivec2 tile_;
  int pixel_;
  int samples_;
  std::size_t draws_before_;
  SampleHistory& history_;
  Run run_{};
  FragmentRecord fragment_;
  std::size_t units_done_ = 0;
  float stored_depth_ = 0;
};

}  // namespace rc::raster
