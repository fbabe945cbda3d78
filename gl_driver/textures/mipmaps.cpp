#include "gl_driver/textures/mipmaps.h"

#include <algorithm>

#include "gl_driver/api/entry.h"
#include "gl_driver/pixels/stretch.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

// An area of the next level, whose size is `size`. Where a side is odd, a bilinear sample keeps a
// thin line that an area's mean would fade. Programs are tuned on drivers that sample.
LargeVector<Rgba8> shrunk_colors(ImageStore& from, ivec2 size, const Rect& area) {
  const bool is_even = from.size == 2 * size;
  const Rect read = intersection({2 * area.origin, 2 * area.size + (is_even ? 0 : 1)}, from.area());
  Image source;
  source.width = read.size.x;
  source.height = read.size.y;
  source.pixels = from.read<Rgba8>(read);
  if (is_even) return shrink(source, area.size).pixels;
  const Zoom zoom{{0, 0}, {0, 0}, dvec2(size) / dvec2(from.size)};
  return stretch_linearly(source.pixels, read, zoom, area);
}

// Texel x of a level is made of texels 2x to 2x + 2 of the last, at most.
Rect reach_in_next_level(const Rect& area) {
  if (area.empty()) return area;
  const ivec2 first = (area.origin - 1) / 2;
  return {first, (area.origin + area.size + 1) / 2 - first};
}

// Filters only what has changed, in either level, unless the level is new.
void shrink_colors(Context& c, TextureObject& texture, int face, int level, bool is_new) {
  const TextureImage& from = texture.image(face, level - 1);
  const TextureImage& to = texture.image(face, level);
  for (int z = 0; z < to.size.z; ++z) {
    ImageStore& near = *from.slices[2 * z];
    ImageStore& far = *from.slices[std::min(2 * z + 1, from.size.z - 1)];
    const ImageStore& slice = *to.slices[z];
    const Rect changes = bounding_box(
        reach_in_next_level(bounding_box(near.changes(), far.changes())), slice.changes());
    const Rect area = is_new ? slice.area() : intersection(changes, slice.area());
    if (area.empty()) continue;
    LargeVector<Rgba8> mean = shrunk_colors(near, slice.size, area);
    if (&far != &near) {
      const LargeVector<Rgba8> other = shrunk_colors(far, slice.size, area);
      for (std::size_t i = 0; i < mean.size(); ++i) {
        mean[i] = (glm::ivec4(mean[i]) + glm::ivec4(other[i]) + 1) / 2;
      }
    }
    texture.change(c, face, level, z, area, [&](ImageStore& store) { store.write(area, mean); });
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
  const ivec2 chain(base, last);
  bool is_new = texture.image(face, base).generated_chain != chain;
  int level = base;
  for (; level < last; ++level) {
    const TextureImage& from = texture.image(face, level);
    if (from.slices.empty() || from.size == ivec3(1)) break;
    TextureImage& to = texture.image(face, level + 1);
    is_new = is_new || to.generated_chain != chain || from.slices[0]->has_buffers();
    if (is_new) {
      TextureImage fresh{from.format_name, from.format, next_level_size(from.size), from.border};
      fresh.allocate();
      to = std::move(fresh);
    }
    if (from.format.has_depth()) {
      shrink_depths(*from.slices[0], *to.slices[0]);
    } else {
      shrink_colors(c, texture, face, level + 1, is_new);
    }
  }
  for (; level >= base; --level) {
    texture.image(face, level).generated_chain = chain;
    for (const auto& slice : texture.image(face, level).slices) slice->forget_changes();
  }
}

GL_UNLISTED(glGenerateMipmap, generate_mipmap)

}  // namespace rc::gl
