#include "models/materials/tile_baking.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <memory>
#include <utility>

#include "models/parallel.h"

namespace rc::models {
namespace {

// The fewest tiles after which a map that moves by `step` with each is back where it was.
std::optional<double> period_of(const glm::dvec2& step) {
  constexpr int longest = 16;
  for (int tiles = 1; tiles <= longest; ++tiles) {
    const glm::dvec2 shift = step * static_cast<double>(tiles);
    if (glm::distance(shift, glm::round(shift)) < 1e-5) return tiles;
  }
  return std::nullopt;
}

int wrapped_texel(double texel, int size, Wrap wrap) {
  if (wrap == Wrap::repeat || wrap == Wrap::mirrored_repeat) {
    const double period = wrap == Wrap::repeat ? size : 2 * size;
    texel -= std::floor(texel / period) * period;
    if (texel >= size) texel = period - 1 - texel;
  }
  return static_cast<int>(std::clamp(texel, 0.0, size - 1.0));
}

Rgba8 bilinear_texel(const ModelMap& map, const glm::dvec2& uv) {
  const Image& image = map.image->image;
  const glm::dvec2 place = glm::dvec2(uv.x, 1 - uv.y) * glm::dvec2(image.size()) - 0.5;
  const glm::dvec2 first = glm::floor(place);
  const glm::dvec2 share = place - first;
  const int left = wrapped_texel(first.x, image.width, map.sampler.wrap[0]);
  const int right = wrapped_texel(first.x + 1, image.width, map.sampler.wrap[0]);
  const auto in_row = [&](double row) {
    const int y = image.height - 1 - wrapped_texel(row, image.height, map.sampler.wrap[1]);
    return glm::mix(dvec4(image.at(left, y)), dvec4(image.at(right, y)), share.x);
  };
  return {glm::mix(in_row(first.y), in_row(first.y + 1), share.y) + 0.5};
}

}  // namespace

std::optional<Tiles> tiles_to_bake(const MapSource& base, const MapSource& opacity,
                                   const Extent& uvs) {
  const glm::dmat3 base_to_opacity = opacity.uv_transform * glm::inverse(base.uv_transform);
  if (base.uv_set != opacity.uv_set || !is_finite(base_to_opacity)) return std::nullopt;
  Extent shown;
  for (const double u : {uvs.lower.x, uvs.upper.x}) {
    for (const double v : {uvs.lower.y, uvs.upper.y}) shown.add(base.uv_transform * dvec3(u, v, 1));
  }
  constexpr double slop = 1e-3;  // UVs that are meant to end at a tile's edge often pass it
  const glm::dvec2 first = glm::floor(glm::dvec2(shown.lower) + slop);
  glm::dvec2 count = glm::max(glm::ceil(glm::dvec2(shown.upper) - slop) - first, 1.0);
  const bool never_wraps = first == glm::dvec2(0) && count == glm::dvec2(1);
  if (base.uv_transform == opacity.uv_transform &&
      (never_wraps || base.sampler.wrap == opacity.sampler.wrap)) {
    return std::nullopt;
  }
  Tiles tiles;
  for (int axis = 0; axis < 2; ++axis) {
    const bool both_repeat = base.sampler.wrap[axis] == Wrap::repeat &&
                             std::ranges::count(opacity.sampler.wrap, Wrap::repeat) == 2;
    const auto period = both_repeat ? period_of(glm::dvec2(base_to_opacity[axis])) : std::nullopt;
    if (!period || *period > count[axis]) continue;
    count[axis] = *period;
    tiles.wrap[axis] = Wrap::repeat;
  }
  const glm::dmat3 unit_to_base{count.x, 0, 0, 0, count.y, 0, first.x, first.y, 1};
  tiles.uvs_to_unit = glm::inverse(unit_to_base) * base.uv_transform;
  return tiles;
}

glm::dvec2 texels_across(const ModelMap& map) {
  const glm::dvec2 size(map.image->image.size());
  return {glm::length(glm::dvec2(map.uv_transform[0]) * size),
          glm::length(glm::dvec2(map.uv_transform[1]) * size)};
}

ModelMap baked(const ModelMap& map, const Tiles& tiles, ivec2 size) {
  DecodedImage result{Image(size), map.image->format};
  side_by_side(size.y, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < size.x; ++x) {
      const dvec3 uv((x + 0.5) / size.x, 1 - (y + 0.5) / size.y, 1);
      result.image.at(x, size.y - 1 - y) = bilinear_texel(map, glm::dvec2(map.uv_transform * uv));
    }
  });
  ModelMap plain{std::make_shared<const DecodedImage>(std::move(result)), map.sampler};
  plain.sampler.wrap = tiles.wrap;
  return plain;
}

}  // namespace rc::models
