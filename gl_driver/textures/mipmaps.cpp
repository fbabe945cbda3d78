#include "gl_driver/textures/mipmaps.h"

#include <algorithm>
#include <type_traits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/pixels/stretch.h"
#include "gl_driver/textures/compression/compression.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

// A part of a slice, and the part of the next level's that is made of it.
struct Shrinking {
  Rect from, to;
};

// The inside, and each side and corner of a border, which are filtered apart.
std::vector<Shrinking> parts_of(const TextureImage& from, const TextureImage& to) {
  const auto part_of = [](const TextureImage& image, ivec2 place) {
    Rect part{image.border, image.size};
    for (int axis = 0; axis < 2; ++axis) {
      if (place[axis] == 0) continue;
      part.origin[axis] = place[axis] < 0 ? 0 : image.size[axis] + 1;
      part.size[axis] = 1;
    }
    return part;
  };
  std::vector<Shrinking> parts;
  for (int y = -from.border.y; y <= from.border.y; ++y) {
    for (int x = -from.border.x; x <= from.border.x; ++x) {
      parts.push_back({part_of(from, {x, y}), part_of(to, {x, y})});
    }
  }
  return parts;
}

// An area of the next level. Where a side is odd, a bilinear sample keeps a thin line that an
// area's mean would fade. Programs are tuned on drivers that sample.
template <class Value>
LargeVector<Value> shrunk(ImageStore& from, const Shrinking& part, const Rect& area) {
  const bool is_even = part.from.size == 2 * part.to.size;
  const Rect read = intersection(
      {part.from.origin + 2 * (area.origin - part.to.origin), 2 * area.size + (is_even ? 0 : 1)},
      part.from);
  LargeVector<Value> values = from.read<Value>(read);
  if constexpr (std::is_same_v<Value, Rgba8>) {
    if (is_even) {
      Image source;
      source.width = read.size.x;
      source.height = read.size.y;
      source.pixels = std::move(values);
      return shrink(source, area.size).pixels;
    }
  } else if constexpr (std::is_same_v<Value, dvec4>) {
    for (std::size_t i = 0; from.format.is_srgb() && i < values.size(); ++i) {
      for (int c = 0; c < 3; ++c) values[i][c] = srgb_levels()[nearest_int(values[i][c] * 255)];
    }
  }
  const Zoom zoom{part.from.origin, part.to.origin, dvec2(part.to.size) / dvec2(part.from.size)};
  return stretch_linearly(values, read, zoom, area);
}

template <class Value>
void shrink_slices(ImageStore& near, ImageStore& far, const Shrinking& part, const Rect& area,
                   ImageStore& to) {
  LargeVector<Value> mean = shrunk<Value>(near, part, area);
  const LargeVector<Value> other =
      &far != &near ? shrunk<Value>(far, part, area) : LargeVector<Value>();
  for (std::size_t i = 0; i < other.size(); ++i) {
    if constexpr (std::is_same_v<Value, Rgba8>) {
      mean[i] = (glm::ivec4(mean[i]) + glm::ivec4(other[i]) + 1) / 2;
    } else {
      mean[i] = (mean[i] + other[i]) / 2.0;
    }
  }
  if constexpr (std::is_same_v<Value, dvec4>) {
    for (std::size_t i = 0; to.format.is_srgb() && i < mean.size(); ++i) {
      mean[i] = unpack_color(BufferFormat::rgba8, pack_color(to.format.stored, mean[i]));
    }
  }
  to.write(area, mean);
}

// Wide values go a band at a time, so that they stay in the cache.
void shrink_area(ImageStore& near, ImageStore& far, const Shrinking& part, const Rect& area,
                 ImageStore& to) {
  if (area.empty()) return;
  if (to.format.stored == BufferFormat::rgba8)
    return shrink_slices<Rgba8>(near, far, part, area, to);
  constexpr int rows = 8;
  for (int y = 0; y < area.size.y; y += rows) {
    const Rect band = intersection({area.origin + ivec2(0, y), {area.size.x, rows}}, area);
    (to.format.has_depth() ? shrink_slices<double> : shrink_slices<dvec4>)(near, far, part, band,
                                                                           to);
  }
}

// Texel x of a level is made of texels 2x to 2x + 2 of the last, at most.
Rect reach_in_next_level(const Rect& area) {
  if (area.empty()) return area;
  const ivec2 first = (area.origin - 1) / 2;
  return {first, (area.origin + area.size + 1) / 2 - first};
}

// The first and the last of the slices that one of the next level's is made of.
ivec2 slices_under(int z, const TextureImage& from, const TextureImage& to) {
  const int border = from.border.z;
  if (from.size.z == to.size.z || z < border) return ivec2(z);
  if (z - border == to.size.z) return ivec2(from.size.z + border);
  return 2 * (z - border) + border + ivec2(0, 1);
}

// Filters only what has changed, in either level, unless the level is new.
void shrink_level(Context& c, TextureObject& texture, int face, int level, bool is_new) {
  const TextureImage& from = texture.image(face, level - 1);
  const TextureImage& to = texture.image(face, level);
  for (int z = 0; z < std::ssize(to.slices); ++z) {
    ImageStore& near = *from.slices[slices_under(z, from, to)[0]];
    ImageStore& far = *from.slices[slices_under(z, from, to)[1]];
    const ImageStore& slice = *to.slices[z];
    const Rect changes = bounding_box(
        reach_in_next_level(bounding_box(near.changes(), far.changes())), slice.changes());
    const Rect area = is_new ? slice.area() : intersection(changes, slice.area());
    if (area.empty()) continue;
    texture.change(c, face, level, z, area, [&](ImageStore& store) {
      for (const Shrinking& part : parts_of(from, to)) {
        shrink_area(near, far, part, intersection(area, part.to), store);
      }
    });
  }
}

void generate_mipmap(Context& c, GLenum target) {
  TextureObject& texture = bound_texture(c, target);
  require(has_mipmaps(texture.target), GL_INVALID_ENUM, "the target has no mipmaps");
  const std::scoped_lock lock(texture.mutex);
  if (!texture.has_base_level()) {
    return require(texture.face_count() == 1, GL_INVALID_OPERATION, "the cube map is not complete");
  }
  const TextureImage& base = texture.image(0, texture.base_level());
  const bool suits_es = base.format.has_color() &&
                        (!is_sized(base.format_name) || is_renderable(c, base.format_name));
  require(can_generate_mipmaps(base.format) && (suits_es || !c.api.is_es()), GL_INVALID_OPERATION,
          "mipmaps cannot be made in the texture's format");
  for (int face = 0; face < texture.face_count(); ++face) generate_mipmaps(c, texture, face);
}

}  // namespace

bool can_generate_mipmaps(const InternalFormat& format) {
  return !format.is_integer() && !format.has_stencil() &&
         (!format.is_compressed() || can_compress(format));
}

void generate_mipmaps(Context& c, TextureObject& texture, int face) {
  const int base = texture.base_level(), last = texture.max_level();
  const TextureImage& first = texture.image(face, base);
  for (const auto& slice : first.slices) settled(c, *slice);
  c.changed(stale::textures | stale::target);
  const ivec2 chain(base, last);
  bool is_new =
      first.generated_chain != chain || first.border.x > 0 || first.format.is_compressed();
  const auto is_drawn = [](const TextureImage& image) {
    return std::ranges::any_of(image.slices, &ImageStore::has_buffers);
  };
  int level = base;
  for (; level < last; ++level) {
    const TextureImage& from = texture.image(face, level);
    const ivec3 size = next_level_size(texture.target, from.size);
    if (from.slices.empty() || from.size == size) break;
    TextureImage& to = texture.image(face, level + 1);
    is_new = is_new || to.generated_chain != chain || is_drawn(from);
    if (is_new) {
      TextureImage fresh{from.format_name, from.format, size, from.border};
      fresh.allocate();
      to = std::move(fresh);
    }
    shrink_level(c, texture, face, level + 1, is_new);
  }
  for (; level >= base; --level) {
    // Only now, so that one level's loss is not the next one's too.
    const auto& slices = texture.image(face, level).slices;
    for (int z = 0; level > base && first.format.is_compressed() && z < std::ssize(slices); ++z) {
      texture.change(c, face, level, z, slices[z]->area(),
                     [](ImageStore& store) { compress(store, store.area()); });
    }
    texture.image(face, level).generated_chain = chain;
    for (const auto& slice : slices) slice->forget_changes();
  }
}

GL_UNLISTED(glGenerateMipmap, generate_mipmap)

}  // namespace rc::gl
