// An outlier has a reason if the rasterizer itself gives the other picture's value there once an
// input moves by less than drivers may differ. A hole inside a face has none: nudging never opens
// it.
#include "golden/agreement.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace rc {
namespace {

using Levels = glm::ivec4;

constexpr int plain_tolerance = 2;
constexpr int amplified_tolerance = 4;
constexpr double outlier_share = 0.0005;
constexpr double mean_error_share = 0.5;  // of the tolerance

struct Nudge {
  vec2 shift{0};  // in samples
  float lod = 0;
  float alpha = 0;
};

struct Outlier {
  std::size_t pixel;
  Levels lowest;  // of the rasterizer's values so far
  Levels highest;
};

bool amplifies(const TextureUnit& unit) {
  return unit.env == TextureEnv::combine &&
         (unit.rgb.scale > 1 || unit.alpha.scale > 1 || unit.rgb.combine >= CombineFunc::dot3_rgb);
}

bool amplifies_rounding(const Draw& draw) {
  if (draw.ops.blend) return true;
  if (const auto* model = std::get_if<LightingModel>(&draw.shading)) return !!model->normal_map;
  const std::vector<TextureUnit>& units = std::get<FixedFunction>(draw.shading).units;
  return units.size() > 1 || std::ranges::any_of(units, amplifies);
}

Frame nudged(Frame frame, const Nudge& nudge) {
  mat4 shift(1);
  shift[3] = vec4(2.0F * nudge.shift / vec2(frame.size * frame.sample_grid), 0, 1);
  frame.lod_bias += nudge.lod;
  for (Draw& draw : frame.draws) {
    draw.projection = shift * draw.projection;
    if (draw.ops.alpha_test) draw.ops.alpha_test->ref += nudge.alpha;
  }
  return frame;
}

std::vector<Nudge> shifts() {
  std::vector<Nudge> nudges;
  for (const float size : {1.0F / 128, 1.0F / 16}) {
    for (const vec2 direction : {vec2(1, 0.4F), vec2(-0.4F, 1), vec2(-1, -0.4F), vec2(0.4F, -1)}) {
      nudges.push_back({.shift = direction * size});
    }
  }
  return nudges;
}

std::vector<Nudge> threshold_moves(int tolerance) {
  const float alpha = static_cast<float>(tolerance) / 255;
  return {{.lod = 1.0F / 32}, {.lod = -1.0F / 32}, {.alpha = alpha}, {.alpha = -alpha}};
}

// Removes the outliers that the nudges explain, and returns their number.
std::int64_t explain_outliers(const Frame& frame, Backend& rasterizer, const Image& theirs,
                              int tolerance, const std::vector<Nudge>& nudges,
                              std::vector<Outlier>& outliers) {
  const std::int64_t before = std::ssize(outliers);
  Image moved;
  for (const Nudge& nudge : nudges) {
    if (outliers.empty()) break;
    rasterizer.render(nudged(frame, nudge), moved);
    for (Outlier& outlier : outliers) {
      outlier.lowest = glm::min(outlier.lowest, Levels(moved.pixels[outlier.pixel]));
      outlier.highest = glm::max(outlier.highest, Levels(moved.pixels[outlier.pixel]));
    }
    std::erase_if(outliers, [&](const Outlier& outlier) {
      const Levels value(theirs.pixels[outlier.pixel]);
      return value == glm::clamp(value, outlier.lowest - tolerance, outlier.highest + tolerance);
    });
  }
  return before - std::ssize(outliers);
}

std::string describe_failure(const Agreement& a, const AgreementBounds& bounds,
                             std::size_t pixels) {
  const std::int64_t total = a.on_edges + a.on_thresholds + a.unexplained;
  const auto allowed = static_cast<std::int64_t>(outlier_share * static_cast<double>(pixels));
  if (bounds.outliers) {
    if (total > *bounds.outliers) {
      return fmt::format("{} pixels differ by more than {}, and {} may", total, a.tolerance,
                         *bounds.outliers);
    }
  } else if (a.unexplained > 0) {
    return fmt::format(
        "{} pixels differ by more than {} on no edge or threshold, the first at {},{}",
        a.unexplained, a.tolerance, a.first_unexplained.x, a.first_unexplained.y);
  } else if (total > allowed) {
    return fmt::format("{} pixels on edges or thresholds differ by more than {}, and {} may", total,
                       a.tolerance, allowed);
  }
  if (std::abs(a.mean_error) > mean_error_share * a.tolerance) {
    return fmt::format("one picture is {:.2f} levels brighter on average", std::abs(a.mean_error));
  }
  return {};
}

}  // namespace

Agreement judge_agreement(const Frame& frame, Backend& rasterizer, const Image& ours,
                          const Image& theirs, const AgreementBounds& bounds) {
  const bool is_amplified = std::ranges::any_of(frame.draws, amplifies_rounding);
  Agreement result{
      .tolerance = bounds.tolerance.value_or(is_amplified ? amplified_tolerance : plain_tolerance)};
  std::vector<Outlier> outliers;
  dvec4 error_sum(0);
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    const Levels value(ours.pixels[i]);
    const Levels error = value - Levels(theirs.pixels[i]);
    if (error == glm::clamp(error, -result.tolerance, result.tolerance)) {
      error_sum += error;
    } else {
      outliers.push_back({i, value, value});
    }
  }
  for (int c = 0; c < 4; ++c) {
    const double mean = error_sum[c] / static_cast<double>(ours.pixels.size());
    if (std::abs(mean) > std::abs(result.mean_error)) result.mean_error = mean;
  }

  result.on_edges =
      explain_outliers(frame, rasterizer, theirs, result.tolerance, shifts(), outliers);
  result.on_thresholds = explain_outliers(frame, rasterizer, theirs, result.tolerance,
                                          threshold_moves(result.tolerance), outliers);
  result.unexplained = std::ssize(outliers);
  if (!outliers.empty()) {
    result.first_unexplained =
        ivec2(outliers[0].pixel % ours.width, outliers[0].pixel / ours.width);
  }
  result.failure = describe_failure(result, bounds, ours.pixels.size());
  return result;
}

}  // namespace rc
