#include "images/image.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace rc {
namespace {

// Most mip levels: a plain loop over bytes, which compilers vectorise.
void halve(const Image& source, Image& result) {
  for (int y = 0; y < result.height; ++y) {
    const auto* upper = reinterpret_cast<const std::uint8_t*>(&source.at(0, 2 * y));
    const auto* lower = reinterpret_cast<const std::uint8_t*>(&source.at(0, 2 * y + 1));
    auto* out = reinterpret_cast<std::uint8_t*>(&result.at(0, y));
    for (int x = 0, width = result.width; x < width; ++x) {
      for (int c = 0; c < 4; ++c) {
        const int i = 8 * x + c;
        out[4 * x + c] = (upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4;
      }
    }
  }
}

// Calls visit(source index, overlap) along one axis. The overlaps add up to `from`.
template <class Visit>
void for_each_covered(int index, int from, int to, Visit visit) {
  const std::int64_t begin = std::int64_t{index} * from;
  const std::int64_t end = begin + from;
  for (std::int64_t i = begin / to; i * to < end; ++i) {
    visit(static_cast<int>(i), std::min(end, (i + 1) * to) - std::max(begin, i * to));
  }
}

}  // namespace

void Image::resize(ivec2 new_size) {
  width = new_size.x;
  height = new_size.y;
  pixels.clear();  // or growing would copy them
  pixels.resize(static_cast<std::size_t>(width) * height);
}

Rgba8 to_rgba8(const vec4& color) {
  Rgba8 result;
  for (int c = 0; c < 4; ++c) {
    result[c] = color[c] > 0 ? std::lrint(std::min(color[c], 1.0F) * 255) : 0;  // NaN gives 0
  }
  return result;
}

void flip_rows(Image& image) {
  for (int y = 0; y < image.height / 2; ++y) {
    Rgba8* row = &image.at(0, y);
    std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
  }
}

Image shrink(const Image& source, ivec2 size) {
  Image result(size);
  if (source.size() == 2 * size) {
    halve(source, result);
    return result;
  }
  using Sum = glm::vec<4, std::int64_t>;
  const std::int64_t area = std::int64_t{source.width} * source.height;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Sum sum(area / 2);
      for_each_covered(y, source.height, size.y, [&](int row, std::int64_t height) {
        for_each_covered(x, source.width, size.x, [&](int column, std::int64_t width) {
          sum += Sum(source.at(column, row)) * (width * height);
        });
      });
      result.at(x, y) = Rgba8(sum / area);
    }
  }
  return result;
}

}  // namespace rc
