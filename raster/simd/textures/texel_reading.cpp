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

// For the lanes from `begin` up to `end` that have a bit in `wanted`, in each vector.
template <int words>
void read_buffer(const SliceView& slice, const TexelPlaces places, int begin, int end,
                 unsigned wanted, Register& out) {
  const Buffer& buffer = *slice.buffer;
  const std::uint32_t* const all_words = slice.words;
  const std::int32_t* const flags = buffer.tile_flags();
  const PackedSample clear = buffer.clear_value();
  const int tiles_across = buffer.tiles().x, last_row = buffer.size.y - 1,
            per_pixel = buffer.words_per_pixel;
  Plane tile_plane, first_plane;
  for (int i = begin; i < end; i += lanes) {
    const TexelLine column = texel_line<0>(0, load<Int>(places.x, i));
    const TexelLine row = texel_line<1>(tiles_across, last_row - load<Int>(places.y, i));
    Int first = column.word + row.word;
    if (per_pixel > 1) first = (first & -block_pixels) * per_pixel + (first & (block_pixels - 1));
    if (places.samples != nullptr)
      first = first + load<Int>(*places.samples, i) * (words * block_pixels);
    store(column.tile + row.tile, tile_plane, i);
    store(first, first_plane, i);
  }

  const std::int32_t *tiles = integers_in(tile_plane), *firsts = integers_in(first_plane);
  for (int i = begin; i < end; i += lanes) {
    if (wanted != all_lanes || bits_of(load<Int>(tile_plane, i) == tiles[i]) != all_lanes) {
      for (unsigned left = wanted; left != 0; left &= left - 1) {
        const int lane = i + std::countr_zero(left);
        const bool is_clear = flags[tiles[lane]] == 0;
        copy_texel<words>(is_clear ? clear.data() : all_words + firsts[lane],
                          is_clear ? 1 : block_pixels, out, lane);
      }
    } else if (flags[tiles[i]] == 0) {
      for (int w = 0; w < words; ++w) store(Int(static_cast<std::int32_t>(clear[w])), out[w], i);
    } else if (bits_of(load<Int>(first_plane, i) == lane_numbers() + firsts[i]) == all_lanes) {
      // A pass over a picture of its own size finds the texels in the order of its fragments.
      for (int w = 0; w < words; ++w)
        store(load(all_words + firsts[i] + w * block_pixels), out[w], i);
    } else {
      for (int lane = 0; lane < lanes; ++lane)
        copy_texel<words>(all_words + firsts[i + lane], block_pixels, out, i + lane);
    }
  }
}

// A vector's lanes seldom have more than one slice, and those take turns.
template <int words>
void read_buffers(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  if (texture.slices.size() == 1)
    return read_buffer<words>(texture.slices[0], places, 0, count, all_lanes, out);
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
      read_buffer<words>(slice, places, i, i + lanes, has_it, out);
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
