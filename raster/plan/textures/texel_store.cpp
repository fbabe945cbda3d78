#include "raster/plan/textures/texel_store.h"

#include <algorithm>
#include <limits>
#include <new>
#include <optional>
#include <vector>

#include "raster/plan/textures/cube_map.h"

namespace rc::raster {
namespace {

// Writes the entries that hold the texels of `area` and, with `has_rim`, the rim that is level with
// it. `out` is the image's first entry.
void interleave_rows(const Image& image, const Rect& area, bool has_rim, const Rim& rim,
                     TexelPair* out) {
  const int width = image.width, height = image.height;
  const int left = area.origin.x, count = area.size.x;
  const std::vector<Rgba8> border_row(count, rim.border);
  const auto row = [&](int y) {
    const auto source = wrapped(y, height, rim.wrap[1]);
    return reinterpret_cast<const std::uint32_t*>(source ? &image.at(left, *source)
                                                         : border_row.data());
  };
  const auto interleave = [&](int y) {
    TexelPair* const entries = out + std::ptrdiff_t{y + 1} * (width + 3) + 1;
    const std::uint32_t* lower = row(y);
    const std::uint32_t* upper = row(y + 1);
    auto* words = reinterpret_cast<std::uint32_t*>(entries + left);  // whole words vectorise
    for (int x = 0; x < count; ++x) {
      words[2 * x] = lower[x];
      words[2 * x + 1] = upper[x];
    }
    if (!has_rim) return;
    for (const int x : {-1, width, width + 1}) {
      const auto source = wrapped(x, width, rim.wrap[0]);
      entries[x] = source ? entries[*source] : TexelPair{rim.border, rim.border};
    }
  };
  for (int y = area.origin.y - 1; y < area.origin.y + area.size.y; ++y) interleave(y);
  if (!has_rim) return;
  for (const int y : {-1, height - 1, height}) interleave(y);
}

// The texel at (x, y) of a face, where either may be one past its edge.
Rgba8 seamless_texel(const Texels& texels, int level, int face, ivec2 at) {
  const int side = texels.image(level).width;
  const ivec2 inside = glm::clamp(at, 0, side - 1);
  if (at == inside) return texels.image(level, face).at(at.x, at.y);
  if (at.x != inside.x && at.y != inside.y) {  // only three texels meet at a corner
    glm::ivec4 sum(1);
    for (const ivec2 near : {inside, ivec2(at.x, inside.y), ivec2(inside.x, at.y)}) {
      sum += seamless_texel(texels, level, face, near);
    }
    return sum / 3;
  }
  const CubeTexel there = across_edge({face, at}, side);
  return texels.image(level, there.face).at(there.at.x, there.at.y);
}

void join_faces(const Texels& texels, int level, int face, TexelPair* out) {
  const int side = texels.image(level).width;
  for (int y = -1; y < side; ++y, out += side + 3) {
    const int step = y == -1 || y == side - 1 ? 1 : side + 1;
    for (int x = -1; x <= side; x += step) {
      out[x + 1] = {seamless_texel(texels, level, face, {x, y}),
                    seamless_texel(texels, level, face, {x, y + 1})};
    }
  }
}

}  // namespace

std::optional<int> wrapped(int index, int size, Wrap wrap) {
  if (index >= 0 && index < size) return index;
  if (wrap == Wrap::clamp_to_border) return std::nullopt;
  return wrap == Wrap::repeat ? (index + 2 * size) % size : std::clamp(index, 0, size - 1);
}

TexelStore::TexelStore(ivec2 size, const Rim& its_rim) : rim(its_rim), first_ready_(1) {
  const std::uint32_t pitch = size.x + 3;
  levels[0] = {static_cast<float>(size.x), static_cast<float>(size.y), 0, pitch};
  pairs.resize(std::size_t{pitch} * (size.y + 2));
}

TexelStore::TexelStore(const Texels& texels, const Rim& its_rim)
    : rim(its_rim), first_ready_(texels.level_count()) {
  const int faces = rim.wrap_slices ? 1 : texels.layer_count();
  std::size_t entries = 0;
  for (int level = 0; level < texels.level_count(); ++level) {
    const Image& image = texels.image(level);
    const std::uint32_t pitch = image.width + 3;
    levels[level] = {static_cast<float>(image.width), static_cast<float>(image.height),
                     static_cast<std::uint32_t>(entries), pitch};
    slices[level] = {static_cast<float>(texels.layer_count(level)), pitch * (image.height + 2)};
    entries +=
        std::size_t{slices[level].stride} * (rim.wrap_slices ? texels.layer_count(level) + 3 : 1);
  }
  if (entries * faces > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  face_stride = entries;
  pairs.resize(entries * faces);

  constexpr float worth_deferring = 1024 * 1024;  // texels
  int first = 0;
  while (!rim.wrap_slices && first + 1 < texels.level_count() &&
         levels[first].width * levels[first].height >= worth_deferring) {
    ++first;
  }
  lay_out_from(texels, first);
}

void TexelStore::lay_out_from(const Texels& texels, int first) const {
  const std::lock_guard lock(mutex_);
  const int end = first_ready_;
  for (int level = first; level < end; ++level) {
    const Rect whole{ivec2(0), texels.image(level).size()};
    for (int layer = 0; layer < texels.layer_count(level); ++layer) {
      lay_out(texels, level, layer, whole, true);
    }
    join(texels, level);
    if (rim.wrap_slices != Wrap::clamp_to_border) continue;
    const std::size_t stride = slices[level].stride;
    for (const int z : {-1, texels.layer_count(level), texels.layer_count(level) + 1}) {
      std::fill_n(&pairs[levels[level].first + (z + 1) * stride], stride,
                  TexelPair{rim.border, rim.border});
    }
  }
  first_ready_ = std::min(first, end);
}

void TexelStore::lay_out(const Texels& texels, int level, int layer, const Rect& area,
                         bool has_rim) const {
  const Image& image = texels.image(level, layer);
  const int layers = texels.layer_count(level);
  TexelPair* const first = &pairs[levels[level].first];

  if (rim.wrap_slices) {
    for (const int z : {layer, -1, layers, layers + 1}) {
      if (wrapped(z, layers, *rim.wrap_slices) != layer) continue;
      interleave_rows(image, area, has_rim, rim,
                      first + std::size_t{slices[level].stride} * (z + 1));
    }
    return;
  }
  interleave_rows(image, area, has_rim, rim, first + std::size_t{face_stride} * layer);
}

void TexelStore::join(const Texels& texels, int level) const {
  for (int face = 0; rim.is_seamless && face < texels.layer_count(level); ++face) {
    join_faces(texels, level, face, &pairs[levels[level].first + std::size_t{face_stride} * face]);
  }
}

void TexelStore::update(const Texels& texels, int level, int layer, const Rect& area) {
  if (level < first_ready_) return;
  // A rim repeats the outermost texels and, where it wraps around, the second row and column.
  const bool has_rim = intersection(area, {ivec2(2), texels.image(level).size() - 3}) != area;
  lay_out(texels, level, layer, area, has_rim);
  if (has_rim) join(texels, level);
}

}  // namespace rc::raster
