// An outlier has a reason if the rasterizer's own value there jumps, or reaches the other
// picture's, once an input moves by less than drivers may differ. A hole inside a face has none.
#include "golden/agreement.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text.h"

namespace rc {
namespace {

using Levels = glm::ivec4;

constexpr int plain_tolerance = 2;
constexpr int amplified_tolerance = 4;
constexpr double outlier_share = 0.0005;
constexpr double mean_error_share = 0.25;  // of the tolerance

// In samples. Vertices snap to 1/256, and llvmpipe interpolates between the unsnapped ones.
constexpr float fine_shift = 1.0F / 96;
constexpr float coarse_shift = 1.0F / 16;
constexpr int steepest_change = 8;  // in levels: from black to white in a pixel, over fine shifts

struct Nudge {
  vec2 shift{0};  // in samples
  float lod = 0;
  float alpha = 0;
  float back_faces = 0;  // 1 pushes them back by a rounding error, and -1 pulls them forward
};

struct Outlier {
  std::size_t pixel;
  Levels ours;
  Levels theirs;
  Levels lowest{255};  // of the nudged values so far
  Levels highest{0};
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
  for (Draw draw : std::exchange(frame.draws, {})) {
    draw.projection = shift * draw.projection;
    if (draw.ops.alpha_test) draw.ops.alpha_test->ref += nudge.alpha;
    if (nudge.back_faces != 0 && draw.cull == Cull::none) {
      draw.cull = Cull::back;
      frame.draws.push_back(draw);
      draw.cull = Cull::front;
    }
    const float push = draw.cull == Cull::front ? nudge.back_faces : -nudge.back_faces;
    draw.polygon_offset.factor += push * fine_shift;
    draw.polygon_offset.units += push * 2;
    frame.draws.push_back(std::move(draw));
  }
  return frame;
}

std::vector<Nudge> shifts(float size) {
  std::vector<Nudge> nudges;
  for (const vec2 direction : {vec2(1, 0.4F), vec2(-0.4F, 1), vec2(-1, -0.4F), vec2(0.4F, -1)}) {
    nudges.push_back({.shift = direction * size});
  }
  return nudges;
}

std::vector<Nudge> threshold_moves(int tolerance) {
  // Along a silhouette, a face ties in depth with the one behind it.
  std::vector<Nudge> nudges{{.back_faces = 1}, {.back_faces = -1}};
  for (const float lod : {1, -1, 8, -8}) nudges.push_back({.lod = lod / 32});
  for (const int levels : {1, -1, tolerance, -tolerance}) {
    nudges.push_back({.alpha = static_cast<float>(levels) / 255});
  }
  return nudges;
}

using Reason = bool (*)(const Outlier& outlier, int tolerance);

bool spans_both(const Outlier& outlier, int tolerance) {
  const auto spans = [&](Levels value) {
    return value == glm::clamp(value, outlier.lowest - tolerance, outlier.highest + tolerance);
  };
  return spans(outlier.ours) && spans(outlier.theirs);
}

// No smooth picture changes by as much within the finest shift: the pixel is on an edge.
bool jumps_or_spans_both(const Outlier& outlier, int tolerance) {
  const Levels range = outlier.highest - outlier.lowest;
  return range != glm::min(range, steepest_change) || spans_both(outlier, tolerance);
}

// Removes the outliers that the nudges explain, and returns their number.
std::int64_t explain_outliers(const Frame& frame, Backend& rasterizer, int tolerance,
                              const std::vector<Nudge>& nudges, Reason has_reason,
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
    std::erase_if(outliers, [&](const Outlier& outlier) { return has_reason(outlier, tolerance); });
  }
  return before - std::ssize(outliers);
}

std::string describe_failure(const Agreement& a, const AgreementBounds& bounds,
                             std::size_t pixels) {
  const std::int64_t total = a.on_edges + a.on_thresholds + a.unexplained;
  const auto allowed = static_cast<std::int64_t>(outlier_share * static_cast<double>(pixels));
  if (bounds.outliers) {
    if (total > *bounds.outliers) {
      return fmt::format("a difference of more than {1} at {0}, where {2} may have one",
                         counted(total, "pixel"), a.tolerance, *bounds.outliers);
    }
  } else if (a.unexplained > 0) {
    return fmt::format(
        "a difference of more than {1} at {0} on no edge or threshold, first at {2},{3}",
        counted(a.unexplained, "pixel"), a.tolerance, a.first_unexplained.x, a.first_unexplained.y);
  } else if (total > allowed) {
    return fmt::format(
        "a difference of more than {1} at {0} on edges or thresholds, where {2} may have one",
        counted(total, "pixel"), a.tolerance, allowed);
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
      outliers.push_back({i, value, value - error});
    }
  }
  for (int c = 0; c < 4; ++c) {
    const double mean = error_sum[c] / static_cast<double>(ours.pixels.size());
    if (std::abs(mean) > std::abs(result.mean_error)) result.mean_error = mean;
  }

  const auto explain = [&](const std::vector<Nudge>& nudges, Reason has_reason) {
    return explain_outliers(frame, rasterizer, result.tolerance, nudges, has_reason, outliers);
  };
  result.on_edges = explain(shifts(fine_shift / 4), jumps_or_spans_both);
  result.on_edges += explain(shifts(fine_shift), jumps_or_spans_both);
  result.on_edges += explain(shifts(coarse_shift), spans_both);
  result.on_thresholds = explain(threshold_moves(result.tolerance), spans_both);
  result.unexplained = std::ssize(outliers);
  if (!outliers.empty()) {
    result.first_unexplained =
        ivec2(outliers[0].pixel % ours.width, outliers[0].pixel / ours.width);
  }
  result.failure = describe_failure(result, bounds, ours.pixels.size());
  return result;
}

}  // namespace rc
