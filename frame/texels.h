// A texture's images, apart from how they are sampled.
#pragma once

#include <memory>
#include <vector>

#include "base/memo.h"
#include "images/image.h"

namespace rc {

// What a lookup returns for a stored colour: (L, L, L, 1) for luminance, (0, 0, 0, A) for alpha,
// and so on. One-channel formats take red, except `alpha`.
Rgba8 apply_format(Rgba8 color, TextureFormat format);

// Immutable. A texture that changes gets new Texels, which share the images that stayed.
class Texels {
 public:
  // One image; a cube map's six faces (+x -x +y -y +z -z); or a 3D texture's slices. Each is as
  // glTexImage2D takes it, with row 0 at t = 0, and has the format applied.
  using Level = std::vector<std::shared_ptr<const Image>>;

  // From one level up to the whole chain, each half the size of the last, rounded down.
  Texels(TextureFormat format, std::vector<Level> levels)
      : format_(format), levels_(std::move(levels)) {}

  TextureFormat format() const { return format_; }
  int level_count() const { return static_cast<int>(levels_.size()); }
  int layer_count(int level = 0) const { return static_cast<int>(levels_[level].size()); }
  const Image& image(int level = 0, int layer = 0) const { return *levels_[level][layer]; }

  // For the rasterizer's own layouts of the texels, which all its threads share.
  const Memo& memo() const { return memo_; }

 private:
  TextureFormat format_;
  std::vector<Level> levels_;
  Memo memo_;
};

using TexelsHandle = std::shared_ptr<const Texels>;

// Continues a chain of 2D images or cube faces down to 1x1.
void add_mipmaps(std::vector<Texels::Level>& levels);

enum class Mipmaps { no, yes };

// From one picture, or six square ones of a size, as they are in a file. Throws InputError.
TexelsHandle make_texels(std::vector<Image> faces, TextureFormat format, Mipmaps mipmaps);

}  // namespace rc
