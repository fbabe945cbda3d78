#include "raster/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "raster/kernels.h"
#include "raster/layout.h"

namespace rc::raster {
namespace {

// The pixels of one row of an area that lie in one tile.
struct Span {
  int tile;
  int row;  // where its first word is in the tile
  int first_column;
  int count;
  int words_per_pixel;
  std::size_t place;  // in the area

  // Calls visit(place in the area, first word in the tile) for each pixel. Whole blocks get a loop
  // with constant offsets, which a compiler can vectorise.
  template <class Visit>
  void for_each_pixel(const Visit& visit) const {
    const auto word_of = [&](int i) {
      return row + first_sample_of(column_offset(first_column + i), words_per_pixel);
    };
    int i = 0;
    for (; i < count && (first_column + i) % block_side != 0; ++i) visit(place + i, word_of(i));
    for (std::size_t word = word_of(i); i + block_side <= count; i += block_side) {
      for (int x = 0; x < block_side; ++x) visit(place + i + x, word + column_offset(x));
      word += words_per_pixel * block_pixels;
    }
    for (; i < count; ++i) visit(place + i, word_of(i));
  }
};

// Rounded, with two channels to a word.
std::uint32_t mean_of_samples(const std::uint32_t* first) {
  std::uint32_t rb = 0x20002;
  std::uint32_t ga = 0x20002;
  for (int sample = 0; sample < most_samples; ++sample) {
    rb += first[sample * block_pixels] & 0xFF00FF;
    ga += first[sample * block_pixels] >> 8 & 0xFF00FF;
  }
  return (rb >> 2 & 0xFF00FF) | (ga >> 2 & 0xFF00FF) << 8;
}

}  // namespace

std::uint32_t depth_word(double depth, BufferFormat format) {
  const auto scaled = static_cast<float>((depth > 0 ? std::min(depth, 1.0) : 0) * max_depth);
  // Rounded down, as a fragment's is.
  return std::bit_cast<std::uint32_t>(format == BufferFormat::depth24 ? std::floor(scaled)
                                                                      : scaled);
}

Buffer::Buffer(BufferFormat buffer_format, ivec2 buffer_size, int sample_count)
    : format(buffer_format),
      size(buffer_size),
      samples(sample_count),
      words_per_pixel(samples * layout_of(format).words()),
      tiles_((size + tile_side - 1) / tile_side),
      clear_value_{layout_of(format).aspect == Aspect::depth ? depth_word(1, format) : 0},
      has_words_(static_cast<std::size_t>(tiles_.x) * tiles_.y),
      revisions_(has_words_.size(), 1) {
  words_.resize(has_words_.size() * words_per_pixel * tile_pixels);
}

void Buffer::clear(const PackedSample& value) {
  clear_value_ = value;
  std::ranges::fill(has_words_, 0);
  for (std::uint32_t& revision : revisions_) ++revision;
}

const std::uint32_t* Buffer::words(int tile) const {
  return words_.data() + static_cast<std::size_t>(tile) * words_per_pixel * tile_pixels;
}

std::uint32_t* Buffer::words_to_overwrite(int tile) {
  has_words_[tile] = 1;
  ++revisions_[tile];
  return words_.data() + static_cast<std::size_t>(tile) * words_per_pixel * tile_pixels;
}

std::uint32_t* Buffer::words_to_write(int tile) {
  const bool was_clear = is_clear(tile);
  std::uint32_t* first = words_to_overwrite(tile);
  if (!was_clear) return first;
  const int words = layout_of(format).words();
  for (int i = 0; i < words_per_pixel * tile_blocks; i += words) {
    for (int w = 0; w < words; ++w)
      std::fill_n(first + (i + w) * block_pixels, block_pixels, clear_value_[w]);
  }
  return first;
}

// A tile at a time, so that its words stay in cache.
template <class Visit>
void Buffer::for_each_span(const Rect& area, const Visit& visit) const {
  const int bottom = size.y - 1 - area.origin.y;
  const ivec2 first(area.origin.x, bottom + 1 - area.size.y);
  const ivec2 end = first + area.size;
  for (int top = first.y; top < end.y; top += tile_side - top % tile_side) {
    const int rows_end = std::min(end.y, top - top % tile_side + tile_side);
    for (int x = first.x; x < end.x; x += tile_side - x % tile_side) {
      for (int y = top; y < rows_end; ++y) {
        visit(Span{.tile = y / tile_side * tiles_.x + x / tile_side,
                   .row = first_sample_of(row_offset(y % tile_side), words_per_pixel),
                   .first_column = x % tile_side,
                   .count = std::min(end.x - x, tile_side - x % tile_side),
                   .words_per_pixel = words_per_pixel,
                   .place = static_cast<std::size_t>(bottom - y) * area.size.x + (x - first.x)});
      }
    }
  }
}

// `convert` is given the place of a pixel's first sample.
template <class Value, class Convert>
void Buffer::read_pixels(const Rect& area, Value* __restrict out, Value clear,
                         const Convert& convert) const {
  for_each_span(area, [&](const Span span) {
    if (is_clear(span.tile)) return void(std::fill_n(out + span.place, span.count, clear));
    const std::uint32_t* tile = words(span.tile);
    span.for_each_pixel(
        [=](std::size_t place, std::size_t word) { out[place] = convert(tile + word); });
  });
}

// `convert` is given a pixel, and which of its samples to make.
template <class Value, class Convert>
void Buffer::write_pixels(const Rect& area, const Value* in, const Convert& convert) {
  for_each_span(area, [&](const Span span) {
    std::uint32_t* tile = words_to_write(span.tile);
    for (int sample = 0; sample < samples; ++sample, tile += block_pixels) {
      span.for_each_pixel(
          [=](std::size_t place, std::size_t word) { tile[word] = convert(in[place], sample); });
    }
  });
}

void Buffer::read(const Rect& area, Rgba8* colors) const {
  auto* out = reinterpret_cast<std::uint32_t*>(colors);
  if (samples == 1) {
    read_pixels(area, out, clear_word(), [](const std::uint32_t* word) { return *word; });
  } else {
    read_pixels(area, out, clear_word(), mean_of_samples);
  }
}

void Buffer::read(const Rect& area, dvec4* colors) const {
  const int words = layout_of(format).words();
  const int count = layout_of(format).is_integer() ? 1 : samples;
  read_pixels(area, colors, unpack_color(format, clear_value_), [&](const std::uint32_t* word) {
    dvec4 sum(0);
    for (int sample = 0; sample < count; ++sample) {
      PackedSample packed{};
      for (int w = 0; w < words; ++w) packed[w] = word[(sample * words + w) * block_pixels];
      sum += unpack_color(format, packed);
    }
    return sum / static_cast<double>(count);
  });
}

void Buffer::read(const Rect& area, double* depths) const {
  const auto to_depth = [](const std::uint32_t* word) {
    return double{std::bit_cast<float>(*word)} / max_depth;
  };
  read_pixels(area, depths, to_depth(clear_value_.data()), to_depth);
}

void Buffer::read(const Rect& area, std::uint8_t* stencils) const {
  read_pixels<std::uint8_t>(area, stencils, clear_word(),
                            [](const std::uint32_t* word) { return *word; });
}

void Buffer::write(const Rect& area, const Rgba8* colors) {
  write_pixels(area, colors, [](Rgba8 color, int) { return std::bit_cast<std::uint32_t>(color); });
}

void Buffer::write(const Rect& area, const dvec4* colors) {
  std::vector<PackedSample> packed(static_cast<std::size_t>(area.size.x) * area.size.y);
  for (std::size_t i = 0; i < packed.size(); ++i) packed[i] = pack_color(format, colors[i]);
  write(area, packed.data());
}

void Buffer::write(const Rect& area, const double* depths) {
  write_pixels(area, depths, [&](double depth, int) { return depth_word(depth, format); });
}

void Buffer::write(const Rect& area, const std::uint8_t* stencils) {
  write_pixels(area, stencils, [](std::uint8_t stencil, int) { return stencil; });
}

void Buffer::read(const Rect& area, PackedSample* packed, int sample) const {
  const int count = layout_of(format).words();
  read_pixels(area, packed, clear_value_, [=](const std::uint32_t* word) {
    PackedSample value{};
    for (int w = 0; w < count; ++w) value[w] = word[(sample * count + w) * block_pixels];
    return value;
  });
}

void Buffer::write(const Rect& area, const PackedSample* packed, std::optional<int> sample) {
  const int count = layout_of(format).words();
  for_each_span(area, [&](const Span span) {
    std::uint32_t* tile = words_to_write(span.tile);
    for (int i = 0; i < words_per_pixel; ++i, tile += block_pixels) {
      if (sample && *sample != i / count) continue;
      span.for_each_pixel([=, w = i % count](std::size_t place, std::size_t word) {
        tile[word] = packed[place][w];
      });
    }
  });
}

void Buffer::resolve(const Buffer& from, BufferFormat view) {
  const Kernels& kernels = kernels_for({});
  const FormatLayout& layout = layout_of(format);
  const bool averages = from.samples > 1 && layout.aspect == Aspect::color && !layout.is_integer();
  clear(from.clear_value_);
  for (int tile = 0; tile < tiles_.x * tiles_.y; ++tile) {
    if (from.is_clear(tile)) continue;
    const std::uint32_t* in = from.words(tile);
    std::uint32_t* out = words_to_overwrite(tile);
    if (averages) {
      kernels.average_samples(view, in, out);
      continue;
    }
    const int block_words = words_per_pixel * block_pixels;
    for (int i = 0; i < tile_blocks * block_words; i += block_words) {
      std::memcpy(out + i, in + i * from.samples, sizeof *in * block_words);
    }
  }
}

void Buffer::copy(const Buffer& from, const Rect& area, ivec2 to) {
  if (area.size == size && from.size == size) {
    clear(from.clear_value_);
    for (int tile = 0; tile < tiles_.x * tiles_.y; ++tile) {
      if (!from.is_clear(tile))
        std::copy_n(from.words(tile), words_per_pixel * tile_pixels, words_to_overwrite(tile));
    }
    return;
  }
  // A word of each pixel at a time, in bands of rows that stay in the cache.
  constexpr int rows = 16;
  const int format_words = layout_of(format).words();
  std::vector<std::uint32_t> plane(static_cast<std::size_t>(area.size.x) * rows);
  for (int y = 0; y < area.size.y; y += rows) {
    const ivec2 band(area.size.x, std::min(rows, area.size.y - y));
    for (int i = 0; i < words_per_pixel; ++i) {
      from.read_pixels({area.origin + ivec2(0, y), band}, plane.data(),
                       from.clear_value_[i % format_words],
                       [=](const std::uint32_t* word) { return word[i * block_pixels]; });
      for_each_span({to + ivec2(0, y), band}, [&, in = plane.data()](const Span span) {
        std::uint32_t* tile = words_to_write(span.tile) + i * block_pixels;
        span.for_each_pixel([=](std::size_t place, std::size_t word) { tile[word] = in[place]; });
      });
    }
  }
}

TexelsHandle make_target(BufferFormat format, ivec2 size, int samples) {
  auto target = std::make_shared<Texels>(format, size, samples);
  target->contents = std::make_shared<Buffer>(format, size, samples);
  return target;
}

}  // namespace rc::raster
