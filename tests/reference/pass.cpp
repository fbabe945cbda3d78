#include "tests/reference/pass.h"

#include <stdexcept>
#include <tuple>

namespace rc::reference {
namespace {

constexpr int cell_side = 4;

// The standard pattern, in eighths from a pixel's bottom left.
const std::array<dvec2, 4> sample_eighths{{{3, 7}, {7, 5}, {1, 3}, {5, 1}}};

void require_covered(const RenderPass& pass) {
  const bool is_beyond =
      pass.colors[0].is_loaded() || pass.depth.is_loaded() || pass.stencil.is_loaded() ||
      pass.mirrors_samples || std::ranges::any_of(pass.draws, [](const Draw& draw) {
        const DrawState& state = *draw.state;
        return std::holds_alternative<Pbr>(state.shading) || state.lines.smooth ||
               state.points.smooth || state.ops.multisample.alpha_to_coverage;
      });
  if (is_beyond) throw std::invalid_argument("the reference does not cover this pass's state");
}

bool holds(const std::optional<Rect>& rect, ivec2 pixel) {
  return !rect || !intersection(*rect, {pixel, ivec2(1)}).empty();
}

// All that a draw's depths depend on.
auto geometry_of(const Draw& d) {
  const DrawState& s = *d.state;
  return std::tuple(d.primitives->attributes[attribute::position], d.primitives->indices.data(),
                    d.primitives->topology, d.modelview, d.projection, d.viewport, d.depth_range,
                    s.clip_planes, s.polygons.mode, s.polygons.offset, s.polygons.offsets,
                    s.multisample);
}

// The order of a polygon's edges or corners is the implementation's choice: it may start at any,
// and go either way round.
Outcomes after_primitive(const Outcomes& before, std::vector<Incoming> fragments,
                         const Precision& precision) {
  if (fragments.size() == 1) return after_fragment(before, fragments[0], precision);
  Outcomes all;
  for (std::size_t order = 0; order < 2 * fragments.size(); ++order) {
    if (order == fragments.size()) std::ranges::reverse(fragments);
    std::rotate(fragments.begin(), fragments.begin() + 1, fragments.end());
    Outcomes outcomes = before;
    for (const Incoming& in : fragments) outcomes = after_fragment(outcomes, in, precision);
    for (const Sample& sample : outcomes) include(all, sample);
  }
  return all;
}

}  // namespace

Pass::Pass(const RenderPass& pass, const Context& context)
    : pass_(pass), context_(context), near_(cell_of(pass.size - 1) + 1) {
  require_covered(pass);
  for (const Draw& draw : pass.draws) {
    const auto same = std::ranges::find(pass.draws, geometry_of(draw), geometry_of);
    geometries_.push_back(1 + static_cast<int>(number_of(*same)));
    const Rasterization how{*draw.state, pass.samples > 1 && draw.state->multisample,
                            context.precision};
    vertices_.push_back(process_vertices(draw, context.precision));
    primitives_.push_back(
        assemble(draw, vertices_.back(), draw.viewport.value_or(Rect{{0, 0}, pass.size}), how));
    for (const Primitive& primitive : primitives_.back()) {
      const Interval xs = clamped(primitive.shape->x, 0, pass.size.x - 1);
      const Interval ys = clamped(primitive.shape->y, 0, pass.size.y - 1);
      for (int y = static_cast<int>(ys.lo) / cell_side * cell_side; y <= ys.hi; y += cell_side) {
        for (std::size_t i = cell_of({xs.lo, y}); i <= cell_of({xs.hi, y}); ++i) {
          near_[i].push_back(&primitive);
        }
      }
    }
  }
}

std::size_t Pass::cell_of(ivec2 pixel) const {
  return pixel.y / cell_side * (pass_.size.x / cell_side + 1) + pixel.x / cell_side;
}

// One for each sample, or none. Section 3.2.1: they have one colour, and each its own depth.
std::vector<Incoming> Pass::fragment_of(const Primitive& primitive, ivec2 pixel) const {
  const Draw& draw = *primitive.draw;
  const Shape& shape = *primitive.shape;
  const FragmentOps& ops = draw.state->ops;
  const bool is_multisampled = pass_.samples > 1 && draw.state->multisample;
  const bool is_point = draw.primitives->topology == Topology::points;
  if (!holds(draw.scissor, pixel) || (!is_point && !holds(draw.viewport, pixel))) return {};

  const dvec2 centre = dvec2(pixel) + 0.5;
  std::vector<Incoming> samples;
  Drift drift;
  for (int s = 0; s < pass_.samples; ++s) {
    const dvec2 at = is_multisampled ? dvec2(pixel) + sample_eighths[s] / 8.0 : centre;
    const bool is_masked = is_multisampled && (ops.multisample.sample_mask >> s & 1) == 0;
    if (is_masked || !shape.x.contains(at.x) || !shape.y.contains(at.y)) continue;
    const Truth is_covered = std::min(primitive.exists, shape.covers(at));
    if (is_covered == Truth::no) continue;
    samples.resize(pass_.samples, {&ops, primitive.is_back, Truth::no});
    samples[s].is_covered = is_covered;
    samples[s].depth = {stored_depth(shape.depth_at(at)),
                        {geometries_[number_of(draw)], primitive.number, primitive.part}};
    const Drift own = shape.drift(centre, at);
    drift = {std::max(drift.shift, own.shift), std::max(drift.stretch, own.stretch),
             std::max(drift.reach, own.reach), std::max(drift.rounding, own.rounding)};
  }
  if (samples.empty()) return {};
  Color color = shade({primitive, pixel, pass_.size.y, drift, context_.precision}, context_);
  if (is_multisampled && ops.multisample.alpha_to_one) color.a = 1;
  for (Incoming& sample : samples) sample.color = color;
  return samples;
}

std::vector<Outcomes> Pass::samples_at(ivec2 pixel) const {
  const double depth = pass_.depth.clear_value;
  const Sample cleared{Color(dvec4(pass_.colors[0].clear_value.rgba8())),
                       {depth == 1 ? Interval(1) : stored_depth(depth)},
                       pass_.stencil.clear_value};
  std::vector<Outcomes> samples(pass_.samples, {cleared});
  auto clear = pass_.clears.begin();
  const auto clear_before = [&](std::size_t draw) {
    for (; clear != pass_.clears.end() && clear->draws_before <= draw; ++clear) {
      if (!holds(clear->scissor, pixel)) continue;
      for (Outcomes& outcomes : samples) apply_clear(outcomes, *clear);
    }
  };
  const std::vector<const Primitive*>& near = near_[cell_of(pixel)];
  for (auto next = near.begin(); next != near.end();) {
    const Primitive& first = **next;
    clear_before(number_of(*first.draw));
    std::array<std::vector<Incoming>, 4> parts;  // for each sample
    for (; next != near.end() && (*next)->draw == first.draw && (*next)->number == first.number;
         ++next) {
      const std::vector<Incoming> fragment = fragment_of(**next, pixel);
      for (std::size_t s = 0; s < fragment.size(); ++s) {
        if (fragment[s].is_covered != Truth::no) parts[s].push_back(fragment[s]);
      }
    }
    for (int s = 0; s < pass_.samples; ++s) {
      if (parts[s].empty()) continue;
      samples[s] = after_primitive(samples[s], std::move(parts[s]), context_.precision);
    }
  }
  clear_before(pass_.draws.size());
  return samples;
}

Color Pass::color_at(ivec2 pixel) const {
  Color sum;
  for (const Outcomes& outcomes : samples_at(pixel)) {
    Color any = no_value;
    for (const Sample& sample : outcomes) any = hull(any, sample.levels);
    sum = sum + any;
  }
  if (pass_.samples == 1) return sum;
  return to_levels(widened(from_levels(sum) * (1.0 / pass_.samples), context_.precision.blend));
}

}  // namespace rc::reference
