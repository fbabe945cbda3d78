// Against OpenGL 1.5's tables, written out here in double precision.
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

dvec4 reference_factor(BlendFactor factor, dvec4 s, dvec4 d, dvec4 c) {
  if (factor == BlendFactor::src_alpha_saturate) return {dvec3(std::min(s.a, 1 - d.a)), 1};
  // Each is followed in the enumeration by one minus itself.
  const std::array plain{dvec4(0), s, d, dvec4(s.a), dvec4(d.a), c, dvec4(c.a)};
  const int index = static_cast<int>(factor);
  return index % 2 == 0 ? plain[index / 2] : 1.0 - plain[index / 2];
}

dvec4 reference_blend(const Blend& blend, dvec4 s, dvec4 d) {
  const auto factor = [&](BlendFactor rgb, BlendFactor alpha) {
    return dvec4(dvec3(reference_factor(rgb, s, d, blend.color)),
                 reference_factor(alpha, s, d, blend.color).a);
  };
  const dvec4 src = s * factor(blend.src, blend.src_alpha);
  const dvec4 dst = d * factor(blend.dst, blend.dst_alpha);
  return std::array{src + dst, src - dst, dst - src, glm::min(s, d),
                    glm::max(s, d)}[static_cast<int>(blend.equation)];
}

}  // namespace

TEST_CASE("blending follows the specification for every pair of factors and every equation") {
  Random random(3);
  for (int combination = 0; combination < 15 * 14 * 5 * 3; ++combination) {
    Blend blend{.src = static_cast<BlendFactor>(combination % 15),
                .dst = static_cast<BlendFactor>(combination / 15 % 14),
                .equation = static_cast<BlendEquation>(combination / (15 * 14) % 5),
                .color = random.vector<4>()};
    const int variant = combination / (15 * 14 * 5);
    if (variant > 0) {
      blend.src_alpha = variant == 1 ? BlendFactor::one : random.value<BlendFactor>();
    }
    if (variant > 1) blend.dst_alpha = static_cast<BlendFactor>(random.integer(0, 13));
    const Rgba8 source = random.rgba8();
    const dvec4 destination = from_rgba8(random.rgba8());
    const FixedFunction top{.units = {{.texture = solid_texture(source)}}};
    const Rgba8 pixel = only_pixel(
        {square_draw(FixedFunction{.color = destination}), square_draw(top, {.blend = blend})});
    CAPTURE(name_of(blend.src), name_of(blend.dst), name_of(blend.equation), variant);
    REQUIRE(error_in_levels(pixel, reference_blend(blend, from_rgba8(source), destination)) < 0.55);
  }
}

TEST_CASE("small triangles of one draw blend in their order") {
  MeshData mesh;
  Random random(5);
  dvec4 expected(0, 0, 0, 1);
  for (std::uint32_t i = 0; i < 40; ++i) {
    const dvec4 color(dvec3(random.vector<3>()), 0.5);
    mesh.positions.insert(mesh.positions.end(), {{-1, -1, 0}, {2, -1, 0}, {-1, 2, 0}});
    mesh.colors.insert(mesh.colors.end(), 3, color);
    mesh.indices.insert(mesh.indices.end(), {3 * i, 3 * i + 1, 3 * i + 2});
    expected = (expected + color) / 2.0;
  }
  const Blend over{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
  // Each blend rounds by half a level, and halves the error before it.
  CHECK(error_in_levels(only_pixel({draw_of(mesh, {}, {.blend = over})}), expected) < 1.05);
}

TEST_CASE("a fragment that fails the alpha test writes no depth") {
  const Draw cut_out = square_draw(FixedFunction{.color = {1, 0, 0, 0.25F}},
                                   {.alpha_test = AlphaTest{CompareFunc::greater, 0.5F}});
  Draw behind = square_draw(FixedFunction{.color = {0, 1, 0, 1}});
  behind.modelview[3][2] = 0.5F;
  CHECK(only_pixel({cut_out, behind}) == Rgba8(0, 255, 0, 255));
}

}  // namespace rc::test
