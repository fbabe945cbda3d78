// Images to sample or to draw into, apart from how that is done.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "base/memo.h"
#include "frame/format.h"
#include "frame/rect.h"
#include "images/image.h"

namespace rc {

namespace raster {
class Buffer;
}

// What a lookup returns for a stored colour: (L, L, L, 1) for luminance, (0, 0, 0, A) for alpha,
// and so on. One-channel formats take red, except `alpha`.
Rgba8 apply_format(Rgba8 color, TextureFormat format);
void apply_format(std::span<Rgba8> colors, TextureFormat format);

// Texels of a format other than rgba8, each as the words of a PackedSample, in rows.
struct PackedImage {
  BufferFormat format = BufferFormat::rgba8;
  ivec2 size{0};
  LargeVector<std::uint32_t> words;

  std::size_t first_word(int x, int y) const {
    return (static_cast<std::size_t>(y) * size.x + x) * layout_of(format).words();
  }
};

struct Texels;
using TexelsHandle = std::shared_ptr<const Texels>;

// Texels are given, or else they are a target's: what the last pass to store them left. Each
// backend keeps its own copy of either kind, so threads can share them.
struct Texels {
  // Each is as glTexImage2D takes it, with row 0 at t = 0. An Image has its texture's format
  // applied. Only the rasterizer takes the other two, of which the last is a target.
  using Slice =
      std::variant<std::shared_ptr<const Image>, std::shared_ptr<const PackedImage>, TexelsHandle>;

  // One slice; a cube map's six faces (+x -x +y -y +z -z); or those of a 3D texture or an array.
  using Level = std::vector<Slice>;

  // From one level up to the whole chain, each half the size of the last, rounded down.
  explicit Texels(std::vector<Level> given, BufferFormat given_format = BufferFormat::rgba8,
                  glm::ivec3 given_border = glm::ivec3(0));

  Texels(BufferFormat target_format, ivec2 target_size, int sample_count = 1)
      : format(target_format), size(target_size), samples(sample_count) {}

  bool is_target() const { return levels.empty(); }
  bool is_depth() const { return layout_of(format).aspect == Aspect::depth; }
  bool has_only_images() const { return has_only_images_; }

  int level_count() const { return static_cast<int>(levels.size()); }
  int layer_count(int level = 0) const { return static_cast<int>(levels[level].size()); }
  const Image& image(int level = 0, int layer = 0) const {
    return *std::get<std::shared_ptr<const Image>>(levels[level][layer]);
  }

  // Calls visit(target) for these texels, or for those of their slices that are targets.
  template <class Visit>
  void for_each_target(const Visit& visit) const {
    if (is_target()) return visit(*this);
    for (int level = 0; !has_only_images_ && level < level_count(); ++level) {
      for (const Slice& slice : levels[level]) {
        if (const auto* target = std::get_if<TexelsHandle>(&slice)) visit(**target);
      }
    }
  }

  const BufferFormat format = BufferFormat::rgba8;
  const glm::ivec3 border{0};  // 1 along an axis where each level has a texel more at both ends
  const ivec2 size;            // without those
  const int samples = 1;
  std::vector<Level> levels;

  // For the rasterizer, and shared by all its threads and contexts: its layouts of given texels,
  // and the contents of a target that the front end also reads and writes.
  Memo layouts;
  std::shared_ptr<raster::Buffer> contents;

 private:
  bool has_only_images_ = false;
};

// Continues a chain of 2D images or cube faces down to 1x1.
void add_mipmaps(std::vector<Texels::Level>& levels);

enum class Mipmaps { no, yes };

// From one picture, or six square ones of a size, as they are in a file. Throws InputError.
TexelsHandle make_texels(std::vector<Image> faces, TextureFormat format, Mipmaps mipmaps);

}  // namespace rc
