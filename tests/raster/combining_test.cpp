// Against OpenGL 1.5's tables, written out here in double precision.
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// Tables 3.22 and 3.23. `s` is the texel as it is in the file.
dvec4 reference_environment(TextureEnv env, TextureFormat format, dvec4 f, dvec4 s, dvec4 c) {
  using enum TextureFormat;
  const bool is_grey = format == luminance || format == luminance_alpha || format == intensity;
  const dvec3 cf(f), cc(c), cs = is_grey ? dvec3(s.r) : dvec3(s);
  const double as = format == intensity ? s.r : s.a;
  const bool has_alpha = format != luminance && format != rgb;
  const double product = has_alpha ? f.a * as : f.a;
  const auto color = [&](dvec3 value) { return format == alpha ? cf : value; };
  switch (env) {
    case TextureEnv::replace: return {color(cs), has_alpha ? as : f.a};
    case TextureEnv::modulate: return {color(cf * cs), product};
    case TextureEnv::decal:
      return {format == rgb ? cs : format == rgba ? cf * (1 - as) + cs * as : cf, f.a};
    case TextureEnv::blend:
      return {color(cf * (1.0 - cs) + cc * cs),
              format == intensity ? f.a * (1 - as) + c.a * as : product};
    default: return {color(cf + cs), format == intensity ? f.a + as : product};
  }
}

// Tables 3.24 to 3.26.
dvec4 reference_combiner(const Combiner& combiner, const std::vector<dvec4>& sources) {
  std::array<dvec4, 3> a{};
  for (int i = 0; i < 3; ++i) {
    const dvec4 c = sources[static_cast<int>(combiner.sources[i])];
    a[i] =
        std::array{c, 1.0 - c, dvec4(c.a), dvec4(1 - c.a)}[static_cast<int>(combiner.operands[i])];
  }
  const dvec4 dot3(4 * glm::dot(dvec3(a[0]) - 0.5, dvec3(a[1]) - 0.5));
  const std::array results{
      a[0],        a[0] * a[1], a[0] + a[1], a[0] + a[1] - 0.5, a[0] * a[2] + a[1] * (1.0 - a[2]),
      a[0] - a[1], dot3,        dot3};
  return results[static_cast<int>(combiner.combine)] * static_cast<double>(combiner.scale);
}

Combiner random_combiner(Random& random, bool is_alpha) {
  Combiner combiner{.combine = static_cast<CombineFunc>(random.integer(0, is_alpha ? 5 : 7))};
  for (int i = 0; i < 3; ++i) {
    combiner.sources[i] = random.value<CombineSource>();
    combiner.operands[i] = static_cast<CombineOperand>(random.integer(is_alpha ? 2 : 0, 3));
  }
  combiner.scale = 1 << random.integer(0, 2);
  return combiner;
}

// Black, white and opaque colours take the compiler's shortcuts.
Rgba8 telling_color(Random& random) {
  const Rgba8 color = random.rgba8();
  const std::array choices{Rgba8(0), Rgba8(255), Rgba8(color.r, color.g, color.b, 255), color,
                           color};
  return choices[random.integer(0, 4)];
}

}  // namespace

TEST_CASE("the classic environments follow the specification for every format") {
  const auto env = static_cast<TextureEnv>(GENERATE(range(0, 5)));
  const auto format = static_cast<TextureFormat>(GENERATE(range(0, 6)));
  CAPTURE(name_of(env), name_of(format));
  Random random(7);
  for (int i = 0; i < 20; ++i) {
    const dvec4 primary = from_rgba8(telling_color(random));
    const dvec4 constant = from_rgba8(telling_color(random));
    const Rgba8 texel = random.rgba8();
    const TextureUnit unit{.texture = solid_texture(texel, format), .env = env, .color = constant};
    const Rgba8 pixel = only_pixel({square_draw(FixedFunction{.color = primary, .units = {unit}})});
    CHECK(error_in_levels(pixel, reference_environment(env, format, primary, from_rgba8(texel),
                                                       constant)) < 0.55);
  }
}

TEST_CASE("combiners follow the specification for every function, source, operand and scale") {
  Random random(11);
  for (int i = 0; i < 1500; ++i) {
    FixedFunction shading{.color = from_rgba8(telling_color(random))};
    std::vector<dvec4> texels;
    for (int u = 0; u < 8; ++u) {
      const TextureFormat format = random.chance() ? TextureFormat::rgba : TextureFormat::rgb;
      const Rgba8 texel = apply_format(random.rgba8(), format);
      texels.push_back(from_rgba8(texel));
      shading.units.push_back(
          {.texture = solid_texture(texel, format), .env = TextureEnv::replace});
    }
    shading.units[6].texture = solid_texture(to_rgba8(texels[6]));  // so that it replaces alpha too
    TextureUnit& unit = shading.units[7];
    unit.env = TextureEnv::combine;
    unit.color = from_rgba8(telling_color(random));
    unit.rgb = random_combiner(random, false);
    unit.alpha = random_combiner(random, true);

    std::vector<dvec4> sources{texels[7], texels[6], unit.color, shading.color};
    sources.insert(sources.end(), texels.begin(), texels.end());
    dvec4 expected = reference_combiner(unit.rgb, sources);
    expected.a = unit.rgb.combine == CombineFunc::dot3_rgba
                     ? expected.a / unit.rgb.scale * unit.alpha.scale
                     : reference_combiner(unit.alpha, sources).a;
    CAPTURE(i, name_of(unit.rgb.combine), name_of(unit.alpha.combine));
    // Half a level for the last rounding, and the rest for 15 bits times a scale of 4 or 16.
    REQUIRE(error_in_levels(only_pixel({square_draw(shading)}), expected) < 0.8);
  }
}

}  // namespace rc::test
