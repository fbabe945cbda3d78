#include "golden/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace rc {
namespace {

template <int steps_per_level, class Channel>
PixelErrors largest_channel_errors(const Channel* expected, const Channel* actual,
                                   std::size_t pixel_count, HiddenColor hidden) {
  PixelErrors errors(pixel_count);
  for (std::uint8_t& error : errors) {
    int largest = 0;
    for (int c = 0; c < 4; ++c) largest = std::max(largest, std::abs(expected[c] - actual[c]));
    if (hidden == HiddenColor::ignored && expected[3] == 0 && actual[3] == 0) largest = 0;
    error = (largest + steps_per_level - 1) / steps_per_level;
    expected += 4;
    actual += 4;
  }
  return errors;
}

// One number for a grey, such as a depth.
std::string deep_color(Rgba16 color) {
  if (color.a < 65535) return fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
  if (color.r == color.g && color.g == color.b) return std::to_string(color.r);
  return fmt::format("({}, {}, {})", color.r, color.g, color.b);
}

std::string change_of_color(const Difference& difference) {
  if (const auto& deep = difference.deep_colors) {
    return fmt::format("{} became {}, in 16 bits", deep_color(deep->expected),
                       deep_color(deep->actual));
  }
  return hex_color(difference.expected_color) + " became " + hex_color(difference.actual_color);
}

}  // namespace

PixelErrors pixel_errors(const Image& expected, const Image& actual, HiddenColor hidden) {
  if (expected.size() != actual.size()) return {};
  return largest_channel_errors<1>(reinterpret_cast<const std::uint8_t*>(expected.pixels.data()),
                                   reinterpret_cast<const std::uint8_t*>(actual.pixels.data()),
                                   expected.pixels.size(), hidden);
}

PixelErrors pixel_errors(std::span<const std::uint16_t> expected,
                         std::span<const std::uint16_t> actual, HiddenColor hidden) {
  return largest_channel_errors<257>(expected.data(), actual.data(), expected.size() / 4, hidden);
}

Difference measure_difference(const Image& expected, const Image& actual, const PixelErrors& errors,
                              int tolerance) {
  Difference result{expected.size(), actual.size(), tolerance};
  result.differing = std::ssize(errors) - std::ranges::count(errors, 0);
  if (result.differing == 0) return result;
  result.beyond_tolerance = std::ranges::count_if(errors, [&](int e) { return e > tolerance; });
  const std::ptrdiff_t worst = std::ranges::max_element(errors) - errors.begin();
  result.largest = errors[worst];
  result.largest_at = ivec2(worst % expected.width, worst / expected.width);
  result.expected_color = expected.pixels[worst];
  result.actual_color = actual.pixels[worst];
  return result;
}

Image diff_picture(const Image& expected, const PixelErrors& errors, int tolerance) {
  Image diff(expected.size());
  for (std::size_t i = 0; i < errors.size(); ++i) {
    const Rgba8 pixel = expected.pixels[i];
    const int grey = (pixel.r + 2 * pixel.g + pixel.b) * pixel.a / (4 * 3 * 255);
    if (errors[i] == 0) {
      diff.pixels[i] = Rgba8(grey, grey, grey, 255);
    } else if (errors[i] <= tolerance) {
      diff.pixels[i] = Rgba8(grey / 2, grey / 2 + 30, grey + 120, 255);
    } else {
      diff.pixels[i] = Rgba8(255, std::min(255, 4 * errors[i]), 0, 255);
    }
  }
  return diff;
}

std::string describe(const Difference& difference) {
  const ivec2 size = difference.expected_size;
  if (!difference.same_size()) {
    return fmt::format("the sizes differ: {}x{} became {}x{}", size.x, size.y,
                       difference.actual_size.x, difference.actual_size.y);
  }
  const std::int64_t total = std::int64_t{size.x} * size.y;
  if (difference.differing == 0) return fmt::format("all {}x{} pixels are equal", size.x, size.y);
  const double percent = 100.0 * difference.differing / total;
  return fmt::format("{} of {} {} ({}%), by up to {} at {},{}: {}", difference.differing,
                     counted(total, "pixel"), difference.differing == 1 ? "differs" : "differ",
                     percent < 0.01 ? "under 0.01" : fmt::format("{:.2f}", percent),
                     counted(difference.largest, "level"), difference.largest_at.x,
                     difference.largest_at.y, change_of_color(difference));
}

std::string hex_color(Rgba8 color) {
  const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

}  // namespace rc
