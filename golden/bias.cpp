#include "golden/bias.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "golden/nudges.h"

namespace rc {
namespace {

using Levels = glm::ivec4;

// In levels. One flat colour may round the other way, but hardly all of a picture that amplifies
// nothing.
constexpr double mean_error_limit = 1;
constexpr double plain_picture_error_limit = 0.5;

struct Errors {
  dvec4 sum{0};      // of the errors within the tolerance
  double drawn = 0;  // the pixels that are not background in both pictures
  double pixels = 0;

  double largest_sum() const {
    const auto is_smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
    return std::max({sum.r, sum.g, sum.b, sum.a}, is_smaller);
  }
  double mean() const { return largest_sum() / std::max(drawn, 1.0); }
  bool is_too_large(bool is_amplified) const {
    return std::abs(mean()) > mean_error_limit ||
           (!is_amplified && std::abs(largest_sum()) > plain_picture_error_limit * pixels);
  }
};

Errors sum_errors(const Image& ours, const Image& theirs, Rgba8 background, int tolerance) {
  Errors errors{.pixels = static_cast<double>(ours.pixels.size())};
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    if (ours.pixels[i] == background && theirs.pixels[i] == background) continue;
    const Levels error = Levels(ours.pixels[i]) - Levels(theirs.pixels[i]);
    if (error == glm::clamp(error, -tolerance, tolerance)) errors.sum += error;
    ++errors.drawn;
  }
  return errors;
}

// On a flat colour OpenGL rounds every pixel the same way, and again in each product of a blend.
// The mean of its dithered pictures is free of that. Returns the sum of what its picture lacks.
dvec4 rounding_of(const Frame& frame, const Rendering& theirs, int tolerance) {
  const std::vector<Nudge> nudges = dithers();
  const Image plain = render(theirs.backend, nudged(frame, {}));
  std::vector<Levels> changes(plain.pixels.size(), Levels(0));
  for (const Nudge& nudge : nudges) {
    const Image image = render(theirs.backend, nudged(frame, nudge));
    for (std::size_t i = 0; i < changes.size(); ++i) {
      changes[i] += Levels(image.pixels[i]) - Levels(plain.pixels[i]);
    }
  }
  const auto count = static_cast<int>(nudges.size());
  dvec4 sum(0);
  for (const Levels& change : changes) {
    // More than that is a test that went the other way.
    if (change == glm::clamp(change, -tolerance * count, tolerance * count)) sum += change;
  }
  return sum / static_cast<double>(count);
}

}  // namespace

Bias find_bias(const Frame& frame, const Image& ours, const Rendering& theirs, int tolerance,
               bool is_amplified) {
  Errors errors = sum_errors(ours, theirs.colors, frame.clear_color(), tolerance);
  if (errors.is_too_large(is_amplified)) errors.sum -= rounding_of(frame, theirs, tolerance);
  return {errors.mean(), errors.is_too_large(is_amplified)};
}

}  // namespace rc
