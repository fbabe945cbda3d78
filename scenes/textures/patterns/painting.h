// The tools that patterns are drawn with.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <vector>

#include "images/image_decoder.h"

namespace rc::painting {

// A pattern is worked out only for the texels that its symmetry doesn't give.
enum class Symmetry { none, left_right, eightfold };

// value_at(texel, point) for each texel, in rows from the top. The point is the texel's centre:
// from -1 to 1, with y up.
template <class ValueAt>
auto tabulate(ivec2 size, Symmetry symmetry, ValueAt value_at) {
  std::vector<decltype(value_at(ivec2(), vec2()))> values(static_cast<std::size_t>(size.x) *
                                                          size.y);
  const auto row = [&](int y) { return &values[static_cast<std::size_t>(y) * size.x]; };
  const int width = symmetry == Symmetry::none ? size.x : (size.x + 1) / 2;
  const int height = symmetry == Symmetry::eightfold ? (size.y + 1) / 2 : size.y;
  const bool is_diagonal = symmetry == Symmetry::eightfold && size.x == size.y;
  const vec2 step = 1.0F / vec2(size);
  for (int y = 0; y < height; ++y) {
    const int first = is_diagonal ? y : 0;
    for (int x = 0; x < first; ++x) row(y)[x] = row(x)[y];
    for (int x = first; x < width; ++x) {
      row(y)[x] = value_at(ivec2(x, y), vec2(2 * x + 1 - size.x, size.y - 1 - 2 * y) * step);
    }
    std::reverse_copy(row(y), row(y) + size.x - width, row(y) + width);
  }
  for (int y = height; y < size.y; ++y) std::copy_n(row(size.y - 1 - y), size.x, row(y));
  return values;
}

inline float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

// 0 at `from` and 1 at `to`, in either order.
inline float ramp(float from, float to, float value) {
  return saturate((value - from) * (1 / (to - from)));
}

inline float smooth_ramp(float from, float to, float value) {
  const float t = ramp(from, to, value);
  return t * t * (3 - 2 * t);
}

// Of a colour whose channels are from 0 to 1.
inline Rgba8 to_texel(const vec3& color) { return {glm::ivec3(color * 255.0F + 0.5F), 255}; }

inline std::uint16_t to_height(float height) { return std::lrint(height * 65535); }

// Darkens the colour: `shade` is from 0 to 1.
inline Rgba8 shaded(Rgba8 color, float shade) {
  return {glm::ivec3(color) * static_cast<int>(shade * 256) >> 8, 255};
}

struct Stop {
  float place;
  vec3 color;
};

inline vec3 gradient(std::initializer_list<Stop> stops, float place) {
  const Stop* to = stops.begin() + 1;
  while (to + 1 != stops.end() && to->place < place) ++to;
  return glm::mix(to[-1].color, to->color, ramp(to[-1].place, to->place, place));
}

inline DecodedImage picture_of(ivec2 size, const std::vector<Rgba8>& texels,
                               TextureFormat format = TextureFormat::rgb) {
  DecodedImage picture{.format = format};
  picture.image.resize(size);
  std::ranges::copy(texels, picture.image.pixels.begin());
  return picture;
}

inline DecodedImage picture_of(ivec2 size, std::vector<std::uint16_t> heights) {
  DecodedImage picture{Image(size), TextureFormat::luminance, std::move(heights)};
  std::ranges::transform(picture.deep_red, picture.image.pixels.begin(),
                         [](int height) { return Rgba8(glm::ivec3((height + 128) / 257), 255); });
  return picture;
}

template <class ValueAt>
DecodedImage paint(ivec2 size, Symmetry symmetry, ValueAt value_at) {
  return picture_of(size, tabulate(size, symmetry, value_at));
}

}  // namespace rc::painting
