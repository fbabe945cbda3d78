#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "frame/render_pass.h"
#include "frame/texture.h"
#include "raster/buffer.h"

namespace rc::raster {

// The contents of targets. Threads may look them up at once.
class BufferPool {
 public:
  Buffer& operator[](const TexelsHandle& target);

  // Comes before a pass is planned. What follows gives references that last until the next.
  void begin_pass(const RenderPass& pass);

  // A target's contents or, if this pass draws into it, a copy: lookups must not race with tiles.
  const Buffer& to_sample(const TexelsHandle& target);

  // A texture's given texels, or a copy of its target's, which is kept until that is drawn into.
  TexelsHandle texels_of(const Texture& texture);

  // For when targets may have changed in other ways.
  void forget_copies() { copies_.clear(); }

  // Frees the contents of those that nobody names any more.
  void drop_dead();

 private:
  using CopyKey = std::tuple<const Texels*, TextureFormat, bool>;

  std::recursive_mutex mutex_;
  std::map<std::weak_ptr<const Texels>, Buffer, std::owner_less<>> buffers_;
  std::map<CopyKey, TexelsHandle> copies_;
  std::map<const Texels*, std::optional<Buffer>> attached_;
};

}  // namespace rc::raster
