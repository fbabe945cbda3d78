// The stencil and depth tests of one block (OpenGL 1.5, sections 4.1.5 and 4.1.6).
#pragma once

#include <algorithm>
#include <bit>

#include "raster/simd/comparison.h"
#include "raster/simd/tiles/depth_stencil.h"

RC_SIMD_BEGIN

// A primitive's depth, straight from pixel coordinates and so the same in every pass.
struct DepthPlane {
  Float anchor_x, anchor_y, depth, slope_x, slope_y;

  RC_INLINE explicit DepthPlane(const PrimitiveSetup& setup)
      : anchor_x(setup.anchor.x),
        anchor_y(setup.anchor.y),
        depth(setup.depth),
        slope_x(setup.depth_slope.x),
        slope_y(setup.depth_slope.y) {}

  // At the centres of the vector that starts at pixel `i` of a block.
  RC_INLINE Float at(Block block, int i) const { return at(block.column(), block.row(), i); }
  RC_INLINE Float at(std::size_t column, std::size_t row, int i) const {
    const Float dx = load(&pixel_x[column][i % 8]) - anchor_x;  // x repeats after 8
    const Float dy = load(&pixel_y[row][i]) - anchor_y;
    return depth + (slope_x * dx + slope_y * dy);
  }
};

// A block's own depths, which are the same for all its samples.
struct GivenDepths {
  std::array<float, block_pixels> depths{};
  Float slope_x, slope_y;

  // Those of the batch's `piece`th block or quad.
  RC_INLINE GivenDepths(const Plane& all, std::size_t piece, Block block, bool is_whole)
      : slope_x(0.0F), slope_y(0.0F) {
    const std::size_t count = is_whole ? block_pixels : 4;
    std::copy_n(&all.values[piece * count], count, &depths[is_whole ? 0 : block.quad_offset()]);
  }

  RC_INLINE Float at(Block /*block*/, int i) const { return load(&depths[i]) * float{max_depth}; }
};

// From a pixel's centre to what its samples store.
template <int samples>
class SampleDepths {
 public:
  RC_INLINE explicit SampleDepths(const TestTarget& target)
      : is_float_(mask_of(target.pass.has_float_depth ? ~0U : 0)),
        spread_(target.draw.state->is_multisampled ? 1.0F / (1 << sample_step_bits) : 0),
        spread_y_(target.pass.sample_y == sample_y ? spread_ : -spread_),
        least_(target.draw.viewport.depth_bounds.x),
        most_(target.draw.viewport.depth_bounds.y) {}

  template <class Depths>
  RC_INLINE Float of(const Depths& plane, Float at_centre, int sample) const {
    const Float depth = unrounded(plane, at_centre, sample);
    return select(is_float_, depth, floor(depth));
  }

  template <class Depths>
  RC_INLINE Float unrounded(const Depths& plane, Float at_centre, int sample) const {
    if (samples > 1) {
      at_centre = at_centre + (plane.slope_x * (spread_ * sample_x[sample]) +
                               plane.slope_y * (spread_y_ * sample_y[sample]));
    }
    return clamp(at_centre, least_, most_);
  }

 private:
  const Mask is_float_;
  const float spread_, spread_y_;
  const Float least_, most_;
};

// Every stencil operation is clamp(((stored & kept) ^ flipped) + step, lowest, highest), so none
// needs a branch. The write mask then wraps -1 and 256.
struct StencilUpdate {
  int kept = 255, flipped = 0, step = 0, lowest = -1, highest = 256;
  bool changes;

  StencilUpdate(StencilOp op, const StencilTest& test)
      : changes(op != StencilOp::keep && test.write_mask != 0) {
    using enum StencilOp;
    if (op == zero || op == replace) kept = 0;
    if (op == replace || op == invert) flipped = op == replace ? test.ref : 255;
    if (op == incr || op == incr_wrap) step = 1;
    if (op == decr || op == decr_wrap) step = -1;
    if (op == incr || op == decr) lowest = 0, highest = 255;
  }

  RC_INLINE Int where(Mask chosen, Int stored, Int otherwise) const {
    if (!changes) return otherwise;
    return select(chosen, min(max(((stored & kept) ^ flipped) + step, lowest), highest), otherwise);
  }
};

// Holds everything by value, so that it stays in registers while the tile is written. Of a quad,
// it tests only the vector that has it.
template <int samples, bool has_stencil, bool is_quad = false>
class Tester {
 public:
  RC_INLINE Tester(const Tests& tests, const TestTarget& target, std::uint32_t* depths)
      : stencil_test_(tests.stencil.value_or(StencilTest{})),
        stencil_comparison_(stencil_test_.func),
        fail_(stencil_test_.fail, stencil_test_),
        zfail_(stencil_test_.zfail, stencil_test_),
        zpass_(stencil_test_.zpass, stencil_test_),
        comparison_(tests.depth.func),
        writes_depth_(tests.depth.write),
        sample_depths_(target),
        clear_depth_(static_cast<std::int32_t>(target.pass.depth.clear_value[0])),
        depths_(depths),
        stencils_(target.tile.stencil),
        sample_masks_(target.tile.queue.sample_masks.data()) {}

  // Returns those of the covered samples that pass.
  template <class Depths>
  RC_INLINE SampleMasks passing(const Depths& plane, Block block, SampleMasks covered) {
    constexpr int vectors = is_quad ? 1 : block_pixels / lanes;
    const int first = is_quad ? std::countr_zero(block.mask() | 0x8000) & -lanes : 0;
    Float at_centres[vectors];
    for (int v = 0; v < vectors; ++v) at_centres[v] = plane.at(block, first + v * lanes);
    SampleMasks passed = 0;
    for (int v = 0; v < vectors; ++v) {
      for (int s = 0; s < samples; ++s) {
        const int place = s * block_pixels + first + v * lanes;
        const Mask mask =
            test_vector(sample_depths_.of(plane, at_centres[v], s), mask_of(covered >> place),
                        block.first_pixel() * samples + place, v == 0 && s == 0);
        passed |= SampleMasks{bits_of(mask)} << place;
      }
    }
    return passed;
  }

  // Returns the block less its fragments that fail, and takes them out of any sample masks.
  template <bool has_sample_masks = (samples > 1), class Depths>
  RC_INLINE Block test(const Depths& plane, Block block) {
    if (!has_sample_masks) return block.with_mask(passing(plane, block, block.mask()));
    const SampleMasks own = for_all_samples(block.mask());
    SampleMasks& masks = sample_masks_[block.sample_masks()];
    const SampleMasks passed = passing(plane, block, own & masks);
    masks &= ~own | passed;  // other quads may share the masks
    return block.with_mask(mask_of_any_sample(passed));
  }

  Mask overdraw = mask_of(0);
  Mask would_change = mask_of(0);

 private:
  RC_INLINE Mask test_vector(Float depth, Mask covered, std::size_t word, bool looks_for_overdraw) {
    const StencilTest& test = stencil_test_;
    const Int stencil = has_stencil ? load<Int>(stencils_ + word) : Int(0);
    Mask reaches_depth_test = covered;
    if (has_stencil) {
      reaches_depth_test =
          covered & stencil_comparison_.passes(test.ref & test.mask, stencil & test.mask);
    }
    const Float stored = load(depths_ + word);
    const Mask passed = reaches_depth_test & comparison_.passes(as<Int>(depth), as<Int>(stored));
    if (writes_depth_) {
      store(select(passed, depth, stored), depths_ + word);
    } else if (!has_stencil) {
      would_change = would_change | and_not(passed, as<Int>(depth) == as<Int>(stored));
    }
    if (has_stencil && (fail_.changes || zfail_.changes || zpass_.changes)) {
      Int result = fail_.where(and_not(covered, reaches_depth_test), stencil, stencil);
      result = zfail_.where(and_not(reaches_depth_test, passed), stencil, result);
      result = zpass_.where(passed, stencil, result);
      store(select_bits(test.write_mask, result, stencil), stencils_ + word);
    }
    if (looks_for_overdraw) overdraw = overdraw | and_not(passed, as<Int>(stored) == clear_depth_);
    return passed;
  }

  const StencilTest stencil_test_;
  const Comparison stencil_comparison_;
  const StencilUpdate fail_, zfail_, zpass_;
  const Comparison comparison_;
  const bool writes_depth_;
  const SampleDepths<samples> sample_depths_;
  const Int clear_depth_;
  std::uint32_t* const depths_;
  std::uint32_t* const stencils_;
  SampleMasks* const sample_masks_;
};

RC_SIMD_END
