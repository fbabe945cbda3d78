// An outlier has a reason only if OpenGL itself draws our value there, once an input moves by less
// than drivers may differ. What our own pixel does under a nudge proves nothing: a crack jumps too.
#include "golden/agreement.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "golden/bias.h"
#include "golden/nudges.h"

namespace rc {
namespace {

using Levels = glm::ivec4;

constexpr int plain_tolerance = 2;
constexpr int amplified_tolerance = 4;
constexpr double outlier_share = 0.0005;

constexpr int steepest_change = 8;  // in levels: from black to white in a pixel, over fine shifts

struct Range {
  Levels lowest{255};
  Levels highest{0};

  void add(Levels value) {
    lowest = glm::min(lowest, value);
    highest = glm::max(highest, value);
  }
  bool reaches(Levels value, int tolerance) const {
    return value == glm::clamp(value, lowest - tolerance, highest + tolerance);
  }
  // No smooth picture changes by as much within the finest shifts: the pixel is on an edge.
  bool jumps() const { return highest - lowest != glm::min(highest - lowest, steepest_change); }
};

// One backend's side of an outlier.
struct PixelValues {
  Levels value;
  Range around;  // the neighbouring pixels
  Range nudged;  // so far
};

struct Outlier {
  ivec2 pixel;
  PixelValues ours;
  PixelValues theirs;
};

PixelValues values_at(const Image& image, ivec2 pixel) {
  PixelValues values{Levels(image.at(pixel.x, pixel.y))};
  const ivec2 first = glm::max(pixel - 1, 0);
  const ivec2 last = glm::min(pixel + 1, image.size() - 1);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) values.around.add(Levels(image.at(x, y)));
  }
  return values;
}

bool amplifies(const TextureUnit& unit) {
  return unit.env == TextureEnv::combine &&
         (unit.rgb.scale > 1 || unit.alpha.scale > 1 || unit.rgb.combine >= CombineFunc::dot3_rgb);
}

bool amplifies_rounding(const Draw& draw) {
  const Shading& shading = draw.state->shading;
  if (draw.state->ops.blend || draw.state->shaders.program) return true;
  if (const auto* model = std::get_if<LightingModel>(&shading)) return !!model->normal_map;
  const auto* fixed = std::get_if<FixedFunction>(&shading);
  return fixed == nullptr || fixed->units.size() > 1 ||
         std::ranges::any_of(fixed->units, amplifies);
}

bool amplifies_rounding(const Frame& frame) {
  return std::ranges::any_of(frame.passes, [](const RenderPass& pass) {
    return std::ranges::any_of(pass.draws, [](const Draw& d) { return amplifies_rounding(d); });
  });
}

bool draws_both(const PixelValues& side, Levels other, int tolerance) {
  return side.nudged.reaches(side.value, tolerance) && side.nudged.reaches(other, tolerance);
}

using Reason = bool (*)(const Outlier& outlier, int tolerance);

bool each_draws_both(const Outlier& outlier, int tolerance) {
  return draws_both(outlier.theirs, outlier.ours.value, tolerance) &&
         draws_both(outlier.ours, outlier.theirs.value, tolerance);
}

// On a sliver the backends interpolate differently, so that no nudge gives the same value. OpenGL
// must then have an edge there too, with our value on one side of it.
bool is_on_a_common_edge(const Outlier& outlier, int tolerance) {
  const auto& [pixel, ours, theirs] = outlier;
  Range nearby = theirs.around;
  nearby.add(theirs.nudged.lowest);
  nearby.add(theirs.nudged.highest);
  const bool is_borne_out = draws_both(theirs, ours.value, tolerance) ||
                            (theirs.nudged.jumps() && nearby.reaches(ours.value, tolerance));
  return is_borne_out && (ours.nudged.jumps() || draws_both(ours, theirs.value, tolerance));
}

struct Inquiry {
  const Frame& frame;
  Backend& rasterizer;
  Backend& witness;
  int tolerance;
  std::vector<Outlier> outliers;

  // Removes the outliers that the nudges explain, and returns their number.
  std::int64_t explain(const std::vector<Nudge>& nudges, Reason has_reason) {
    const std::int64_t before = std::ssize(outliers);
    for (const Nudge& nudge : nudges) {
      if (outliers.empty()) break;
      const Frame moved = nudged(frame, nudge);
      const Image ours = render(rasterizer, moved);
      const Image theirs = render(witness, moved);
      for (Outlier& outlier : outliers) {
        outlier.ours.nudged.add(Levels(ours.at(outlier.pixel.x, outlier.pixel.y)));
        outlier.theirs.nudged.add(Levels(theirs.at(outlier.pixel.x, outlier.pixel.y)));
      }
      std::erase_if(outliers, [&](const Outlier& each) { return has_reason(each, tolerance); });
    }
    return before - std::ssize(outliers);
  }

  // Likewise for those where OpenGL has our value once it gets the vertices snapped. A shift does
  // not show that: snapping turns a short line or a sliver, and tilts its attributes.
  std::int64_t explain_by_snapping() {
    const std::int64_t before = std::ssize(outliers);
    if (before == 0) return 0;
    const Image again = render(witness, nudged(frame, {}));
    for (int way = 0; way < ways_to_snap && !outliers.empty(); ++way) {
      const Image theirs = render(witness, snapped(frame, way));
      std::erase_if(outliers, [&](const Outlier& each) {
        return shows(again, each.pixel, each.theirs.value) &&
               shows(theirs, each.pixel, each.ours.value);
      });
    }
    return before - std::ssize(outliers);
  }

  bool shows(const Image& image, ivec2 pixel, Levels value) const {
    const Levels shown(image.at(pixel.x, pixel.y));
    return Range{shown, shown}.reaches(value, tolerance);
  }
};

std::string describe_failure(const Agreement& a, const AgreementBounds& bounds, std::size_t pixels,
                             bool is_biased) {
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
  if (is_biased) {
    return fmt::format("one picture is {:.2f} levels brighter on average", std::abs(a.mean_error));
  }
  return {};
}

}  // namespace

void require_independent(const Backend& witness) {
  if (witness.name() == "raster" || !witness.renderer().starts_with("render-cube")) return;
  throw BackendError(fmt::format(
      "the {} backend has loaded render-cube's own OpenGL driver, so the rasterizer would be "
      "compared with itself; compare outside `render-cube run` and the settings that it prints",
      witness.name()));
}

Agreement judge_agreement(const Frame& frame, const Rendering& ours, const Rendering& theirs,
                          const AgreementBounds& bounds) {
  require_independent(theirs.backend);
  const bool is_amplified = amplifies_rounding(frame);
  const int tolerance =
      bounds.tolerance.value_or(is_amplified ? amplified_tolerance : plain_tolerance);
  Inquiry inquiry{frame, ours.backend, theirs.backend, tolerance};
  for (int y = 0; y < ours.colors.height; ++y) {
    for (int x = 0; x < ours.colors.width; ++x) {
      if (ours.colors.at(x, y) == theirs.colors.at(x, y)) continue;
      const Levels error = Levels(ours.colors.at(x, y)) - Levels(theirs.colors.at(x, y));
      if (error == glm::clamp(error, -tolerance, tolerance)) continue;
      inquiry.outliers.push_back(
          {{x, y}, values_at(ours.colors, {x, y}), values_at(theirs.colors, {x, y})});
    }
  }

  Agreement result{.tolerance = tolerance};
  const std::size_t pixels = ours.colors.pixels.size();
  const Bias bias = find_bias(frame, ours.colors, theirs, tolerance, is_amplified);
  result.mean_error = bias.mean;
  result.on_edges = inquiry.explain(shifts(fine_shift / 4), is_on_a_common_edge);
  result.on_edges += inquiry.explain_by_snapping();
  result.on_edges += inquiry.explain(shifts(fine_shift), is_on_a_common_edge);
  result.on_edges += inquiry.explain(shifts(coarse_shift), each_draws_both);
  result.on_thresholds = inquiry.explain(threshold_moves(tolerance), each_draws_both);
  result.unexplained = std::ssize(inquiry.outliers);
  if (result.unexplained > 0) result.first_unexplained = inquiry.outliers[0].pixel;
  result.failure = describe_failure(result, bounds, pixels, bias.is_too_large);
  return result;
}

}  // namespace rc
