// Texels laid out so that one 16-byte load fetches a whole 2x2 footprint.
//
// Each entry pairs a texel with the one in the next row, which doubles the memory. A level also has
// a rim of the texels that its wrap modes put there, so that no footprint straddles an edge.
// The largest mip levels are laid out only when a lookup needs them, which in a small picture is
// seldom. Until then their memory is not touched.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "frame/texture.h"

namespace rc::raster {

struct TexelPair {
  Rgba8 lower;
  Rgba8 upper;
};

// Texel (x, y) is the lower of entry `first + (y + 1) * pitch + (x + 1)`, for x and y from -1 up to
// the width and the height.
struct alignas(16) MipLevel {
  float width;
  float height;
  std::uint32_t first;
  std::uint32_t pitch;
};

// Slice z of a 3D texture's level is `(z + 1) * stride` entries further on, likewise.
struct alignas(16) Slices {
  float count;
  std::uint32_t stride;
};

struct Rim {
  std::array<Wrap, 2> wrap{};
  std::optional<Wrap> wrap_slices;  // of a 3D texture
  Rgba8 border{0};
  bool is_seamless = false;  // a cube's face has those of its neighbours
  bool operator==(const Rim&) const = default;
};

// The texel that an index in or just outside an image stands for; none for the border.
std::optional<int> wrapped(int index, int size, Wrap wrap);

struct TexelStore {
  TexelStore(const Texels& texels, const Rim& its_rim);
  virtual ~TexelStore() = default;

  // Comes before a read of this level or of smaller ones. Any thread may call it.
  void prepare(const Texels& texels, int level) const {
    if (level < first_ready_.load(std::memory_order_acquire)) catch_up(texels, level);
  }

  // Follows a change to an area of one image.
  void update(const Texels& texels, int level, int layer, const Rect& area);

  Rim rim;

  std::array<MipLevel, 16> levels{};  // of the first face
  std::array<Slices, 16> slices{};
  std::uint32_t face_stride = 0;
  mutable LargeVector<TexelPair> pairs;

 protected:
  // Has one level, which is not ready.
  TexelStore(ivec2 size, const Rim& its_rim);

  virtual void catch_up(const Texels& texels, int level) const { lay_out_from(texels, level); }

  mutable std::atomic<int> first_ready_;

 private:
  void lay_out_from(const Texels& texels, int first) const;
  void lay_out(const Texels& texels, int level, int layer, const Rect& area, bool has_rim) const;
  void join(const Texels& texels, int level) const;

  mutable std::mutex mutex_;
};

}  // namespace rc::raster
