#include <fmt/core.h>

#include "base/limits.h"
#include "scenes/objects/pass.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

// Arguments beyond a short list keep their defaults.
template <class Enum>
auto arguments_over(const std::array<Enum, 3>& defaults) {
  return [defaults](const Node& node) {
    return read_elements(node.list(1, 3, "names"), defaults, read_enum<Enum>);
  };
}

int read_combiner_scale(const Node& node) {
  const double scale = node.number();
  if (scale != 1 && scale != 2 && scale != 4) node.fail_expecting("1, 2 or 4");
  return static_cast<int>(scale);
}

auto combiner_over(const Combiner& defaults) {
  return [defaults](const Node& node) {
    return Section<Combiner>(node, defaults)
        .field("combine", &Combiner::combine)
        .field("sources", &Combiner::sources, arguments_over(defaults.sources))
        .field("operands", &Combiner::operands, arguments_over(defaults.operands))
        .field("scale", &Combiner::scale, read_combiner_scale)
        .finish();
  };
}

Animated<Generator> read_generator(const Node& node, int axis) {
  Generator defaults;
  if (axis < 2) defaults.plane[axis] = 1;
  return Section<Generator>(node, defaults)
      .field("mode", &Generator::mode)
      .field("plane", &Generator::plane, read_vec4)
      .field("space", &Generator::space)
      .finish();
}

Animated<Generators> read_generators(const Node& node) {
  constexpr std::array<std::string_view, 4> axes{"s", "t", "r", "q"};
  Fields fields(node);
  Animated<Generators> generators;
  for (int axis = 0; axis < 4; ++axis) {
    const auto member = fields.find(axes[axis]);
    if (!member) continue;
    generators.drive(read_generator(*member, axis),
                     [axis](Generators& all, const Generator& one) { all[axis] = one; });
    const Generator& generator = *generators.initial()[axis];
    if (generator.mode != TexGenMode::eye_linear && generator.space == PlaneSpace::world) {
      member->warn("\"space\" is ignored; it applies to eye_linear only");
    }
  }
  fields.refuse_others();
  return generators;
}

Animated<PassUnit> read_unit(const Node& node, TextureLibrary& textures) {
  const auto read_texture = [&](const Node& name) { return textures.named(name).texture(); };
  const TextureUnit defaults;
  Animated<PassUnit> animated = Section<PassUnit>(node)
                                    .field("texture", &PassUnit::texture, read_texture)
                                    .field("env", &PassUnit::env)
                                    .field("color", &PassUnit::color, read_color)
                                    .field("matrix", &PassUnit::matrix, read_matrix)
                                    .field("texgen", &PassUnit::generators, read_generators)
                                    .field("rgb", &PassUnit::rgb, combiner_over(defaults.rgb))
                                    .field("alpha", &PassUnit::alpha, combiner_over(defaults.alpha))
                                    .finish();
  const PassUnit& unit = animated.initial();
  if (!unit.texture) node.fail("needs a \"texture\"");
  const bool sets_combiner = unit.rgb != defaults.rgb || unit.alpha != defaults.alpha;
  if (sets_combiner && unit.env != TextureEnv::combine) {
    node.warn(R"("rgb" and "alpha" are ignored unless "env" is "combine")");
  }
  return animated;
}

Animated<DepthTest> read_depth(const Node& node) {
  return Section<DepthTest>(node)
      .field("func", &DepthTest::func)
      .field("write", &DepthTest::write)
      .finish();
}

Animated<PolygonOffset> read_polygon_offset(const Node& node) {
  Animated<PolygonOffset> offset;
  offset.drive(read_vec2(node), [](PolygonOffset& whole, const vec4& pair) {
    whole = {pair.x, pair.y};
  });
  return offset;
}

Animated<AlphaTest> read_alpha_test(const Node& node) {
  return Section<AlphaTest>(node)
      .field("func", &AlphaTest::func)
      .field("ref", &AlphaTest::ref, zero_to_one)
      .finish();
}

Animated<StencilTest> read_stencil(const Node& node) {
  return Section<StencilTest>(node)
      .field("func", &StencilTest::func)
      .field("ref", &StencilTest::ref, read_byte)
      .field("mask", &StencilTest::mask, read_byte)
      .field("write_mask", &StencilTest::write_mask, read_byte)
      .field("fail", &StencilTest::fail)
      .field("zfail", &StencilTest::zfail)
      .field("zpass", &StencilTest::zpass)
      .finish();
}

Animated<Blend> read_blend(const Node& node) {
  return Section<Blend>(node)
      .field("src", &Blend::src)
      .field("dst", &Blend::dst)
      .default_to(&Blend::src_alpha, &Blend::src)
      .default_to(&Blend::dst_alpha, &Blend::dst)
      .field("src_alpha", &Blend::src_alpha)
      .field("dst_alpha", &Blend::dst_alpha)
      .field("equation", &Blend::equation)
      .field("color", &Blend::color, read_color)
      .finish();
}

Animated<Fog> read_fog(const Node& node) {
  return Section<Fog>(node)
      .field("mode", &Fog::mode)
      .field("color", &Fog::color, read_color)
      .field("density", &Fog::density, not_negative)
      .field("start", &Fog::start, any_number)
      .field("end", &Fog::end, any_number)
      .finish();
}

Animated<std::array<bool, 4>> read_color_mask(const Node& node) {
  return read_elements(node.list(4, 4, "booleans"), std::array<bool, 4>(), read_boolean);
}

}  // namespace

Animated<Pass> read_pass(const Node& node, TextureLibrary& textures) {
  const auto read_one_unit = [&](const Node& unit) { return read_unit(unit, textures); };
  return Section<Pass>(node)
      .field("lighting", &Pass::lighting)
      .field("color_material", &Pass::color_material)
      .field("two_side", &Pass::two_side)
      .field("separate_specular", &Pass::separate_specular)
      .field("color", &Pass::color, read_color)
      .field("shade_model", &Pass::shade_model)
      .field("front_face", &Pass::front_face)
      .field("cull", &Pass::cull)
      .field("units", &Pass::units, list_of(limits::texture_units, "texture units", read_one_unit))
      .field("depth", &Pass::depth, read_depth)
      .field("polygon_offset", &Pass::polygon_offset, read_polygon_offset)
      .field("alpha_test", &Pass::alpha_test, read_alpha_test)
      .field("stencil", &Pass::stencil, read_stencil)
      .field("blend", &Pass::blend, read_blend)
      .field("fog", &Pass::fog, read_fog)
      .field("color_mask", &Pass::color_mask, read_color_mask)
      .field("clip_planes", &Pass::clip_planes, list_of(limits::clip_planes, "planes", read_vec4))
      .finish();
}

}  // namespace rc
