#include "raster/buffer_pool.h"

namespace rc::raster {

Buffer& BufferPool::operator[](const RenderbufferHandle& name) {
  if (auto* with_contents = dynamic_cast<Buffer*>(name.get())) return *with_contents;
  const std::lock_guard lock(mutex_);
  return buffers_.try_emplace(name, name->format, name->size, name->samples).first->second;
}

TexelsHandle BufferPool::texels_of(const Texture& texture) {
  const bool has_mipmaps = uses_mipmaps(texture.sampler.min_filter);
  const std::lock_guard lock(mutex_);
  TexelsHandle& copy = copies_[{texture.buffer.get(), texture.buffer_format, has_mipmaps}];
  if (copy) return copy;
  const auto image = std::make_shared<Image>();
  image->resize(texture.size());
  (*this)[texture.buffer].read({ivec2(0), texture.size()}, image->pixels.data());
  for (Rgba8& texel : image->pixels) texel = apply_format(texel, texture.buffer_format);
  std::vector<Texels::Level> levels{{image}};
  if (has_mipmaps) add_mipmaps(levels);
  return copy = std::make_shared<const Texels>(texture.buffer_format, std::move(levels));
}

void BufferPool::drop_dead() {
  std::erase_if(buffers_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace rc::raster
