#include "scenes/read/pass_reader.h"

#include <array>
#include <charconv>

#include "base/limits.h"
#include "base/text.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

// Arguments beyond a short list keep their defaults.
template <class Enum>
auto arguments_over(const std::array<Enum, 3>& defaults) {
  return [defaults](const Node& node) {
    std::array<Enum, 3> arguments = defaults;
    std::size_t i = 0;
    for (const Node& name : node.list(1, 3, "names")) arguments[i++] = read_enum<Enum>(name);
    return arguments;
  };
}

int read_combiner_scale(const Node& node) { return read_one_of(node, {1, 2, 4}); }

auto combiner_over(const Combiner& defaults) {
  return [defaults](const Node& node) {
    return Section<Combiner>(node, defaults)
        .field("combine", &Combiner::combine)
        .field("sources", &Combiner::sources, arguments_over(defaults.sources))
        .field("operands", &Combiner::operands, arguments_over(defaults.operands))
        .field("scale", &Combiner::scale, read_combiner_scale)
        .finish()
        .initial();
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

int read_uv_set(const Node& node) { return read_one_of(node, {0, 1}); }

Animated<PassUnit> read_unit(const Node& node, TextureLibrary& textures) {
  const auto read_texture = [&](const Node& name) { return textures.named(name).texture(); };
  const TextureUnit defaults;
  Animated<PassUnit> animated = Section<PassUnit>(node)
                                    .field("texture", &PassUnit::texture, read_texture)
                                    .field("map", &PassUnit::map, read_enum<MaterialMap>)
                                    .field("uv_set", &PassUnit::uv_set, read_uv_set)
                                    .field("point_sprite", &PassUnit::point_sprite)
                                    .field("env", &PassUnit::env)
                                    .field("color", &PassUnit::color, read_color)
                                    .field("matrix", &PassUnit::matrix, read_matrix)
                                    .field("texgen", &PassUnit::generators, read_generators)
                                    .field("rgb", &PassUnit::rgb, combiner_over(defaults.rgb))
                                    .field("alpha", &PassUnit::alpha, combiner_over(defaults.alpha))
                                    .finish();
  const PassUnit& unit = animated.initial();
  Fields(node).refuse_both({"texture"}, {"map"});
  if (!unit.texture && !unit.map) node.fail(R"(needs a "texture", or a "map" of the material)");
  const bool sets_combiner = unit.rgb != defaults.rgb || unit.alpha != defaults.alpha;
  if (sets_combiner && unit.env != TextureEnv::combine) {
    node.warn(R"("rgb" and "alpha" are ignored unless "env" is "combine")");
  }
  return animated;
}

DepthTest read_depth(const Node& node) {
  return Section<DepthTest>(node)
      .field("func", &DepthTest::func)
      .field("write", &DepthTest::write)
      .finish()
      .initial();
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
  Section<Blend> section(node);
  Animated<Blend> animated = section.field("src", &Blend::src)
                                 .field("dst", &Blend::dst)
                                 .field("src_alpha", &Blend::src_alpha)
                                 .field("dst_alpha", &Blend::dst_alpha)
                                 .field("equation", &Blend::equation)
                                 .field("color", &Blend::color, read_color)
                                 .finish();
  Blend& blend = animated.initial();
  if (!section.find("src_alpha")) blend.src_alpha = blend.src;
  if (!section.find("dst_alpha")) blend.dst_alpha = blend.dst;
  return animated;
}

// JSON has no hexadecimal, so the pattern may be a string such as "0x00FF".
LineStipple read_line_stipple(const Node& node) {
  const std::vector<Node> pair = node.list(2, 2, "values, [factor, pattern]");
  LineStipple stipple{read_integer(pair[0], 1, 256)};
  if (!pair[1].is_string())
    return {stipple.factor, static_cast<std::uint16_t>(read_integer(pair[1], 0, 0xFFFF))};
  const std::string text = lower_case(pair[1].string());
  const char* end = text.data() + text.size();
  if (!text.starts_with("0x") || text.size() < 3 || text.size() > 6 ||
      std::from_chars(text.data() + 2, end, stipple.pattern, 16).ptr != end) {
    pair[1].fail_expecting(R"(16 bits, such as 255 or "0x00FF")");
  }
  return stipple;
}

Animated<dvec4> read_point_attenuation(const Node& node) {
  Animated<dvec4> terms = node.is_list()
                              ? read_elements(node.list(3, 3, "numbers"), dvec4(0), not_negative)
                              : read_vec3(node);
  if (terms.initial() == dvec4(0)) node.fail("must not be all zero; [1, 0, 0] is none");
  return terms;
}

std::array<bool, 4> read_color_mask(const Node& node) {
  const std::vector<Node> mask = node.list(4, 4, "booleans");
  return {mask[0].boolean(), mask[1].boolean(), mask[2].boolean(), mask[3].boolean()};
}

std::shared_ptr<const Shader> read_pass_shader(const Node& node, Fields pass,
                                               const ShaderReader& shaders) {
  pass.refuse_both({"lighting", "units", "color_material", "separate_specular", "two_side",
                    "shade_model", "point_attenuation"},
                   {"shader"});
  const auto planes = pass.find("clip_planes");
  auto shader = shaders.read(node, planes.has_value());
  const ShaderProgram& program = *shader->program;
  if (planes && !program.vertex().writes(shader::port::clip_vertex)) {
    planes->fail(
        "need a vertex shader that writes gl_ClipVertex, which GLSL ES lacks; or use discard");
  }
  const auto warn_unless = [&](bool is_read, std::string_view key, std::string_view problem) {
    if (const auto value = pass.find(key); value && !is_read) value->warn(problem);
  };
  warn_unless(program.uses_uniform("gl_Fog"), "fog", "the shader does not read gl_Fog");
  warn_unless(program.uses_attribute(attribute::color), "color",
              "the shader does not read the vertices' colour");
  warn_unless(!program.vertex().writes(shader::port::point_size), "point_size",
              "the shader writes gl_PointSize");
  return shader;
}

}  // namespace

Animated<Fog> read_fog(const Node& node) {
  return Section<Fog>(node)
      .field("mode", &Fog::mode)
      .field("color", &Fog::color, read_color)
      .field("density", &Fog::density, not_negative)
      .field("start", &Fog::start, any_number)
      .field("end", &Fog::end, any_number)
      .finish();
}

Animated<double> read_line_width(const Node& node) {
  return Range{0, limits::line_width + 1, true}(node);
}
Animated<double> read_point_size(const Node& node) {
  return Range{0, limits::point_size + 1, true}(node);
}

Animated<Pass> read_pass(const Node& node, TextureLibrary& textures, const ShaderReader& shaders) {
  const auto read_one_unit = [&](const Node& unit) { return read_unit(unit, textures); };
  const auto read_shader = [&](const Node& shader) {
    return read_pass_shader(shader, Fields(node), shaders);
  };
  return Section<Pass>(node)
      .field("lighting", &Pass::lighting)
      .field("color_material", &Pass::color_material)
      .field("two_side", &Pass::two_side)
      .field("separate_specular", &Pass::separate_specular)
      .field("color", &Pass::color, read_color)
      .field("shade_model", &Pass::shade_model)
      .field("front_face", &Pass::front_face)
      .field("cull", &Pass::cull)
      .field("polygon_mode", &Pass::polygon_mode)
      .field("line_width", &Pass::line_width, read_line_width)
      .field("line_stipple", &Pass::line_stipple, read_line_stipple)
      .field("point_size", &Pass::point_size, read_point_size)
      .field("point_attenuation", &Pass::point_attenuation, read_point_attenuation)
      .field("units", &Pass::units, list_of(limits::texture_units, "texture units", read_one_unit))
      .field("shader", &Pass::shader, read_shader)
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
