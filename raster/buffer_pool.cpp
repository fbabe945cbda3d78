#include "raster/buffer_pool.h"

#include <new>

#include "raster/layout.h"

namespace rc::raster {

Buffer& BufferPool::operator[](const TexelsHandle& target) {
  if (target->contents) return *target->contents;
  const std::lock_guard lock(mutex_);
  return buffers_.try_emplace(target, target->format, target->size, target->samples).first->second;
}

void BufferPool::begin_pass(const RenderPass& pass) {
  std::erase_if(copies_,
                [&](const auto& copy) { return attached_.contains(std::get<0>(copy.first)); });
  attached_.clear();
  for (const auto& color : pass.colors) attached_[color.buffer.get()];
  attached_[pass.depth.buffer.get()];
}

const Buffer& BufferPool::to_sample(const TexelsHandle& target) {
  const Buffer& buffer = (*this)[target];
  // Lookups number its words in 31 bits.
  const auto tiles = static_cast<std::size_t>(buffer.tiles().x) * buffer.tiles().y;
  if (tiles * tile_pixels * buffer.words_per_pixel >> 31 != 0) throw std::bad_alloc();

  const auto found = attached_.find(target.get());
  if (found == attached_.end()) return buffer;
  const std::lock_guard lock(mutex_);
  return found->second ? *found->second : found->second.emplace(buffer);
}

TexelsHandle BufferPool::texels_of(const Texture& texture) {
  if (!texture.texels->is_target()) return texture.texels;
  const bool has_mipmaps = uses_mipmaps(texture.sampler.min_filter);
  const std::lock_guard lock(mutex_);
  TexelsHandle& copy = copies_[{texture.texels.get(), texture.format, has_mipmaps}];
  if (copy) return copy;
  const auto image = std::make_shared<Image>();
  image->resize(texture.size());
  (*this)[texture.texels].read({ivec2(0), texture.size()}, image->pixels.data());
  for (Rgba8& texel : image->pixels) texel = apply_format(texel, texture.format);
  std::vector<Texels::Level> levels{{image}};
  if (has_mipmaps) add_mipmaps(levels);
  return copy = std::make_shared<const Texels>(std::move(levels));
}

void BufferPool::drop_dead() {
  std::erase_if(buffers_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace rc::raster
