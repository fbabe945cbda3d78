#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

// Tables 3.22 and 3.23. A texel's alpha is 1 where its format has none, which covers most cases.
Value classic_environment(ProgramBuilder& b, const TextureUnit& unit, Value previous, Value texel) {
  using enum TextureFormat;
  const TextureFormat format = unit.texture->format;
  const bool is_opaque = format == rgb || format == luminance;
  const Value product = b.multiply(previous, texel);
  const auto with_alpha = [&](Value color, Value opacity) {
    return b.merge(format == alpha ? previous : color, opacity);
  };
  const auto with_product_alpha = [&](Value color) {
    return with_alpha(color, format == intensity ? color : is_opaque ? previous : product);
  };
  switch (unit.env) {
    case TextureEnv::replace: return with_alpha(texel, is_opaque ? previous : texel);
    case TextureEnv::blend:
      return with_product_alpha(b.mix(previous, b.constant(unit.color), texel));
    case TextureEnv::add: return with_product_alpha(b.add(previous, texel));
    case TextureEnv::decal:
      if (format != rgb && format != rgba) return previous;  // undefined; Mesa does this
      return with_alpha(b.mix(previous, texel, b.alpha_of(texel)), previous);
    default: return with_alpha(product, product);
  }
}

// Tables 3.25 and 3.26.
Value combiner_argument(ProgramBuilder& b, const TextureUnit& unit, const CombinerInputs& inputs,
                        CombineSource source, CombineOperand operand) {
  Value value = inputs.texel;
  if (source == CombineSource::previous) value = inputs.previous;
  if (source == CombineSource::primary_color) value = inputs.primary;
  if (source == CombineSource::constant) value = b.constant(unit.color);
  if (const auto other = crossbar_unit(source)) value = inputs.crossbar[*other];
  switch (operand) {
    case CombineOperand::src_color: break;
    case CombineOperand::one_minus_src_color: return b.invert(value);
    case CombineOperand::src_alpha: return b.alpha_of(value);
    case CombineOperand::one_minus_src_alpha: return b.invert(b.alpha_of(value));
  }
  return value;
}

// Table 3.24.
Value combiner_function(ProgramBuilder& b, CombineFunc func, const std::array<Value, 3>& arg) {
  switch (func) {
    case CombineFunc::replace: break;
    case CombineFunc::modulate: return b.multiply(arg[0], arg[1]);
    case CombineFunc::add: return b.add(arg[0], arg[1]);
    case CombineFunc::add_signed: return b.emit(Op::add_signed, arg[0], arg[1]);
    case CombineFunc::interpolate: return b.mix(arg[1], arg[0], arg[2]);
    case CombineFunc::subtract: return b.emit(Op::subtract, arg[0], arg[1]);
    case CombineFunc::dot3_rgb:
    case CombineFunc::dot3_rgba: return b.emit(Op::dot3, arg[0], arg[1]);
  }
  return arg[0];
}

Value combine(ProgramBuilder& b, const TextureUnit& unit, const CombinerInputs& inputs,
              const Combiner& combiner) {
  std::array<Value, 3> arguments{};
  for (int i = 0; i < argument_count(combiner.combine); ++i) {
    arguments[i] = combiner_argument(b, unit, inputs, combiner.sources[i], combiner.operands[i]);
  }
  return combiner_function(b, combiner.combine, arguments);
}

Value scaled(ProgramBuilder& b, Value value, int scale) {
  for (; scale > 1; scale /= 2) value = b.add(value, value);
  return value;
}

// Only the alpha channel of an alpha combiner is kept, so it may as well work on whole colours. It
// is then often the same work as the RGB combiner's, and is done once.
Combiner on_whole_colors(Combiner combiner) {
  for (CombineOperand& operand : combiner.operands) {
    operand = operand == CombineOperand::src_alpha ? CombineOperand::src_color
                                                   : CombineOperand::one_minus_src_color;
  }
  return combiner;
}

}  // namespace

Value emit_environment(ProgramBuilder& b, const TextureUnit& unit, const CombinerInputs& inputs) {
  if (unit.env != TextureEnv::combine) {
    return classic_environment(b, unit, inputs.previous, inputs.texel);
  }
  const Value rgb = combine(b, unit, inputs, unit.rgb);
  const Value alpha = unit.rgb.combine == CombineFunc::dot3_rgba
                          ? rgb
                          : combine(b, unit, inputs, on_whole_colors(unit.alpha));
  const Value scaled_rgb = scaled(b, rgb, unit.rgb.scale);
  return b.merge(scaled_rgb, scaled(b, alpha, unit.alpha.scale));
}

}  // namespace rc::raster
