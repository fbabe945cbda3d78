#include "raster/plan/textures/drawn_store.h"

#include <array>
#include <span>
#include <thread>

#include "raster/layout.h"

namespace rc::raster {

DrawnStore::DrawnStore(const Buffer& buffer, TextureFormat its_format, const Rim& its_rim)
    : TexelStore(buffer.size, its_rim),
      format(its_format),
      revisions_(static_cast<std::size_t>(buffer.tiles().x) * buffer.tiles().y) {}

void DrawnStore::follow(const Buffer& buffer) {
  buffer_ = &buffer;
  stale_tiles_.clear();
  for (int tile = 0; tile < std::ssize(revisions_); ++tile) {
    if (revisions_[tile] != buffer.revision(tile)) stale_tiles_.push_back(tile);
  }
  taken_ = 0;
  finished_ = 0;
  first_ready_ = stale_tiles_.empty() ? 0 : 1;
}

void DrawnStore::catch_up(const Texels& /*texels*/, int /*level*/) const {
  for (std::size_t i = taken_++; i < stale_tiles_.size(); i = taken_++) {
    lay_out_tile(stale_tiles_[i]);
    if (++finished_ < stale_tiles_.size()) continue;
    lay_out_rim();
    first_ready_ = 0;
  }
  while (first_ready_ != 0) std::this_thread::yield();
}

// A tile shares its first and last rows of entries with its neighbours, and writes its own halves.
void DrawnStore::lay_out_tile(int tile) const {
  const ivec2 corner = ivec2(tile % buffer_->tiles().x, tile / buffer_->tiles().x) * tile_side;
  const Rect area =
      intersection({{corner.x, buffer_->size.y - corner.y - tile_side}, ivec2(tile_side)},
                   {ivec2(0), buffer_->size});
  const int width = area.size.x, height = area.size.y;
  std::array<Rgba8, tile_pixels> texels;
  buffer_->read(area, texels.data());
  apply_format(std::span(texels.data(), width * height), format);

  // Whole words vectorise.
  const auto* in = reinterpret_cast<const std::uint32_t*>(texels.data());
  const auto words_of = [&](int y) {
    return reinterpret_cast<std::uint32_t*>(row(area.origin.y + y) + area.origin.x);
  };
  for (int x = 0; x < width; ++x) words_of(-1)[2 * x + 1] = in[x];
  for (int y = 0; y + 1 < height; ++y, in += width) {
    std::uint32_t* out = words_of(y);
    for (int x = 0; x < width; ++x) {
      out[2 * x] = in[x];
      out[2 * x + 1] = in[x + width];
    }
  }
  for (int x = 0; x < width; ++x) words_of(height - 1)[2 * x] = in[x];
  revisions_[tile] = buffer_->revision(tile);
}

void DrawnStore::lay_out_rim() const {
  const ivec2 size = buffer_->size;
  for (const int y : {-1, size.y, size.y + 1}) {
    const auto source = wrapped(y, size.y, rim.wrap[1]);
    for (int x = 0; x < size.x; ++x) {
      const Rgba8 texel = source ? row(*source)[x].lower : rim.border;
      if (y <= size.y) row(y)[x].lower = texel;
      if (y >= 0) row(y - 1)[x].upper = texel;
    }
  }
  for (const int x : {-1, size.x, size.x + 1}) {
    const auto source = wrapped(x, size.x, rim.wrap[0]);
    for (int y = -1; y <= size.y; ++y) {
      row(y)[x] = source ? row(y)[*source] : TexelPair{rim.border, rim.border};
    }
  }
}

}  // namespace rc::raster
