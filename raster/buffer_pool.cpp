#include "raster/buffer_pool.h"

#include <algorithm>
#include <new>

#include "frame/pbr/color.h"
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

std::shared_ptr<const TexelStore> BufferPool::store_of(const Texture& texture, const Rim& rim) {
  constexpr std::size_t most_stores = 4;  // of one target, for a border colour that keeps changing
  const Buffer& buffer = to_sample(texture.texels);
  const std::lock_guard lock(mutex_);
  auto& stores = stores_[texture.texels];
  auto found = std::ranges::find_if(stores, [&](const auto& store) {
    return store->rim == rim && store->format == texture.format;
  });
  if (found == stores.end()) {
    if (stores.size() == most_stores) stores.erase(stores.begin());
    found = stores.insert(stores.end(), std::make_shared<DrawnStore>(buffer, texture.format, rim));
  }
  (*found)->follow(buffer);
  return *found;
}

const Texels& BufferPool::with_mipmaps(const Texture& texture, bool is_srgb) {
  const std::lock_guard lock(mutex_);
  TexelsHandle& copy = copies_[{texture.texels.get(), texture.format, is_srgb}];
  if (copy) return *copy;
  const auto image = std::make_shared<Image>();
  image->resize(texture.size());
  (*this)[texture.texels].read({ivec2(0), texture.size()}, image->pixels.data());
  apply_format(image->pixels, texture.format);
  std::vector<Texels::Level> levels{{image}};
  (is_srgb ? add_srgb_mipmaps : add_mipmaps)(levels);
  copy = std::make_shared<const Texels>(std::move(levels));
  return *copy;
}

void BufferPool::drop_dead() {
  const auto is_dead = [](const auto& entry) { return entry.first.expired(); };
  std::erase_if(buffers_, is_dead);
  std::erase_if(stores_, is_dead);
}

}  // namespace rc::raster
