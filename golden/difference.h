// How two pictures differ, pixel by pixel. Alpha counts like any other channel.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "images/image.h"

namespace rc {

// For each pixel, the largest difference in any channel, in levels of 255.
using PixelErrors = std::vector<std::uint8_t>;

// The colour of a pixel whose alpha is 0 in both pictures.
enum class HiddenColor { counts, ignored };

// Empty if the sizes differ.
PixelErrors pixel_errors(const Image& expected, const Image& actual,
                         HiddenColor hidden = HiddenColor::counts);

// Of as many 16-bit RGBA pixels each. Rounds up, so that no difference is lost.
PixelErrors pixel_errors(std::span<const std::uint16_t> expected,
                         std::span<const std::uint16_t> actual,
                         HiddenColor hidden = HiddenColor::counts);

using Rgba16 = glm::u16vec4;

struct DeepColors {
  Rgba16 expected;
  Rgba16 actual;
};

struct Difference {
  ivec2 expected_size{0};
  ivec2 actual_size{0};
  int tolerance = 0;
  // The rest is zero unless the sizes are the same.
  std::int64_t differing = 0;
  std::int64_t beyond_tolerance = 0;
  int largest = 0;
  ivec2 largest_at{0};  // the first such pixel
  Rgba8 expected_color{0};
  Rgba8 actual_color{0};
  std::optional<DeepColors> deep_colors;  // the same two, if either file has 16 bits

  bool same_size() const { return expected_size == actual_size; }
  bool within(std::int64_t outliers) const { return same_size() && beyond_tolerance <= outliers; }
};

Difference measure_difference(const Image& expected, const Image& actual, const PixelErrors& errors,
                              int tolerance = 0);

// `expected` in dim grey, with errors within the tolerance in blue, and those beyond it from red
// (slight) to yellow (64 levels or more).
Image diff_picture(const Image& expected, const PixelErrors& errors, int tolerance = 0);

// Such as "12 of 4800 pixels differ (0.25%), by up to 3 levels at 7,9: #102030 became #102033".
std::string describe(const Difference& difference);

// As a scene writes it: "#rrggbb", or "#rrggbbaa" unless it is opaque.
std::string hex_color(Rgba8 color);

}  // namespace rc
