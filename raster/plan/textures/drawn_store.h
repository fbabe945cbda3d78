// A TexelStore of a target's bytes, which follows it from pass to pass.
//
// Only the tiles that have changed are laid out again, and only once a lookup filters. The threads
// that then wait for it share that work.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "raster/buffer.h"
#include "raster/plan/textures/texel_store.h"

namespace rc::raster {

class DrawnStore final : public TexelStore {
 public:
  DrawnStore(const Buffer& buffer, TextureFormat its_format, const Rim& its_rim);

  // Comes before a pass's lookups, during which the buffer must not change.
  void follow(const Buffer& buffer);

  const TextureFormat format;

 private:
  void catch_up(const Texels& texels, int level) const override;
  void lay_out_tile(int tile) const;
  void lay_out_rim() const;
  TexelPair* row(int y) const { return &pairs[std::size_t{levels[0].pitch} * (y + 1) + 1]; }

  const Buffer* buffer_ = nullptr;
  mutable std::vector<std::uint32_t> revisions_;  // of the tiles, as they were laid out
  std::vector<int> stale_tiles_;
  mutable std::atomic<std::size_t> taken_ = 0, finished_ = 0;
};

}  // namespace rc::raster
