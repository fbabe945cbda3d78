// A target's contents, laid out as tiles are, so that passes draw into it in place.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/large_pages.h"
#include "frame/texels.h"
#include "images/image.h"

namespace rc::raster {

// What a depth buffer holds for a depth from 0 to 1.
std::uint32_t depth_word(double depth, BufferFormat format);

class Buffer {
 public:
  // Starts as zeros, or at depth 1. Throws bad_alloc.
  Buffer(BufferFormat buffer_format, ivec2 buffer_size, int sample_count = 1);

  const BufferFormat format;
  const ivec2 size;
  const int samples;
  const int words_per_pixel;

  // These take a rectangle inside the buffer, with rows from the bottom and no padding. A colour is
  // read as the mean of its samples, and integers, depth (0 to 1) and stencil as the first. All are
  // written.
  void read(const Rect& area, Rgba8* colors) const;  // of rgba8, or the bytes of sRGB
  void read(const Rect& area, dvec4* colors) const;  // of any colour format
  void read(const Rect& area, double* depths) const;
  void read(const Rect& area, std::uint8_t* stencils) const;
  void write(const Rect& area, const Rgba8* colors);
  void write(const Rect& area, const dvec4* colors);
  void write(const Rect& area, const double* depths);
  void write(const Rect& area, const std::uint8_t* stencils);

  // The words of one sample, as they are. Without a sample's number, all are written.
  void read(const Rect& area, PackedSample* packed, int sample = 0) const;
  void write(const Rect& area, const PackedSample* packed, std::optional<int> sample = {});

  // Sample for sample, from another buffer with as many samples and words.
  void copy(const Buffer& from, const Rect& area, ivec2 to);

  // Into a buffer of one sample, all of another of its format and size, as read() would give it.
  // Either may have another format with the same bits: samples are averaged in `view`.
  void resolve(const Buffer& from, BufferFormat view);
  void resolve(const Buffer& from) { resolve(from, format); }

  // The rest is for the rasterizer. layout.h says where the words are.

  // Touches no memory.
  void clear(const PackedSample& value);
  const PackedSample& clear_value() const { return clear_value_; }
  std::uint32_t clear_word() const { return clear_value_[0]; }
  bool is_clear(int tile) const { return has_words_[tile] == 0; }

  // Where a tile that is not clear has its words.
  const std::uint32_t* words(int tile) const;

  // The tile is no longer clear afterwards. Threads may take different tiles at once.
  std::uint32_t* words_to_write(int tile);
  std::uint32_t* words_to_overwrite(int tile);  // undefined, if it was clear

  // Differs whenever the tile may have changed.
  std::uint32_t revision(int tile) const { return revisions_[tile]; }

  ivec2 tiles() const { return tiles_; }
  const std::int32_t* tile_flags() const { return has_words_.data(); }  // 0 where clear

 private:
  template <class Visit>
  void for_each_span(const Rect& area, const Visit& visit) const;
  template <class Value, class Convert>
  void read_pixels(const Rect& area, Value* out, Value clear, const Convert& convert) const;
  template <class Value, class Convert>
  void write_pixels(const Rect& area, const Value* in, const Convert& convert);

  ivec2 tiles_;
  PackedSample clear_value_;
  std::vector<std::int32_t> has_words_;
  std::vector<std::uint32_t> revisions_;
  LargeVector<std::uint32_t> words_;
};

// A target that has its `contents`, which passes use in place of the rasterizer's own.
TexelsHandle make_target(BufferFormat format, ivec2 size, int samples = 1);

}  // namespace rc::raster
