// The contents of one two-dimensional image: a texture's, a renderbuffer's or a window's.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

#include "gl_driver/textures/internal_format.h"
#include "raster/buffer.h"

namespace rc::gl {

struct Context;

// A Value is a double for depth, a uint8_t for stencil, or a colour: Rgba8, which is quick if the
// format has_bytes(); dvec4; or a PackedSample of any other format. Reading and writing neither
// decode nor encode sRGB. Rows run from the bottom.
//
// Colours are kept as texels until something draws into them, and in a raster::Buffer from then on.
// Since queued passes may use its buffers, a store must be settled() to be read or written.
class ImageStore {
 public:
  struct Buffers {
    TexelsHandle color;
    TexelsHandle depth;
    TexelsHandle stencil;

    template <class Value>
    raster::Buffer* of() const {
      const TexelsHandle& target = std::is_same_v<Value, double>         ? depth
                                   : std::is_same_v<Value, std::uint8_t> ? stencil
                                                                         : color;
      return target ? target->contents.get() : nullptr;
    }
  };

  template <class Value>
  using RowVisitor = std::function<void(int y, std::span<Value>)>;  // y is 0 at the area's bottom

  ImageStore(const InternalFormat& image_format, ivec2 image_size, int sample_count = 1);

  Rect area() const { return {{0, 0}, size}; }
  std::size_t bytes() const {
    return std::size_t{4} * layout_of(format.stored).words() * size.x * size.y * samples;
  }
  bool has_buffers() const { return whole_.color || whole_.depth || whole_.stencil; }

  // Colours are read as table 6.1 has it: luminance is red, and missing alpha is 1.
  template <class Value>
  void read_rows(const Rect& area, const RowVisitor<Value>& take);
  template <class Value>
  void write_rows(const Rect& area, const RowVisitor<Value>& fill);
  template <class Value>
  LargeVector<Value> read(const Rect& area);
  template <class Value>
  void write(const Rect& area, const LargeVector<Value>& values);

  // A pass's attachments all have its size, so one that is smaller draws into a copy of this
  // image's corner. Starting or ending that needs a settled store.
  bool must_settle_for(ivec2 pass_size) const;
  const Buffers& buffers_to_draw(ivec2 pass_size);
  const Buffers& buffers_to_read();

  // Queued work may keep the buffers after the image is gone, so they are counted on first use.
  void count_buffers(Context& c);

  // Its colours or depths as texels, which never change while anything else has them, unless they
  // are a target. Without `in_place`, bytes that were drawn are copied: the rasterizer filters
  // several slices faster if all are images. The store must be settled() first if it says so.
  bool must_settle_to_sample(bool in_place) const;
  Texels::Slice sampled(bool in_place);

  // Whether these are its texels as they stand, and no target.
  bool has_given(const Texels::Slice& slice) const;

  // Holds all that was written since forget_changes().
  Rect changes() const { return has_buffers() ? area() : changes_; }
  void forget_changes() { changes_ = {}; }

  const InternalFormat format;
  const ivec2 size;
  const int samples;
  std::string blocks;  // of a compressed format, once it has been written

 private:
  Buffers make_buffers(ivec2 buffer_size) const;
  void merge_corner();
  bool is_sampled_in_place(bool in_place) const {
    return has_buffers() && (in_place || !format.has_bytes() || samples > 1);
  }
  Image& texels_to_write(const Rect& written);
  PackedImage& words_to_write(const Rect& written);
  void copy_for_sampling(const Rect& area, Image& image) const;

  // These take and give whole rows of the area.
  template <class Value>
  void read_band(const Rect& band, Value* values) const;
  template <class Value>
  void write_band(const Rect& band, const Value* values, const Rect& written);

  // One of these, or neither while they are zeros.
  std::shared_ptr<Image> texels_;  // with the format applied
  std::shared_ptr<PackedImage> words_;
  Buffers whole_;
  Buffers corner_;
  ivec2 corner_size_{0};
  bool are_buffers_counted_ = false;
  Rect changes_;
  std::shared_ptr<Image> copy_;  // of what was drawn
};

// Does the context's queued work, if that may concern the store.
ImageStore& settled(Context& c, ImageStore& store);

}  // namespace rc::gl
