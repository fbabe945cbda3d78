// The shadow-map texels under all the taps of a lookup, each compared once and kept as a bit.
// Neighbouring taps share most of their texels, and a quad of them comes in one load.
#pragma once

#include <algorithm>
#include <array>

#include "raster/simd/comparison.h"
#include "raster/simd/textures/depth_texels.h"

RC_SIMD_BEGIN

// The buffer's columns or rows under each lookup, both ends included.
struct TexelSpan {
  Int first, last;

  RC_INLINE Int origin() const { return first & ~1; }
  RC_INLINE int most_quads() const { return highest_lane((last >> 1) - (first >> 1)) + 1; }
};

class ShadowWindow {
 public:
  static constexpr int most_quads = 8;  // along a side

  // The spans must lie in the buffer.
  RC_INLINE ShadowWindow(const TexturePlan& map, Reach reach, TexelSpan across, TexelSpan down,
                         Float reference)
      : left_(across.origin()), top_(down.origin()) {
    const DepthTexels& texels = map.depth;
    const int columns = across.most_quads(), rows = down.most_quads();
    std::array<TexelLine, most_quads> xs;
    for (int k = 0; k < columns; ++k)
      xs[k] = texel_line<0>(texels.tiles_across, quad_in(across, k));
    const Int wanted = (Int(2) << (across.last - left_)) - (Int(1) << (across.first - left_));
    for (int row = 0; row < rows; ++row) {
      const TexelLine y = texel_line<1>(texels.tiles_across, quad_in(down, row));
      Int upper = 0, lower = 0;
      for (int k = columns - 1; k >= 0; --k) {
        const Words quad = load_quad(texels, reach, {xs[k].tile + y.tile, xs[k].word + y.word});
        // bits = 2 * bits + passed, where a lane that passed is -1.
        const auto push = [&](Int bits, Float depth) RC_LAMBDA {
          return bits + bits - to_bits(compare(*map.sampler.compare, reference, depth));
        };
        upper = push(push(upper, quad.w1), quad.w0);
        lower = push(push(lower, quad.w3), quad.w2);
      }
      keep_row(2 * row, upper, wanted, down);
      keep_row(2 * row + 1, lower, wanted, down);
    }
  }

  // Outside a penumbra, all of a lookup's texels give one answer.
  RC_INLINE bool has_penumbra() const { return bits_of(!((passed_ == 0) | (failed_ == 0))) != 0; }
  RC_INLINE Mask all_pass() const { return failed_ == 0; }

  // A texel passed if its row has its column's bit. Lines just outside the spans give junk.
  RC_INLINE Int column(Int x) const { return Int(1) << (x - left_); }
  RC_INLINE Int row(Int y) const {
    return gather<Int>(rows_.data(), max(y - top_, 0) * lanes + lane_numbers());
  }

 private:
  RC_INLINE static Int quad_in(TexelSpan span, int quad) {
    return min(span.first + 2 * quad, span.last) & ~1;
  }

  RC_INLINE static Words load_quad(const DepthTexels& texels, Reach reach, TexelLine at) {
    const Mask is_clear =
        reach == Reach::stored ? mask_of(0) : gather<Int>(texels.tile_flags, at.tile) == 0;
    const Float clear = texels.clear_depth;
    if (reach != Reach::stored && bits_of(!is_clear) == 0) return {clear, clear, clear, clear};
    LaneInts words;
    store(reach == Reach::stored ? at.word : select(is_clear, Int(0), at.word), words.data());
    const Words quad = load_records([&](int lane) RC_LAMBDA { return texels.words + words[lane]; });
    if (reach == Reach::stored) return quad;
    return {select(is_clear, clear, quad.w0), select(is_clear, clear, quad.w1),
            select(is_clear, clear, quad.w2), select(is_clear, clear, quad.w3)};
  }

  RC_INLINE void keep_row(int index, Int bits, Int wanted, TexelSpan down) {
    store(bits, rows_[index].data());
    const Int y = top_ + index;
    wanted = select((y < down.first) | (y > down.last), Int(0), wanted);
    passed_ = passed_ | (bits & wanted);
    failed_ = failed_ | ((bits & wanted) ^ wanted);
  }

  Int left_, top_;
  Int passed_ = 0, failed_ = 0;
  std::array<LaneInts, 2 * most_quads> rows_;
};

RC_SIMD_END
