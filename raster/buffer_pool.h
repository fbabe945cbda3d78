#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "frame/texture.h"
#include "raster/buffer.h"

namespace rc::raster {

// The contents of targets. Threads may look them up at once.
class BufferPool {
 public:
  Buffer& operator[](const TexelsHandle& target);

  // A texture's given texels, or a copy of its target's, which is made once until forget_copies().
  TexelsHandle texels_of(const Texture& texture);
  void forget_copies() { copies_.clear(); }

  // Frees the contents of those that nobody names any more.
  void drop_dead();

 private:
  using CopyKey = std::tuple<const Texels*, TextureFormat, bool>;

  std::recursive_mutex mutex_;
  std::map<std::weak_ptr<const Texels>, Buffer, std::owner_less<>> buffers_;
  std::map<CopyKey, TexelsHandle> copies_;
};

}  // namespace rc::raster
