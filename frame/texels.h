// Images to sample or to draw into, apart from how that is done.
#pragma once

#include <memory>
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

// Texels are given, or else they are a target's: what the last pass to store them left. Each
// backend keeps its own copy of either kind, so threads can share them.
struct Texels {
  // One image; a cube map's six faces (+x -x +y -y +z -z); or a 3D texture's slices. Each is as
  // glTexImage2D takes it, with row 0 at t = 0, and has its texture's format applied.
  using Level = std::vector<std::shared_ptr<const Image>>;

  // From one level up to the whole chain, each half the size of the last, rounded down.
  explicit Texels(std::vector<Level> given) : size(given[0][0]->size()), levels(std::move(given)) {}

  Texels(BufferFormat target_format, ivec2 target_size, int sample_count = 1)
      : format(target_format), size(target_size), samples(sample_count) {}

  bool is_target() const { return levels.empty(); }
  bool is_depth() const { return layout_of(format).aspect == Aspect::depth; }

  int level_count() const { return static_cast<int>(levels.size()); }
  int layer_count(int level = 0) const { return static_cast<int>(levels[level].size()); }
  const Image& image(int level = 0, int layer = 0) const { return *levels[level][layer]; }

  const BufferFormat format = BufferFormat::rgba8;
  const ivec2 size;
  const int samples = 1;
  std::vector<Level> levels;

  // For the rasterizer, and shared by all its threads and contexts: its layouts of given texels,
  // and the contents of a target that the front end also reads and writes.
  Memo layouts;
  std::shared_ptr<raster::Buffer> contents;
};

using TexelsHandle = std::shared_ptr<const Texels>;

// Continues a chain of 2D images or cube faces down to 1x1.
void add_mipmaps(std::vector<Texels::Level>& levels);

enum class Mipmaps { no, yes };

// From one picture, or six square ones of a size, as they are in a file. Throws InputError.
TexelsHandle make_texels(std::vector<Image> faces, TextureFormat format, Mipmaps mipmaps);

}  // namespace rc
