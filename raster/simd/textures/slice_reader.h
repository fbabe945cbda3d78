// Texels of any format, read where they lie.
#pragma once

#include <array>
#include <bit>

#include "raster/buffer.h"
#include "raster/simd/channels.h"
#include "raster/simd/textures/depth_texels.h"

RC_SIMD_BEGIN

// Only the channels that a format has are set. A depth runs up to max_depth.
using Texel = std::array<Float, 4>;

class SliceReader {
 public:
  explicit SliceReader(const TexturePlan& texture)
      : texture_(texture),
        layout_(texture.layout()),
        words_per_texel_(layout_.words()),
        border_(texture.texels->border) {}

  RC_INLINE void go_to(int level, int layer) {
    if (place_ == ivec2(level, layer)) return;
    place_ = {level, layer};
    slice_ = texture_.slice(level, layer);
  }

  int size(int axis) const { return slice_.size[axis] - 2 * border_[axis]; }

  // The index must be in the slice or its border.
  template <int axis>
  RC_INLINE TexelLine line(Int index) const {
    index = index + border_[axis];
    if (slice_.buffer == nullptr) {
      return {0, index * (words_per_texel_ * (axis == 0 ? 1 : slice_.size.x))};
    }
    return texel_line<axis>(slice_.buffer->tiles().x,
                            axis == 0 ? index : slice_.size.y - 1 - index);
  }

  Texel read(const TexelLine& x, const TexelLine& y, Int sample = 0) const {
    const std::array<Int, 4> words = slice_.buffer != nullptr
                                         ? read_tiles(x.tile + y.tile, x.word + y.word, sample)
                                         : read_rows(x.word + y.word);
    Texel texel;
    if (layout_.aspect == Aspect::depth) {
      texel[0] = as<Float>(words[0]);
      return texel;
    }
    for (int c = 0; c < layout_.channels; ++c) {
      with_decoder(layout_, c, [&](const auto& decode) RC_LAMBDA {
        texel[c] = decode(words[layout_.word_of(c)]);
      });
    }
    return texel;
  }

 private:
  RC_INLINE std::array<Int, 4> read_rows(Int first) const {
    std::array<Int, 4> words;
    if (words_per_texel_ < 4) {
      for (int w = 0; w < words_per_texel_; ++w) words[w] = gather<Int>(slice_.words + w, first);
      return words;
    }
    LaneInts places;
    store(first, places.data());
    const Words all = load_records([&](int lane) RC_LAMBDA { return slice_.words + places[lane]; });
    return {as<Int>(all.w0), as<Int>(all.w1), as<Int>(all.w2), as<Int>(all.w3)};
  }

  RC_INLINE std::array<Int, 4> read_tiles(Int tile, Int pixel, Int sample) const {
    const Buffer& buffer = *slice_.buffer;
    const Int first = (pixel & -block_pixels) * buffer.words_per_pixel +
                      (pixel & (block_pixels - 1)) + sample * (words_per_texel_ * block_pixels);
    std::array<Int, 4> words;

    // A pass over a picture of its own size finds the texels in the order of its fragments.
    const int start = first_lane(first);
    if (bits_of(!(first == lane_numbers() + start)) == 0 && start % lanes == 0 &&
        !buffer.is_clear(first_lane(tile))) {
      for (int w = 0; w < words_per_texel_; ++w) {
        words[w] = load<Int>(slice_.words + start + w * block_pixels);
      }
      return words;
    }
    const bool is_one_tile = bits_of(!(tile == first_lane(tile))) == 0;
    const Mask is_clear = (is_one_tile ? Int(buffer.tile_flags()[first_lane(tile)])
                                       : gather<Int>(buffer.tile_flags(), tile)) == 0;
    for (int w = 0; w < words_per_texel_; ++w) {
      words[w] = static_cast<std::int32_t>(buffer.clear_value()[w]);
      if (bits_of(!is_clear) == 0) continue;
      words[w] = select(is_clear, words[w],
                        gather<Int>(slice_.words + w * block_pixels, select(is_clear, 0, first)));
    }
    return words;
  }

  const TexturePlan& texture_;
  const FormatLayout& layout_;
  int words_per_texel_;
  ivec2 border_;
  ivec2 place_{-1};
  SliceView slice_;
};

// Calls visit(value, the lanes that have it) for each value among the wanted lanes. There is seldom
// more than one, and so the work on a slice or a level can take its size for a constant.
template <class Visit>
RC_INLINE void for_each_distinct(Int values, Mask wanted, const Visit& visit) {
  LaneInts each;
  store(values, each.data());
  for (unsigned left = bits_of(wanted); left != 0;) {
    const int value = each[std::countr_zero(left)];
    const Mask has_it = (values == value) & wanted;
    visit(value, has_it);
    left &= ~bits_of(has_it);
  }
}

RC_SIMD_END
