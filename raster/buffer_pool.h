#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "frame/texture.h"
#include "raster/buffer.h"

namespace rc::raster {

// The contents of renderbuffers. Threads may look them up at once.
class BufferPool {
 public:
  Buffer& operator[](const RenderbufferHandle& name);

  // A copy of a texture's colour buffer, which is made once until forget_copies().
  TexelsHandle texels_of(const Texture& texture);
  void forget_copies() { copies_.clear(); }

  // Frees the contents of those that nobody names any more.
  void drop_dead();

 private:
  using CopyKey = std::tuple<const Renderbuffer*, TextureFormat, bool>;

  std::recursive_mutex mutex_;
  std::map<std::weak_ptr<Renderbuffer>, Buffer, std::owner_less<>> buffers_;
  std::map<CopyKey, TexelsHandle> copies_;
};

}  // namespace rc::raster
