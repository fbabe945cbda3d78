// The state of a Frame that only the OpenGL driver sets.
#include <array>
#include <memory>

#include "tests/differential/generator/dice.h"

namespace rc::test {
namespace {

struct Subject {
  Dice& dice;
  RenderPass& pass;
  Draw& draw;
  DrawState& state;
  FixedFunction& shading;
  Primitives& primitives;

  Rect rect() const {
    const vec2 size(pass.size);
    return {size * dice.vector<2>(-0.2F, 0.4F), size * dice.vector<2>(0.5F, 1)};
  }
  Attribute values(int size, float low, float high) const {
    std::vector<vec4> list(primitives.vertex_count);
    for (vec4& value : list) value = dice.vector<4>(low, high);
    Attribute attribute = primitives.own(std::move(list));
    attribute.size = size;
    return attribute;
  }
};

void vary_materials(const Subject& s) {
  if (!s.shading.lighting) return;
  Lighting& lighting = *s.shading.lighting;
  lighting.local_viewer = s.dice.chance();
  lighting.back_material = {s.dice.vector<3>(), s.dice.vector<4>(), s.dice.vector<3>(),
                            s.dice.vector<3>(0, 0.2F), s.dice.real(1, 50)};
  lighting.tracked.fill(s.dice.value<TrackedColor>());
  if (s.dice.chance(0.3F)) lighting.tracked[s.dice.integer(0, 1)] = TrackedColor::none;
}

void vary_target(const Subject& s) {
  const TextureTarget target = std::array{TextureTarget::texture_1d, TextureTarget::texture_3d,
                                          TextureTarget::rectangle}[s.dice.integer(0, 2)];
  const int height = target == TextureTarget::texture_1d ? 1 : s.dice.integer(1, 8);
  const ivec2 size(s.dice.integer(1, 8), height);
  Texels::Level slices(target == TextureTarget::texture_3d ? s.dice.integer(1, 5) : 1);
  for (auto& slice : slices) {
    Image image(size);
    for (Rgba8& texel : image.pixels) texel = s.dice.rgba8();
    slice = std::make_shared<const Image>(std::move(image));
  }
  Texture texture{std::make_shared<const Texels>(std::vector(1, slices))};
  texture.target = target;
  texture.sampler = {.min_filter = MinFilter::linear, .border = s.dice.vector<4>()};
  for (Wrap* wrap : {&texture.sampler.wrap[0], &texture.sampler.wrap[1], &texture.sampler.wrap_r}) {
    *wrap = static_cast<Wrap>(s.dice.integer(target == TextureTarget::rectangle ? 2 : 0, 4));
  }
  TextureUnit unit{std::make_shared<const Texture>(texture)};
  unit.texgen[2] = TexGen{TexGenMode::object_linear, s.dice.vector<4>(-0.5F, 0.5F)};
  if (target == TextureTarget::rectangle) unit.matrix = mat4(glm::mat2(size.x, 0, 0, size.y));
  s.shading.units = {unit};
}

void vary_lod(const Subject& s) {
  for (TextureUnit& unit : s.shading.units) {
    Texture texture = *unit.texture;
    if (!uses_mipmaps(texture.sampler.min_filter)) continue;
    unit.lod_bias = s.dice.real(-1, 3);
    texture.sampler.min_lod = s.dice.real(-2, 1);
    texture.sampler.max_lod = s.dice.real(1, 4);
    unit.texture = std::make_shared<const Texture>(texture);
  }
}

void vary_seams(const Subject& s) {
  for (TextureUnit& unit : s.shading.units) {
    Texture texture = *unit.texture;
    texture.sampler.seamless = true;
    unit.texture = std::make_shared<const Texture>(texture);
  }
}

void vary_clears(const Subject& s) {
  s.pass.clears.push_back({static_cast<std::size_t>(&s.draw - s.pass.draws.data()),
                           s.dice.rgba8(),
                           s.dice.real(0.7F, 1),
                           s.dice.integer(0, 2),
                           s.rect(),
                           {s.dice.chance(), s.dice.chance(), true, s.dice.chance()},
                           static_cast<std::uint8_t>(s.dice.integer(0, 255))});
}

void vary_stipple(const Subject& s) {
  PolygonStipple rows;
  for (std::uint32_t& row : rows) row = s.dice.integer(0, 0xFFFF) * 0x10003U;
  s.state.polygons.stipple = std::make_shared<const PolygonStipple>(rows);
}

void vary_back_stencil(const Subject& s) {
  s.state.ops.back_stencil = {.func = s.dice.value<CompareFunc>(),
                              .ref = 1,
                              .fail = s.dice.value<StencilOp>(),
                              .zpass = s.dice.value<StencilOp>()};
}

using Variation = void (*)(const Subject& s);

const std::map<std::string_view, Variation> variations{
    {"viewport", [](const Subject& s) { s.draw.viewport = s.rect(); }},
    {"scissor", [](const Subject& s) { s.draw.scissor = s.rect(); }},
    {"depth range",
     [](const Subject& s) {
       s.draw.depth_range = {s.dice.real(), s.dice.real()};
     }},
    {"clip control", [](const Subject& s) { s.draw.depth_range.clips_at_zero = true; }},
    {"normals", [](const Subject& s) { s.state.normals = s.dice.value<NormalScaling>(); }},
    {"secondary colours",
     [](const Subject& s) {
       if (!s.shading.lighting)
         s.primitives.attributes[attribute::secondary_color] = s.values(3, 0, 0.5F);
     }},
    {"fog coordinates",
     [](const Subject& s) {
       s.primitives.attributes[attribute::fog_coordinate] = s.values(1, 0, 6);
     }},
    {"strq",
     [](const Subject& s) {
       s.primitives.attributes[attribute::texcoord] = s.values(4, 0.8F, 1.2F);
     }},
    {"alpha equation",
     [](const Subject& s) {
       if (s.state.ops.blend) s.state.ops.blend->alpha_equation = s.dice.value<BlendEquation>();
     }},
    {"sample mask",
     [](const Subject& s) { s.state.ops.multisample.sample_mask = s.dice.integer(1, 14); }},
    {"alpha to one", [](const Subject& s) { s.state.ops.multisample.alpha_to_one = true; }},
    {"no multisample", [](const Subject& s) { s.state.multisample = false; }},
    {"materials", vary_materials},
    {"targets", vary_target},
    {"lod", vary_lod},
    {"seams", vary_seams},
    {"clears", vary_clears},
    {"logic op", [](const Subject& s) { s.state.ops.logic_op = s.dice.value<LogicOp>(); }},
    {"stipple", vary_stipple},
    {"back stencil", vary_back_stencil},
};

}  // namespace

std::string vary_driver_state(std::uint32_t seed, Frame& frame) {
  Dice dice(seed);
  // One for all the draws of a case, so that its failure names the culprit. They take turns.
  const auto& [name, vary] = *std::next(variations.begin(), seed % std::ssize(variations));
  RenderPass& pass = frame.passes.back();
  for (Draw& draw : pass.draws) {
    const auto primitives = variant_of(draw.primitives);
    draw.primitives = primitives;
    DrawState& state = draw.state.edit();
    vary({dice, pass, draw, state, std::get<FixedFunction>(state.shading), *primitives});
  }
  return std::string(name);
}

}  // namespace rc::test
