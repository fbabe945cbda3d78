#include "tests/reference/combining.h"

namespace rc::reference {
namespace {

struct Sources {
  Color texture, previous, constant, primary;
  const std::vector<Color>& crossbar;
};

// Tables 3.22 and 3.23.
Color texture_function(TextureEnv env, TextureFormat format, const Sources& in) {
  using enum TextureFormat;
  const Color &f = in.previous, &s = in.texture;
  const bool has_alpha = format != rgb && format != luminance;
  Color result = f * s;
  switch (env) {
    case TextureEnv::replace: result = s; break;
    case TextureEnv::blend: result = lerp(f, in.constant, s); break;
    case TextureEnv::add: result = f + s; break;
    case TextureEnv::decal:
      return format == rgb || format == rgba ? Color(lerp(f, s, s.a), f.a) : f;
    default: break;
  }
  if (env != TextureEnv::replace && format != intensity) result.a = f.a * s.a;
  return {format == alpha ? f : result, has_alpha ? result.a : f.a};
}

// Tables 3.25 and 3.26.
Color argument(CombineSource source, CombineOperand operand, const Sources& in) {
  const Color& c = source == CombineSource::texture         ? in.texture
                   : source == CombineSource::previous      ? in.previous
                   : source == CombineSource::constant      ? in.constant
                   : source == CombineSource::primary_color ? in.primary
                                                            : in.crossbar[*crossbar_unit(source)];
  switch (operand) {
    case CombineOperand::one_minus_src_color: return inverted(c);
    case CombineOperand::src_alpha: return c.a;
    case CombineOperand::one_minus_src_alpha: return inverted(c.a);
    case CombineOperand::src_color: break;
  }
  return c;
}

// Table 3.24.
Color combine_function(const Combiner& combiner, const Sources& in) {
  const auto arg = [&](int i) { return argument(combiner.sources[i], combiner.operands[i], in); };
  const Color half(0.5);
  switch (combiner.combine) {
    case CombineFunc::replace: return arg(0);
    case CombineFunc::modulate: return arg(0) * arg(1);
    case CombineFunc::add: return arg(0) + arg(1);
    case CombineFunc::add_signed: return arg(0) + arg(1) - half;
    case CombineFunc::interpolate: return lerp(arg(1), arg(0), arg(2));
    case CombineFunc::subtract: return arg(0) - arg(1);
    case CombineFunc::dot3_rgb:
    case CombineFunc::dot3_rgba: break;
  }
  const Color product = (arg(0) - half) * (arg(1) - half);
  return 4 * (product.r + product.g + product.b);
}

}  // namespace

Color apply_textures(const std::vector<TextureUnit>& units, const std::vector<Color>& texels,
                     const Color& primary, const Precision& precision) {
  const auto inexact = [&](const Color& c) { return clamped(widened(c, precision.color)); };
  Color color = primary;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const TextureUnit& unit = units[i];
    const Sources in{texels[i], color, inexact(Color(dvec4(unit.color))), primary, texels};
    if (unit.env != TextureEnv::combine) {
      color = inexact(texture_function(unit.env, unit.texture->format, in));
      continue;
    }
    color = combine_function(unit.rgb, in);
    if (unit.rgb.combine != CombineFunc::dot3_rgba) color.a = combine_function(unit.alpha, in).a;
    color = clamped(inexact(color) * Color(Interval(unit.rgb.scale), unit.alpha.scale));
  }
  return color;
}

}  // namespace rc::reference
