#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "frame/render_pass.h"
#include "frame/texture.h"
#include "raster/buffer.h"
#include "raster/plan/textures/drawn_store.h"

namespace rc::raster {

// The contents of targets. Threads may look them up at once.
class BufferPool {
 public:
  Buffer& operator[](const TexelsHandle& target);

  // Comes before a pass is planned. What follows gives references that last until the next.
  void begin_pass(const RenderPass& pass);

  // A target's contents or, if this pass draws into it, a copy: lookups must not race with tiles.
  const Buffer& to_sample(const TexelsHandle& target);

  // Of a texture whose texels are a target of bytes.
  std::shared_ptr<const TexelStore> store_of(const Texture& texture, const Rim& rim);

  // A copy of such a target with mipmaps, which is kept until that is drawn into.
  // With `is_srgb`, they are averaged in linear light.
  const Texels& with_mipmaps(const Texture& texture, bool is_srgb);

  // Between frames, when targets may change in other ways.
  void forget_copies() {
    copies_.clear();
    attached_.clear();
  }

  // Frees the contents of those that nobody names any more.
  void drop_dead();

 private:
  using CopyKey = std::tuple<const Texels*, TextureFormat, bool>;
  template <class T>
  using ForEachTarget = std::map<std::weak_ptr<const Texels>, T, std::owner_less<>>;

  std::recursive_mutex mutex_;
  ForEachTarget<Buffer> buffers_;
  ForEachTarget<std::vector<std::shared_ptr<DrawnStore>>> stores_;
  std::map<CopyKey, TexelsHandle> copies_;
  std::map<const Texels*, std::optional<Buffer>> attached_;
};

}  // namespace rc::raster
