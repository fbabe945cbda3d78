#include "images/image.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace rc {
namespace {

// Most mip levels. Two channels at a time are summed in one word, in a loop that compilers
// vectorise.
void halve(const Image& source, Image& result) {
  constexpr std::uint32_t even_bytes = 0x00FF00FF;
  for (int y = 0; y < result.height; ++y) {
    const Rgba8* upper = &source.at(0, 2 * y);
    const Rgba8* lower = &source.at(0, 2 * y + 1);
    Rgba8* out = &result.at(0, y);
    for (std::size_t x = 0, width = result.width; x < width; ++x) {
      std::uint32_t even = 0x00020002;
      std::uint32_t odd = even;
      for (const Rgba8* texel :
           {upper + 2 * x, upper + 2 * x + 1, lower + 2 * x, lower + 2 * x + 1}) {
        std::uint32_t word = 0;
        std::memcpy(&word, texel, 4);
        even += word & even_bytes;
        odd += word >> 8 & even_bytes;
      }
      const std::uint32_t mean = (even >> 2 & even_bytes) | (odd >> 2 & even_bytes) << 8;
      std::memcpy(&out[x].r, &mean, 4);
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

Image::Image(ivec2 size, Rgba8 fill) {
  resize(size);
  std::ranges::fill(pixels, fill);
}

Image::Image(const Image& other) { *this = other; }

[[gnu::flatten]] Image& Image::operator=(const Image& other) {
  if (this == &other) return *this;
  width = other.width;
  height = other.height;
  pixels.clear();
  pixels.resize(other.pixels.size());
  std::copy(other.pixels.begin(), other.pixels.end(), pixels.begin());
  return *this;
}

[[gnu::flatten]] Image& Image::operator=(Image&& other) noexcept = default;
[[gnu::flatten]] Image::~Image() = default;

[[gnu::flatten]] void Image::resize(ivec2 new_size) {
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
    auto* upper = reinterpret_cast<char*>(&image.at(0, y));
    auto* lower = reinterpret_cast<char*>(&image.at(0, image.height - 1 - y));
    std::swap_ranges(upper, upper + sizeof(Rgba8) * image.width, lower);  // bytes vectorise
  }
}

Image shrink(const Image& source, ivec2 size) {
  Image result;
  result.resize(size);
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
