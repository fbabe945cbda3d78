#include "tests/reference/fragment_ops.h"

namespace rc::reference {
namespace {

// Section 4.1.5.
int stencil_result(StencilOp op, int value, int ref) {
  switch (op) {
    case StencilOp::zero: return 0;
    case StencilOp::replace: return ref;
    case StencilOp::incr: return std::min(value + 1, 255);
    case StencilOp::decr: return std::max(value - 1, 0);
    case StencilOp::invert: return 255 - value;
    case StencilOp::incr_wrap: return (value + 1) % 256;
    case StencilOp::decr_wrap: return (value + 255) % 256;
    case StencilOp::keep: break;
  }
  return value;
}

// Table 4.2.
Color blend_weight(BlendFactor factor, const Color& s, const Color& d, const Color& c) {
  switch (factor) {
    case BlendFactor::zero: return {0};
    case BlendFactor::one: return {1};
    case BlendFactor::src_color: return s;
    case BlendFactor::one_minus_src_color: return inverted(s);
    case BlendFactor::dst_color: return d;
    case BlendFactor::one_minus_dst_color: return inverted(d);
    case BlendFactor::src_alpha: return s.a;
    case BlendFactor::one_minus_src_alpha: return inverted(s.a);
    case BlendFactor::dst_alpha: return d.a;
    case BlendFactor::one_minus_dst_alpha: return inverted(d.a);
    case BlendFactor::constant_color: return c;
    case BlendFactor::one_minus_constant_color: return inverted(c);
    case BlendFactor::constant_alpha: return c.a;
    case BlendFactor::one_minus_constant_alpha: return inverted(c.a);
    case BlendFactor::src_alpha_saturate: break;
  }
  return {min(s.a, 1 - d.a), 1};
}

// Table 4.1.
Color blended(const Blend& blend, const Color& source, const Color& d, double error) {
  const Color s = clamped(widened(source, error));
  const Color c = clamped(widened(Color(dvec4(blend.color)), error));
  const auto term = [&](const Color& color, BlendFactor rgb, BlendFactor alpha) {
    const Color weight(blend_weight(rgb, s, d, c), blend_weight(alpha, s, d, c).a);
    return widened(color * weight, error);
  };
  const Color from_s = term(s, blend.src, blend.src_alpha),
              from_d = term(d, blend.dst, blend.dst_alpha);
  const auto by = [&](BlendEquation equation) {
    switch (equation) {
      case BlendEquation::func_subtract: return from_s - from_d;
      case BlendEquation::func_reverse_subtract: return from_d - from_s;
      case BlendEquation::min: return each(min, s, d);
      case BlendEquation::max: return each(max, s, d);
      case BlendEquation::func_add: break;
    }
    return from_s + from_d;
  };
  return {by(blend.equation), by(blend.alpha_equation.value_or(blend.equation)).a};
}

// Table 4.3.
Interval logical(LogicOp op, Interval source, Interval destination) {
  if (source.lo != source.hi || destination.lo != destination.hi) return {0, 255};
  const int s = source.lo, d = destination.lo;
  const std::array results{0,        s & d,    s & ~d, s,      ~s & d, d,      s ^ d,    s | d,
                           ~(s | d), ~(s ^ d), ~d,     s | ~d, ~s,     ~s | d, ~(s & d), ~0};
  return results[static_cast<int>(op)] & 255;
}

Color levels_written(const Incoming& in, const Color& stored, const Precision& precision) {
  const FragmentOps& ops = *in.ops;
  if (ops.logic_op) {
    return each([&](Interval s, Interval d) { return logical(*ops.logic_op, s, d); },
                to_levels(in.color), stored);
  }
  if (!ops.blend) return to_levels(in.color);
  return to_levels(blended(*ops.blend, in.color, from_levels(stored), precision.blend));
}

// Section 4.2.2.
Color masked(const Color& fresh, const Color& old, const std::array<bool, 4>& mask) {
  return {mask[0] ? fresh.r : old.r, mask[1] ? fresh.g : old.g, mask[2] ? fresh.b : old.b,
          mask[3] ? fresh.a : old.a};
}
std::uint8_t masked(int fresh, int old, int mask) { return (fresh & mask) | (old & ~mask); }

Truth passes_depth_test(const Depth& incoming, CompareFunc func, const Depth& stored) {
  if (incoming.shape == stored.shape) return compare(0, func, 0);
  return compare(incoming.value, func, stored.value);
}

}  // namespace

Interval stored_depth(Interval depth) { return clamped(widened(depth, 1.0 / 0xFFFFFF)); }

void include(Outcomes& outcomes, const Sample& sample) {
  constexpr std::size_t most_kept_apart = 16;
  if (std::ranges::count(outcomes, sample) > 0) return;
  const auto like = std::ranges::find(outcomes, sample.stencil, &Sample::stencil);
  if (outcomes.size() < most_kept_apart || like == outcomes.end()) {
    return outcomes.push_back(sample);
  }
  *like = {hull(like->levels, sample.levels),
           {hull(like->depth.value, sample.depth.value)},
           sample.stencil};
}

Outcomes after_fragment(const Outcomes& before, const Incoming& in, const Precision& precision) {
  const FragmentOps& ops = *in.ops;
  Truth arrives = in.is_covered;
  if (const auto& test = ops.alpha_test) {
    const Interval ref = widened(test->ref, precision.arithmetic);
    arrives = std::min(arrives, compare(to_levels(in.color.a), test->func, to_levels(ref)));
  }
  if (arrives == Truth::no) return before;

  StencilTest stencil = ops.stencil.value_or(StencilTest{});
  if (ops.stencil && in.is_back) stencil = ops.back_stencil.value_or(stencil);
  Outcomes after = arrives == Truth::maybe ? before : Outcomes{};
  for (const Sample& old : before) {
    const auto with_stencil = [&](StencilOp op) {
      const int value = stencil_result(op, old.stencil, stencil.ref);
      return Sample{old.levels, old.depth, masked(value, old.stencil, stencil.write_mask)};
    };
    if (compare(stencil.ref & stencil.mask, stencil.func, old.stencil & stencil.mask) ==
        Truth::no) {
      include(after, with_stencil(stencil.fail));
      continue;
    }
    const Truth passes = passes_depth_test(in.depth, ops.depth.func, old.depth);
    if (passes != Truth::yes) include(after, with_stencil(stencil.zfail));
    if (passes == Truth::no) continue;
    Sample written = with_stencil(stencil.zpass);
    if (ops.depth.write) written.depth = in.depth;
    written.levels = masked(levels_written(in, old.levels, precision), old.levels, ops.color_mask);
    include(after, written);
  }
  return after;
}

void apply_clear(Outcomes& outcomes, const Clear& clear) {
  for (Sample& sample : outcomes) {
    if (clear.color) {
      sample.levels = masked(Color(dvec4(clear.color->rgba8())), sample.levels, clear.color_mask);
    }
    if (clear.depth) sample.depth = {stored_depth(*clear.depth)};
    if (clear.stencil) sample.stencil = masked(*clear.stencil, sample.stencil, clear.stencil_mask);
  }
}

}  // namespace rc::reference
