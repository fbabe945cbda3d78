#include "raster/simd/textures/texel_reading.h"

#include <bit>
#include <cstring>

#include "raster/buffer.h"
#include "raster/simd/channels.h"
#include "raster/simd/textures/depth_texels.h"

RC_SIMD_BEGIN
namespace {

constexpr unsigned all_lanes = (1U << lanes) - 1;

RC_INLINE const std::int32_t* integers_in(const Plane& plane) {
  return reinterpret_cast<const std::int32_t*>(plane.values.data());
}

// One lane at a time, which is faster than gathers.
template <int words>
RC_INLINE void copy_texel(const std::uint32_t* first, int step, Register& out, int lane) {
  for (int w = 0; w < words; ++w)
    std::memcpy(&out[w].values[lane], first + w * step, sizeof *first);
}

template <int words>
RC_INLINE const std::uint32_t* place_in_rows(const SliceView& slice, int x, int y) {
  return slice.words + (std::ptrdiff_t{y} * slice.size.x + x) * words;
}

template <int words>
void read_rows(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  const SliceView* views = texture.slices.data();
  const std::int32_t *slices = integers_in(places.slices), *x = integers_in(places.x),
                     *y = integers_in(places.y);
  const auto place = [&](int i)
                         RC_LAMBDA { return place_in_rows<words>(views[slices[i]], x[i], y[i]); };
  if constexpr (words == 4) {
    for (int i = 0; i < count; i += lanes) {
      store(load_records([&](int lane) RC_LAMBDA { return place(i + lane); }), out, i);
    }
  } else {
    for (int i = 0; i < count; ++i) copy_texel<words>(place(i), 1, out, i);
  }
}

// For the lanes from `i` on that have a bit in `wanted`.
template <int words>
RC_INLINE void read_buffer(const Buffer& buffer, const std::uint32_t* all_words,
                           const TexelPlaces& places, int i, unsigned wanted, Register& out) {
  const TexelLine column = texel_line<0>(0, load<Int>(places.x, i));
  const TexelLine row = texel_line<1>(buffer.tiles().x, buffer.size.y - 1 - load<Int>(places.y, i));
  const Int tile = column.tile + row.tile, pixel = column.word + row.word;
  Int first = pixel;
  if (buffer.words_per_pixel > 1)
    first = (pixel & -block_pixels) * buffer.words_per_pixel + (pixel & (block_pixels - 1));
  if (places.samples != nullptr)
    first = first + load<Int>(*places.samples, i) * (words * block_pixels);
  LaneInts tiles, firsts;
  store(tile, tiles.data());
  store(first, firsts.data());

  if (wanted != all_lanes || bits_of(tile == first_lane(tile)) != all_lanes) {
    for (; wanted != 0; wanted &= wanted - 1) {
      const int lane = std::countr_zero(wanted);
      const bool is_clear = buffer.is_clear(tiles[lane]);
      copy_texel<words>(is_clear ? buffer.clear_value().data() : all_words + firsts[lane],
                        is_clear ? 1 : block_pixels, out, i + lane);
    }
  } else if (buffer.is_clear(tiles[0])) {
    for (int w = 0; w < words; ++w)
      store(Int(static_cast<std::int32_t>(buffer.clear_value()[w])), out[w], i);
  } else if (bits_of(first == lane_numbers() + first_lane(first)) == all_lanes) {
    // A pass over a picture of its own size finds the texels in the order of its fragments.
    for (int w = 0; w < words; ++w)
      store(load(all_words + firsts[0] + w * block_pixels), out[w], i);
  } else {
    for (int lane = 0; lane < lanes; ++lane)
      copy_texel<words>(all_words + firsts[lane], block_pixels, out, i + lane);
  }
}

// A vector's lanes seldom have more than one slice, and those take turns.
template <int words>
void read_buffers(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  const std::int32_t *slices = integers_in(places.slices), *x = integers_in(places.x),
                     *y = integers_in(places.y);
  for (int i = 0; i < count; i += lanes) {
    for (unsigned left = all_lanes; left != 0;) {
      const int first = i + std::countr_zero(left);
      const SliceView& slice = texture.slices[slices[first]];
      if (slice.buffer == nullptr) {
        copy_texel<words>(place_in_rows<words>(slice, x[first], y[first]), 1, out, first);
        left &= left - 1;
        continue;
      }
      const unsigned has_it = bits_of(load<Int>(places.slices, i) == slices[first]);
      read_buffer<words>(*slice.buffer, slice.words, places, i, has_it, out);
      left &= ~has_it;
    }
  }
}

template <int words>
void read_words(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  (texture.has_buffers ? read_buffers<words> : read_rows<words>)(texture, places, count, out);
}

}  // namespace

void read_texels(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  const FormatLayout& layout = texture.layout();
  (layout.words() == 1   ? read_words<1>
   : layout.words() == 2 ? read_words<2>
                         : read_words<4>)(texture, places, count, out);
  if (layout.aspect == Aspect::depth || layout.bits[0] == 32) return;
  // From the last, so that no word is overwritten before its channels are out.
  for (int c = layout.channels - 1; c >= 0; --c) {
    const Plane& words = out[layout.word_of(c)];
    with_decoder(layout, c, [&](const auto& decode) RC_LAMBDA {
      for (int i = 0; i < count; i += lanes) store(decode(load<Int>(words, i)), out[c], i);
    });
  }
}

RC_SIMD_END
