#include "gl_driver/textures/image_store.h"

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "gl_driver/context.h"
#include "gl_driver/textures/texel_formats.h"

namespace rc::gl {
namespace {

void copy_corner(const ImageStore::Buffers& from, const ImageStore::Buffers& to, ivec2 size) {
  for (const auto aspect :
       {&ImageStore::Buffers::color, &ImageStore::Buffers::depth, &ImageStore::Buffers::stencil}) {
    if (to.*aspect) (to.*aspect)->contents->copy(*(from.*aspect)->contents, {{0, 0}, size}, {0, 0});
  }
}

// Calls visit(band, values) for bands of rows that stay in the cache.
template <class Value, class Visit>
void for_each_band(const Rect& area, const Visit& visit) {
  constexpr int rows = 16;
  std::vector<Value> values(static_cast<std::size_t>(area.size.x) * std::min(rows, area.size.y));
  for (int y = 0; y < area.size.y; y += rows) {
    visit(Rect{area.origin + ivec2(0, y), {area.size.x, std::min(rows, area.size.y - y)}},
          values.data());
  }
}

template <class Value>
void visit_rows(const Rect& area, const Rect& band, Value* values,
                const ImageStore::RowVisitor<Value>& visit) {
  for (int y = 0; y < band.size.y; ++y) {
    visit(band.origin.y - area.origin.y + y, std::span(values + y * band.size.x, band.size.x));
  }
}

template <class Value>
constexpr bool is_color = std::is_same_v<Value, Rgba8> || std::is_same_v<Value, dvec4>;

std::size_t pixels_in(const Rect& area) {
  return static_cast<std::size_t>(area.size.x) * area.size.y;
}

// `convert` takes each of a band's values to another type.
template <class From, class Convert>
auto converted(const Rect& band, const From* values, const Convert& convert) {
  std::vector<decltype(convert(*values))> result(pixels_in(band));
  std::transform(values, values + result.size(), result.begin(), convert);
  return result;
}

dvec4 widened(Rgba8 color) { return dvec4(color) / 255.0; }
Rgba8 narrowed(const dvec4& color) { return to_rgba8(vec4(color)); }

}  // namespace

ImageStore::ImageStore(const InternalFormat& image_format, ivec2 image_size, int sample_count)
    : format(image_format), size(image_size), samples(sample_count) {
  if (!area().empty() && (!format.has_color() || samples > 1)) whole_ = make_buffers(size);
}

ImageStore::Buffers ImageStore::make_buffers(ivec2 buffer_size) const {
  const auto make_if = [&](bool is_wanted, BufferFormat kind) {
    return is_wanted ? raster::make_target(kind, buffer_size, samples) : nullptr;
  };
  return {make_if(format.has_color(), format.stored),
          make_if(format.has_depth(), format.depth_format()),
          make_if(format.has_stencil(), BufferFormat::stencil8)};
}

void ImageStore::merge_corner() {
  if (corner_size_ == ivec2(0)) return;
  copy_corner(corner_, whole_, corner_size_);
  corner_ = {};
  corner_size_ = {0, 0};
}

bool ImageStore::must_settle_for(ivec2 pass_size) const {
  return corner_size_ != (pass_size == size ? ivec2(0) : pass_size);
}

const ImageStore::Buffers& ImageStore::buffers_to_read() {
  merge_corner();
  if (!has_buffers()) {
    const Buffers buffers = make_buffers(size);
    if (texels_) buffers.of<Rgba8>()->write(area(), texels_->pixels.data());
    if (words_) {
      for_each_band<PackedSample>(area(), [&](const Rect& band, PackedSample* values) {
        read_band(band, values);
        buffers.of<PackedSample>()->write(band, values);
      });
    }
    whole_ = buffers;
    texels_.reset();
    words_.reset();
  }
  return whole_;
}

const ImageStore::Buffers& ImageStore::buffers_to_draw(ivec2 pass_size) {
  copy_.reset();
  if (pass_size == size) return buffers_to_read();
  if (pass_size != corner_size_) {
    buffers_to_read();
    corner_ = make_buffers(pass_size);
    copy_corner(whole_, corner_, pass_size);
    corner_size_ = pass_size;
  }
  return corner_;
}

void ImageStore::count_buffers(Context& c) {
  if (!std::exchange(are_buffers_counted_, true)) hold_bytes(c, bytes());
}

template <class Value>
void ImageStore::read_band(const Rect& band, Value* values) const {
  const std::size_t count = pixels_in(band);
  const auto read_as = [&]<class Other>(Other, const auto& convert) {
    std::vector<Other> others(count);
    read_band(band, others.data());
    std::ranges::transform(others, values, convert);
  };
  if constexpr (std::is_same_v<Value, Rgba8>) {
    if (!format.has_bytes()) return read_as(dvec4(), narrowed);
  } else if constexpr (std::is_same_v<Value, dvec4>) {
    if (format.has_bytes()) return read_as(Rgba8(), widened);
  }

  // NOLINTBEGIN(bugprone-branch-clone): it takes the branches that are compiled away for equal
  if (const raster::Buffer* buffer = whole_.of<Value>()) {
    buffer->read(band, values);
  } else if constexpr (std::is_same_v<Value, dvec4>) {
    read_as(PackedSample(), [&](const auto& words) { return unpack_color(format.stored, words); });
  } else if (!texels_ && !words_) {
    std::fill_n(values, count, Value{});
  } else if constexpr (std::is_same_v<Value, Rgba8>) {
    for (int y = 0; y < band.size.y; ++y) {
      std::copy_n(&texels_->at(band.origin.x, band.origin.y + y), band.size.x,
                  values + y * band.size.x);
    }
  } else if constexpr (std::is_same_v<Value, PackedSample>) {
    read_words(*words_, band, values);
  }
  // NOLINTEND(bugprone-branch-clone)
  if constexpr (is_color<Value>) keep_channels(std::span(values, count), format.kept_channels());
}

template <class Value>
void ImageStore::write_band(const Rect& band, const Value* values, const Rect& written) {
  const auto write_as = [&](const auto& convert) {
    write_band(band, converted(band, values, convert).data(), written);
  };
  if constexpr (std::is_same_v<Value, Rgba8>) {
    if (!format.has_bytes()) return write_as(widened);
  } else if constexpr (std::is_same_v<Value, dvec4>) {
    if (format.has_bytes()) return write_as(narrowed);
  }

  if (raster::Buffer* buffer = whole_.of<Value>()) return buffer->write(band, values);
  if constexpr (std::is_same_v<Value, dvec4>) {
    write_as([&](const dvec4& color) { return pack_color(format.stored, color); });
  } else if constexpr (std::is_same_v<Value, PackedSample>) {
    write_words(values, band, words_to_write(written));
  } else if constexpr (std::is_same_v<Value, Rgba8>) {
    Image& texels = texels_to_write(written);
    for (int y = 0; y < band.size.y; ++y) {
      const std::span row(&texels.at(band.origin.x, band.origin.y + y), band.size.x);
      std::copy_n(values + y * row.size(), row.size(), row.data());
      apply_format(row, texture_format_of(format.base));
    }
  }
}

template <class Value>
void ImageStore::read_rows(const Rect& area, const RowVisitor<Value>& take) {
  if (area.empty()) return;
  merge_corner();
  for_each_band<Value>(area, [&](const Rect& band, Value* values) {
    read_band(band, values);
    visit_rows(area, band, values, take);
  });
}

// Queued draws may still sample the old texels.
Image& ImageStore::texels_to_write(const Rect& written) {
  if (texels_.use_count() == 1) return *texels_;
  if (written == area()) {
    auto fresh = std::make_shared<Image>();
    fresh->resize(size);
    texels_ = std::move(fresh);
  } else if (texels_) {
    texels_ = std::make_shared<Image>(*texels_);
  } else {
    texels_ = std::make_shared<Image>(size, apply_format(Rgba8(0), texture_format_of(format.base)));
  }
  return *texels_;
}

PackedImage& ImageStore::words_to_write(const Rect& written) {
  if (words_.use_count() == 1) return *words_;
  auto fresh = std::make_shared<PackedImage>(PackedImage{format.stored, size});
  fresh->words.resize(fresh->first_word(0, size.y));
  if (written != area() && words_) {
    std::ranges::copy(words_->words, fresh->words.begin());
  } else if (written != area()) {
    std::ranges::fill(fresh->words, 0);
  }
  words_ = std::move(fresh);
  return *words_;
}

template <class Value>
void ImageStore::write_rows(const Rect& area, const RowVisitor<Value>& fill) {
  if (area.empty()) return;
  merge_corner();
  changes_ = bounding_box(changes_, area);
  if (copy_.use_count() > 1) copy_.reset();  // a draw has it
  if constexpr (std::is_same_v<Value, Rgba8>) {
    if (format.has_bytes() && !has_buffers()) {  // most uploads, so they are not staged
      Image& texels = texels_to_write(area);
      for (int y = 0; y < area.size.y; ++y) {
        const std::span row(&texels.at(area.origin.x, area.origin.y + y), area.size.x);
        fill(y, row);
        apply_format(row, texture_format_of(format.base));
      }
      return;
    }
  }
  for_each_band<Value>(area, [&](const Rect& band, Value* values) {
    visit_rows(area, band, values, fill);
    write_band(band, values, area);
  });
  if (copy_) copy_for_sampling(area, *copy_);
}

template <class Value>
LargeVector<Value> ImageStore::read(const Rect& area) {
  const std::size_t width = area.size.x;
  LargeVector<Value> values(width * area.size.y);
  read_rows<Value>(
      area, [&](int y, std::span<Value> row) { std::ranges::copy(row, &values[y * width]); });
  return values;
}

template <class Value>
void ImageStore::write(const Rect& area, const LargeVector<Value>& values) {
  write_rows<Value>(area, [&](int y, std::span<Value> row) {
    std::copy_n(&values[y * row.size()], row.size(), row.data());
  });
}

void ImageStore::copy_for_sampling(const Rect& area, Image& image) const {
  for_each_band<Rgba8>(area, [&](const Rect& band, Rgba8* values) {
    whole_.of<Rgba8>()->read(band, values);
    apply_format(std::span(values, pixels_in(band)), texture_format_of(format.base));
    for (int y = 0; y < band.size.y; ++y) {
      std::copy_n(values + y * band.size.x, band.size.x,
                  &image.at(band.origin.x, band.origin.y + y));
    }
  });
}

bool ImageStore::must_settle_to_sample(bool in_place) const {
  return is_sampled_in_place(in_place) ? must_settle_for(size) : has_buffers() && !copy_;
}

Texels::Slice ImageStore::sampled(bool in_place) {
  merge_corner();
  if (is_sampled_in_place(in_place)) return format.has_depth() ? whole_.depth : whole_.color;
  if (!format.has_bytes()) {
    if (!words_) words_to_write({});
    return words_;
  }
  if (!has_buffers()) {
    if (!texels_) texels_to_write({});
    return texels_;
  }
  if (!copy_) {
    auto image = std::make_shared<Image>();
    image->resize(size);
    copy_for_sampling(area(), *image);
    copy_ = std::move(image);
  }
  return copy_;
}

bool ImageStore::has_given(const Texels::Slice& slice) const {
  if (words_) return slice == Texels::Slice(words_);
  return (texels_ || copy_) && slice == Texels::Slice(texels_ ? texels_ : copy_);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define INSTANTIATE(Value)                                                     \
  template void ImageStore::read_rows(const Rect&, const RowVisitor<Value>&);  \
  template void ImageStore::write_rows(const Rect&, const RowVisitor<Value>&); \
  template LargeVector<Value> ImageStore::read(const Rect&);                   \
  template void ImageStore::write(const Rect&, const LargeVector<Value>&);
// NOLINTEND(bugprone-macro-parentheses)
INSTANTIATE(Rgba8)
INSTANTIATE(dvec4)
INSTANTIATE(PackedSample)
INSTANTIATE(double)
INSTANTIATE(std::uint8_t)
#undef INSTANTIATE

ImageStore& settled(Context& c, ImageStore& store) {
  if (store.has_buffers()) {
    flush(c);
    c.changed(stale::target);  // so that the store hears of the next draw into it
  }
  return store;
}

}  // namespace rc::gl
