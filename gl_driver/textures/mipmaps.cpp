#include "gl_driver/textures/mipmaps.h"

#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/pixels/stretch.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

// Where a side is odd, a bilinear sample keeps a thin line that an area's mean would fade. Programs
// are tuned on drivers that sample.
LargeVector<Rgba8> shrunk_colors(ImageStore& from, ivec2 size) {
  Image source;
  source.width = from.size.x;
  source.height = from.size.y;
  source.pixels = from.read<Rgba8>(from.area());
  if (from.size == 2 * size) return shrink(source, size).pixels;
  const Zoom zoom{{0, 0}, {0, 0}, dvec2(size) / dvec2(from.size)};
  return stretch_linearly(source.pixels, from.area(), zoom, {{0, 0}, size});
}

void shrink_colors(const TextureImage& from, const TextureImage& to) {
  for (int z = 0; z < to.size.z; ++z) {
    ImageStore& slice = *to.slices[z];
    LargeVector<Rgba8> mean = shrunk_colors(*from.slices[2 * z], slice.size);
    if (from.size.z > 1) {
      const LargeVector<Rgba8> other = shrunk_colors(*from.slices[2 * z + 1], slice.size);
      for (std::size_t i = 0; i < mean.size(); ++i) {
        mean[i] = (glm::ivec4(mean[i]) + glm::ivec4(other[i]) + 1) / 2;
      }
    }
    slice.write(slice.area(), mean);
  }
}

void shrink_depths(ImageStore& from, ImageStore& to) {
  const LargeVector<double> depths = from.read<double>(from.area());
  const ivec2 step = glm::min(from.size - 1, 1) * ivec2(1, from.size.x);
  to.write_rows<double>(to.area(), [&](int y, std::span<double> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const double* at = &depths[2 * (static_cast<std::size_t>(y) * from.size.x + x)];
      row[x] = (at[0] + at[step.x] + at[step.y] + at[step.x + step.y]) / 4;
    }
  });
}

void generate_mipmap(Context& c, GLenum target) {
  require(target != GL_TEXTURE_RECTANGLE, GL_INVALID_ENUM);
  TextureObject& texture = bound_texture(c, target);
  const std::scoped_lock lock(texture.mutex);
  if (!texture.has_base_level()) return require(texture.face_count() == 1, GL_INVALID_OPERATION);
  for (int face = 0; face < texture.face_count(); ++face) generate_mipmaps(c, texture, face);
}

}  // namespace

void generate_mipmaps(Context& c, TextureObject& texture, int face) {
  const int base = texture.parameters.base_level;
  const int last = std::min(texture.parameters.max_level, max_texture_levels - 1);
  for (const auto& slice : texture.image(face, base).slices) settled(c, *slice);
  c.changed(stale::textures | stale::target);
  for (int level = base; level < last; ++level) {
    const TextureImage& from = texture.image(face, level);
    if (from.slices.empty() || from.size == ivec3(1)) break;
    TextureImage to{from.format_name, from.format, next_level_size(from.size), from.border};
    to.allocate();
    if (from.format.has_depth()) {
      shrink_depths(*from.slices[0], *to.slices[0]);
    } else {
      shrink_colors(from, to);
    }
    texture.image(face, level + 1) = std::move(to);
  }
}

GL_UNLISTED(glGenerateMipmap, generate_mipmap)

}  // namespace rc::gl
