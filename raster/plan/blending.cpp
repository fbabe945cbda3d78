#include <array>

#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

struct BlendInputs {
  Value source;
  Value destination;
  Value constant;
};

// Table 4.2.
Value blend_factor(ProgramBuilder& b, BlendFactor factor, const BlendInputs& in) {
  using enum BlendFactor;
  switch (factor) {
    case zero: return b.zero();
    case one: return b.one();
    case src_color: return in.source;
    case one_minus_src_color: return b.invert(in.source);
    case dst_color: return in.destination;
    case one_minus_dst_color: return b.invert(in.destination);
    case src_alpha: return b.alpha_of(in.source);
    case one_minus_src_alpha: return b.invert(b.alpha_of(in.source));
    case dst_alpha: return b.alpha_of(in.destination);
    case one_minus_dst_alpha: return b.invert(b.alpha_of(in.destination));
    case constant_color: return in.constant;
    case one_minus_constant_color: return b.invert(in.constant);
    case constant_alpha: return b.alpha_of(in.constant);
    case one_minus_constant_alpha: return b.invert(b.alpha_of(in.constant));
    case src_alpha_saturate: break;
  }
  const Value room = b.invert(b.alpha_of(in.destination));
  const Value saturated = b.emit(Op::minimum, b.alpha_of(in.source), room);
  return b.merge(saturated, b.one());
}

bool is_over(const Blend& blend) {
  return blend.equation == BlendEquation::func_add && !blend.is_dual_source() &&
         blend.alpha_equation.value_or(blend.equation) == blend.equation &&
         blend.src == BlendFactor::src_alpha && blend.dst == BlendFactor::one_minus_src_alpha &&
         blend.dst_alpha == blend.dst &&
         (blend.src_alpha == blend.src || blend.src_alpha == BlendFactor::one);
}

}  // namespace

Value emit_blend(ProgramBuilder& b, const Blend& blend, Value source, Value second,
                 Value destination) {
  const BlendInputs in{source, destination, b.constant(blend.color)};
  if (is_over(blend)) {  // one stage instead of five
    const Value top = blend.src_alpha == BlendFactor::one ? b.merge(source, b.one()) : source;
    return b.mix(in.destination, top, b.alpha_of(source));
  }
  const std::array factors{blend.src, blend.dst, blend.src_alpha, blend.dst_alpha};
  const auto factor = [&](int i) {
    const bool is_second = blend.reads_second_source[i] && second != no_value;
    return blend_factor(b, factors[i], {is_second ? second : source, destination, in.constant});
  };
  const auto term = [&](Value color, int i) {
    const Value rgb_factor = factor(i);
    return b.multiply(color, b.merge(rgb_factor, factor(i + 2)));
  };
  const Value src = term(source, 0);
  const Value dst = term(destination, 1);
  const auto combine = [&](BlendEquation equation) {
    switch (equation) {  // table 4.1
      case BlendEquation::func_add: break;
      case BlendEquation::func_subtract: return b.emit(Op::subtract, src, dst);
      case BlendEquation::func_reverse_subtract: return b.emit(Op::subtract, dst, src);
      case BlendEquation::min: return b.emit(Op::minimum, in.source, in.destination);
      case BlendEquation::max: return b.emit(Op::maximum, in.source, in.destination);
    }
    return b.add(src, dst);
  };
  const Value rgb = combine(blend.equation);
  return blend.alpha_equation ? b.merge(rgb, combine(*blend.alpha_equation)) : rgb;
}

}  // namespace rc::raster
