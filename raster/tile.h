// A thread's working memory while it draws a tile.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "raster/block.h"
#include "raster/geometry.h"
#include "raster/plan/pass_plan.h"
#include "raster/registers.h"
#include "raster/shader_memory.h"

namespace rc::raster {

// A primitive's plane equations in (dx, dy), a pixel's distance from the anchor. The weights of
// vertices 1 and 2 are each one's linear function divided by 1 + that of `divisor`. On a point they
// are a sprite's s and t.
struct alignas(64) PrimitiveSetup {
  vec2 anchor;  // vertex 0, in pixels from the tile's corner
  vec2 divisor;
  vec2 weight1;
  vec2 weight2;
  float depth;
  vec2 depth_slope;
  float centre_depth;  // in place of `depth`, for a pass's centres
  Primitive primitive;
};

// Consecutive blocks of one draw: all of one large primitive, or of any number of small ones.
struct Run {
  const DrawPlan* draw;
  const FacePlan* face;
  Block* begin;
  Block* end;
  bool is_one_primitive;
  bool needs_late_tests;
};

// Fragments that passed the early tests wait here, so that those covered later are never shaded.
struct Queue {
  std::array<PrimitiveSetup, Block::most_setups> setups;
  std::array<Block, 32 * tile_blocks> blocks;
  std::array<Run, Block::most_setups> runs;  // a run has at least one setup
  std::array<SampleMasks, Block::most_sample_masks> sample_masks;
  std::array<std::uint32_t, Block::most_sample_masks> centre_masks;  // in the same places
  std::size_t setup_count = 0;
  std::size_t sample_mask_count = 0;
  int run_count = 0;
  bool has_hidden_fragments = false;  // or at least is likely to
  bool has_late_tests = false;        // which may change depths and stencils

  Block* end() { return run_count > 0 ? runs[run_count - 1].end : blocks.data(); }

  SampleMasks samples_of(Block block, bool has_sample_masks) const {
    return has_sample_masks ? for_all_samples(block.mask()) & sample_masks[block.sample_masks()]
                            : block.mask();
  }
  unsigned centres_of(Block block) const {
    return block.mask() & centre_masks[block.sample_masks()];
  }

  // Takes in blocks that were written at end().
  void add(const Run& run) {
    if (run.begin == run.end) return;
    has_late_tests |= run.needs_late_tests;
    Run& last = runs[std::max(run_count - 1, 0)];
    if (run_count > 0 && last.draw == run.draw && last.face == run.face && !last.is_one_primitive &&
        !run.is_one_primitive) {
      last.end = run.end;
      last.needs_late_tests |= run.needs_late_tests;
    } else {
      runs[run_count++] = run;
    }
  }

  void clear_blocks() {
    run_count = 0;
    has_hidden_fragments = has_late_tests = false;
  }
};

template <int per_pixel>
struct alignas(64) TileWords {
  std::array<std::uint32_t, per_pixel * tile_pixels> words;
};

// A block's G-buffer lies among its words as if it were five samples. It is in eye space, as
// interpolated, and unset where the id is 0.
namespace gbuffer_word {
inline constexpr int per_pixel = 5;
inline constexpr int id = 0, normal = block_pixels, z = 4 * block_pixels;
inline constexpr std::int32_t back_face = INT32_MIN;  // in the id, where a float has its sign
}  // namespace gbuffer_word

// One plane equation that gives all of a tile's depths; see simd/tiles/plane_compression.cpp.
struct CompressedDepths {
  PrimitiveSetup setup;
  const DrawPlan* draw;  // null for a cleared tile, which has only the setup's `depth`
  bool is_expanded;      // into the tile's words
};

struct Tile {
  // The words in use: a buffer's, or those below. Null if the pass has no use for them.
  std::array<std::uint32_t*, most_color_attachments> colors;
  std::uint32_t* depth;  // see expand_depths()
  std::uint32_t* stencil;
  std::optional<CompressedDepths> compressed_depths;

  Queue queue;
  LargeVector<Register> registers;
  ShaderMemory shader;
  TileWords<most_samples> own_color;
  TileWords<most_samples> own_depth;
  TileWords<most_samples> own_stencil;
  TileWords<1> centre_depth;
  TileWords<gbuffer_word::per_pixel> gbuffer;
};

}  // namespace rc::raster
