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

}  // namespace

ImageStore::ImageStore(const InternalFormat& image_format, ivec2 image_size, int sample_count)
    : format(image_format), size(image_size), samples(sample_count) {
  if (!area().empty() && (!format.has_color() || samples > 1)) whole_ = make_buffers(size);
}

ImageStore::Buffers ImageStore::make_buffers(ivec2 buffer_size) const {
  const auto make_if = [&](bool is_wanted, BufferFormat kind) {
    return is_wanted ? raster::make_target(kind, buffer_size, samples) : nullptr;
  };
  return {make_if(format.has_color(), BufferFormat::rgba8),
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
    whole_ = make_buffers(size);
    if (texels_) whole_.of<Rgba8>()->write(area(), texels_->pixels.data());
    texels_.reset();
  }
  return whole_;
}

const ImageStore::Buffers& ImageStore::buffers_to_draw(ivec2 pass_size) {
  sampled_.reset();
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
void ImageStore::read_rows(const Rect& area, const RowVisitor<Value>& take) {
  if (area.empty()) return;
  merge_corner();
  const raster::Buffer* buffer = whole_.of<Value>();
  for_each_band<Value>(area, [&](const Rect& band, Value* values) {
    if (buffer != nullptr) buffer->read(band, values);
    if constexpr (std::is_same_v<Value, Rgba8>) {
      for (int y = 0; buffer == nullptr && y < band.size.y; ++y) {
        Rgba8* row = values + y * band.size.x;
        if (texels_) std::copy_n(&texels_->at(band.origin.x, band.origin.y + y), band.size.x, row);
        if (!texels_) std::fill_n(row, band.size.x, Rgba8(0));
      }
      keep_channels(std::span(values, band.size.x * band.size.y), format.kept_channels());
    }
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

template <class Value>
void ImageStore::write_rows(const Rect& area, const RowVisitor<Value>& fill) {
  if (area.empty()) return;
  merge_corner();
  changes_ = bounding_box(changes_, area);
  std::shared_ptr<Image> converted = std::move(sampled_);
  if (converted.use_count() > 1) converted.reset();  // it is `texels_`, or a draw's
  if (raster::Buffer* buffer = whole_.of<Value>()) {
    for_each_band<Value>(area, [&](const Rect& band, Value* values) {
      visit_rows(area, band, values, fill);
      buffer->write(band, values);
    });
  } else if constexpr (std::is_same_v<Value, Rgba8>) {
    Image& texels = texels_to_write(area);
    for (int y = 0; y < area.size.y; ++y) {
      const std::span row(&texels.at(area.origin.x, area.origin.y + y), area.size.x);
      fill(y, row);
      apply_format(row, texture_format_of(format.base));
    }
  }
  if (converted) convert_for_sampling(area, *converted);
  sampled_ = std::move(converted);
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

void ImageStore::convert_for_sampling(const Rect& area, Image& image) {
  const auto row_of = [&](int y) {
    return std::span(&image.at(area.origin.x, area.origin.y + y), area.size.x);
  };
  if (format.has_depth()) {
    read_rows<double>(area, [&](int y, std::span<double> row) {
      std::ranges::transform(row, row_of(y).begin(),
                             [](double depth) { return to_rgba8(vec4(depth)); });
      apply_format(row_of(y), sampled_format_);
    });
  } else {
    read_rows<Rgba8>(area, [&](int y, std::span<Rgba8> row) {
      if (format.trait == InternalFormat::srgb) decode_srgb(row);
      apply_format(row, sampled_format_);
      std::ranges::copy(row, row_of(y).begin());
    });
  }
}

std::shared_ptr<const Image> ImageStore::sampled(TextureFormat as) {
  if (has_sampled(as)) return sampled_;
  sampled_format_ = as;
  if (texels_ && format.trait != InternalFormat::srgb) return sampled_ = texels_;

  auto image = std::make_shared<Image>();
  image->resize(size);
  convert_for_sampling(area(), *image);
  return sampled_ = std::move(image);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define INSTANTIATE(Value)                                                     \
  template void ImageStore::read_rows(const Rect&, const RowVisitor<Value>&);  \
  template void ImageStore::write_rows(const Rect&, const RowVisitor<Value>&); \
  template LargeVector<Value> ImageStore::read(const Rect&);                   \
  template void ImageStore::write(const Rect&, const LargeVector<Value>&);
// NOLINTEND(bugprone-macro-parentheses)
INSTANTIATE(Rgba8)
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
