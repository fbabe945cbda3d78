#include "golden/evidence.h"

#include <algorithm>

#include "images/png.h"

namespace rc {
namespace {

// Wrong pixels are gathered in a coarse grid, and cells that touch make a region. So a change that
// is speckled with unchanged pixels is one region, and noise can't make millions.
class RegionGrid {
 public:
  RegionGrid(const PixelErrors& errors, ivec2 size, int tolerance)
      : errors_(errors), width_(size.x), cells_(side * side) {
    const int cell_size = std::max(4, (std::max(size.x, size.y) + side - 1) / side);
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const ivec2 pixel(x, y);
        if (error_at(pixel) > tolerance) merge({pixel, pixel, pixel, 1}, cell(pixel / cell_size));
      }
    }
  }

  std::vector<Region> take_regions() {
    std::vector<Region> regions;
    for (int i = 0; i < side * side; ++i) {
      if (cells_[i].pixels > 0) regions.push_back(take_region({i % side, i / side}));
    }
    return regions;
  }

 private:
  static constexpr int side = 64;

  Region& cell(ivec2 at) { return cells_[at.y * side + at.x]; }
  int error_at(ivec2 pixel) const { return errors_[std::int64_t{pixel.y} * width_ + pixel.x]; }

  void merge(const Region& part, Region& whole) const {
    if (whole.pixels == 0) {
      whole = part;
      return;
    }
    whole.lower = glm::min(whole.lower, part.lower);
    whole.upper = glm::max(whole.upper, part.upper);
    if (error_at(part.worst) > error_at(whole.worst)) whole.worst = part.worst;
    whole.pixels += part.pixels;
  }

  Region take_region(ivec2 start) {
    Region region;
    for (std::vector<ivec2> pending{start}; !pending.empty();) {
      const ivec2 at = pending.back();
      pending.pop_back();
      if (glm::clamp(at, 0, side - 1) != at || cell(at).pixels == 0) continue;
      merge(cell(at), region);
      cell(at) = {};
      for (int i = 0; i < 9; ++i) pending.push_back(at + ivec2(i % 3 - 1, i / 3 - 1));
    }
    return region;
  }

  const PixelErrors& errors_;
  int width_;
  std::vector<Region> cells_;
};

// Encoded afresh, so that no colour profile in a golden makes a browser show other values.
std::string encode_evidence(const Image& image) {
  return image.pixels.empty() ? "" : encode_png(image, PngChannels::rgba);
}

Image thumbnail_of(const Image& image) {
  constexpr int side = 128;
  const int longest = std::max({image.width, image.height, side});
  return shrink(image, glm::max(image.size() * side / longest, 1));
}

}  // namespace

std::vector<Region> find_regions(const PixelErrors& errors, ivec2 size, int tolerance) {
  if (errors.empty()) return {};
  return RegionGrid(errors, size, tolerance).take_regions();
}

Evidence evidence_of(const Image& expected, const Image& actual, const PixelErrors& errors,
                     int tolerance) {
  return {encode_evidence(expected), encode_evidence(actual),
          encode_diff(expected, errors, tolerance),
          encode_evidence(thumbnail_of(actual.pixels.empty() ? expected : actual)),
          find_regions(errors, expected.size(), tolerance)};
}

std::string encode_diff(const Image& expected, const PixelErrors& errors, int tolerance) {
  if (errors.empty()) return {};
  return encode_png(diff_picture(expected, errors, tolerance), PngChannels::rgb);
}

std::string encode_deep_evidence(std::span<const std::uint16_t> rgba, ivec2 size) {
  return rgba.empty() ? "" : encode_grey_png({4 * size.x, size.y}, rgba, {});
}

}  // namespace rc
