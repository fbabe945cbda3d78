#include "raster/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "raster/layout.h"

namespace rc::raster {
namespace {

constexpr auto column_offsets = [] {
  std::array<std::uint16_t, tile_side> offsets{};
  for (int x = 0; x < tile_side; ++x) offsets[x] = column_offset(x);
  return offsets;
}();

// The pixels of one row of an area that lie in one tile.
struct Span {
  int tile;
  int row;  // its offset in the tile's plane
  int first_column;
  int count;
  std::size_t place;  // in the area

  int offset(int i) const { return row + column_offsets[first_column + i]; }
};

// Rounded, with two channels to a word.
std::uint32_t mean_of_samples(const std::uint32_t* first) {
  std::uint32_t rb = 0x20002;
  std::uint32_t ga = 0x20002;
  for (int sample = 0; sample < most_samples; ++sample) {
    rb += first[sample * tile_pixels] & 0xFF00FF;
    ga += first[sample * tile_pixels] >> 8 & 0xFF00FF;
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
    : Renderbuffer(buffer_format, buffer_size, sample_count),
      tiles_((size + tile_side - 1) / tile_side),
      clear_word_(is_depth() ? depth_word(1, format) : 0),
      has_words_(static_cast<std::size_t>(tiles_.x) * tiles_.y) {
  words_.resize(has_words_.size() * samples * tile_pixels);
}

void Buffer::clear(std::uint32_t word) {
  clear_word_ = word;
  std::ranges::fill(has_words_, 0);
}

const std::uint32_t* Buffer::words(int tile) const {
  return words_.data() + static_cast<std::size_t>(tile) * samples * tile_pixels;
}

std::uint32_t* Buffer::words_to_overwrite(int tile) {
  has_words_[tile] = 1;
  return words_.data() + static_cast<std::size_t>(tile) * samples * tile_pixels;
}

std::uint32_t* Buffer::words_to_write(int tile) {
  const bool was_clear = is_clear(tile);
  std::uint32_t* first = words_to_overwrite(tile);
  if (was_clear) std::fill_n(first, samples * tile_pixels, clear_word_);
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
                   .row = row_offset(y % tile_side),
                   .first_column = x % tile_side,
                   .count = std::min(end.x - x, tile_side - x % tile_side),
                   .place = static_cast<std::size_t>(bottom - y) * area.size.x + (x - first.x)});
      }
    }
  }
}

// `convert` is given the place of a pixel's first sample.
template <class Value, class Convert>
void Buffer::read_pixels(const Rect& area, Value* out, Value clear, const Convert& convert) const {
  for_each_span(area, [&](const Span& span) {
    Value* row = out + span.place;
    if (is_clear(span.tile)) return void(std::fill_n(row, span.count, clear));
    const std::uint32_t* tile = words(span.tile);
    for (int i = 0; i < span.count; ++i) row[i] = convert(tile + span.offset(i));
  });
}

template <class Value, class Convert>
void Buffer::write_pixels(const Rect& area, const Value* in, const Convert& convert) {
  for_each_span(area, [&](const Span& span) {
    std::uint32_t* plane = words_to_write(span.tile);
    for (int sample = 0; sample < samples; ++sample, plane += tile_pixels) {
      for (int i = 0; i < span.count; ++i) plane[span.offset(i)] = convert(in[span.place + i]);
    }
  });
}

void Buffer::read(const Rect& area, Rgba8* colors) const {
  auto* out = reinterpret_cast<std::uint32_t*>(colors);
  if (samples == 1) {
    read_pixels(area, out, clear_word_, [](const std::uint32_t* word) { return *word; });
  } else {
    read_pixels(area, out, clear_word_, mean_of_samples);
  }
}

void Buffer::read(const Rect& area, double* depths) const {
  const auto to_depth = [](const std::uint32_t* word) {
    return double{std::bit_cast<float>(*word)} / max_depth;
  };
  read_pixels(area, depths, to_depth(&clear_word_), to_depth);
}

void Buffer::read(const Rect& area, std::uint8_t* stencils) const {
  read_pixels<std::uint8_t>(area, stencils, clear_word_,
                            [](const std::uint32_t* word) { return *word; });
}

void Buffer::write(const Rect& area, const Rgba8* colors) {
  write_pixels(area, colors, [](Rgba8 color) { return std::bit_cast<std::uint32_t>(color); });
}

void Buffer::write(const Rect& area, const double* depths) {
  write_pixels(area, depths, [&](double depth) { return depth_word(depth, format); });
}

void Buffer::write(const Rect& area, const std::uint8_t* stencils) {
  write_pixels(area, stencils, [](std::uint8_t stencil) { return stencil; });
}

void Buffer::resolve(const Buffer& from) {
  clear(from.clear_word_);
  for (int tile = 0; tile < tiles_.x * tiles_.y; ++tile) {
    if (from.is_clear(tile)) continue;
    const std::uint32_t* in = from.words(tile);
    std::uint32_t* out = words_to_overwrite(tile);
    if (format == BufferFormat::rgba8 && from.samples > 1) {
      for (int i = 0; i < tile_pixels; ++i) out[i] = mean_of_samples(in + i);
    } else {
      std::copy_n(in, tile_pixels, out);
    }
  }
}

void Buffer::copy(const Buffer& from, const Rect& area, ivec2 to) {
  using Pixel = std::array<std::uint32_t, most_samples>;
  std::vector<Pixel> pixels(static_cast<std::size_t>(area.size.x) * area.size.y);
  Pixel clear_pixel;
  clear_pixel.fill(from.clear_word_);
  from.read_pixels(area, pixels.data(), clear_pixel, [&](const std::uint32_t* word) {
    Pixel pixel{};
    for (int sample = 0; sample < samples; ++sample) pixel[sample] = word[sample * tile_pixels];
    return pixel;
  });
  for_each_span({to, area.size}, [&](const Span& span) {
    std::uint32_t* plane = words_to_write(span.tile);
    for (int sample = 0; sample < samples; ++sample, plane += tile_pixels) {
      for (int i = 0; i < span.count; ++i) plane[span.offset(i)] = pixels[span.place + i][sample];
    }
  });
}

}  // namespace rc::raster
