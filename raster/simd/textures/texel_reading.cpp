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
RC_INLINE void copy_texel(const std::uint32_t* first, int step, Register& out,
                          std::ptrdiff_t lane) {
  for (int w = 0; w < words; ++w)
    std::memcpy(&out[w].values[lane], first + w * step, sizeof *first);
}

template <int words>
RC_INLINE const std::uint32_t* place_in_rows(const SliceView& slice, int x, int y) {
  return slice.words + (std::ptrdiff_t{y} * slice.size.x + x) * words;
}

template <int words, class Place>
RC_INLINE void copy_texels(const Place& place_of_lane, Register& out, std::ptrdiff_t i) {
  if constexpr (words == 4) {
    store(load_records(place_of_lane), out, i);
  } else {
    for (int lane = 0; lane < lanes; ++lane)
      copy_texel<words>(place_of_lane(lane), 1, out, i + lane);
  }
}

template <int words>
void read_rows(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  const SliceView* views = texture.slices.data();
  const std::int32_t *slices = integers_in(places.slices), *x = integers_in(places.x),
                     *y = integers_in(places.y);
  for (std::ptrdiff_t i = 0; i < count; i += lanes) {
    if (bits_of(load<Int>(places.slices, i) == slices[i]) != all_lanes) {
      copy_texels<words>(
          [&](int lane) RC_LAMBDA {
            return place_in_rows<words>(views[slices[i + lane]], x[i + lane], y[i + lane]);
          },
          out, i);
      continue;
    }
    const std::uint32_t* const first = views[slices[i]].words;
    const Int width = views[slices[i]].size.x;
    store((load<Int>(places.y, i) * width + load<Int>(places.x, i)) * words, out[0], i);
    copy_texels<words>([&](int lane) RC_LAMBDA { return first + integers_in(out[0])[i + lane]; },
                       out, i);
  }
}

// Reads a buffer a vector at a time. A vector's lanes mostly lie in one tile, as those before did.
template <int words>
class BufferReader {
 public:
  RC_INLINE BufferReader(const SliceView& slice, const TexelPlaces& places)
      : places_(places),
        words_(slice.words),
        flags_(slice.buffer->tile_flags()),
        clear_(slice.buffer->clear_value()),
        tiles_across_(slice.buffer->tiles().x),
        last_row_(slice.size.y - 1),
        per_pixel_(slice.buffer->words_per_pixel) {}

  RC_INLINE void read(std::ptrdiff_t i, Register& out) {
    const Int x = load<Int>(places_.x, i), y = last_row_ - load<Int>(places_.y, i);
    if (!is_in_tile(x, y)) {
      const ivec2 position = ivec2(first_lane(x), first_lane(y)) / tile_side;
      left_ = position.x * tile_side;
      top_ = position.y * tile_side;
      tile_ = position.y * tiles_across_ + position.x;
      if (!is_in_tile(x, y)) return read_lanes(i, all_lanes, out);
    }
    if (flags_[tile_] == 0) {
      for (int w = 0; w < words; ++w) store(Int(static_cast<std::int32_t>(clear_[w])), out[w], i);
      return;
    }
    const std::uint32_t* const tile = words_ + std::ptrdiff_t{tile_} * tile_pixels * per_pixel_;
    const Int first = first_word(column_offsets(x - left_) + row_offsets(y - top_), i);
    const int start = first_lane(first);
    // A pass over a picture of its own size finds the texels in the order of its fragments.
    if (bits_of(first == lane_numbers() + start) == all_lanes) {
      for (int w = 0; w < words; ++w) store(load(tile + start + w * block_pixels), out[w], i);
      return;
    }
    store(first, out[0], i);
    for (int lane = 0; lane < lanes; ++lane)
      copy_texel<words>(tile + integers_in(out[0])[i + lane], block_pixels, out, i + lane);
  }

  // Those that have a bit in `wanted`, wherever they lie.
  RC_INLINE void read_lanes(std::ptrdiff_t i, unsigned wanted, Register& out) const {
    const TexelLine column = texel_line<0>(0, load<Int>(places_.x, i));
    const TexelLine row = texel_line<1>(tiles_across_, last_row_ - load<Int>(places_.y, i));
    LaneInts tiles, firsts;
    store(column.tile + row.tile, tiles.data());
    store(first_word(column.word + row.word, i), firsts.data());
    for (; wanted != 0; wanted &= wanted - 1) {
      const int lane = std::countr_zero(wanted);
      const bool is_clear = flags_[tiles[lane]] == 0;
      copy_texel<words>(is_clear ? clear_.data() : words_ + firsts[lane],
                        is_clear ? 1 : block_pixels, out, i + lane);
    }
  }

 private:
  RC_INLINE bool is_in_tile(Int x, Int y) const {
    const Int dx = x - left_, dy = y - top_;
    return bits_of((dx | dy | (tile_side - 1 - max(dx, dy))) < 0) == 0;
  }

  RC_INLINE Int first_word(Int pixel, std::ptrdiff_t i) const {
    if (per_pixel_ == 1) return pixel;
    const Int first = (pixel & -block_pixels) * per_pixel_ + (pixel & (block_pixels - 1));
    if (places_.samples == nullptr) return first;
    return first + load<Int>(*places_.samples, i) * (words * block_pixels);
  }

  const TexelPlaces places_;
  const std::uint32_t* const words_;
  const std::int32_t* const flags_;
  const PackedSample clear_;
  const int tiles_across_, last_row_, per_pixel_;
  int tile_ = 0;
  Int left_ = 0, top_ = 0;
};

// A vector's lanes seldom have more than one slice, and those take turns.
template <int words>
void read_buffers(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out) {
  if (texture.slices.size() == 1) {
    BufferReader<words> reader(texture.slices[0], places);
    for (int i = 0; i < count; i += lanes) reader.read(i, out);
    return;
  }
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
      BufferReader<words> reader(slice, places);
      has_it == all_lanes ? reader.read(i, out) : reader.read_lanes(i, has_it, out);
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
