// Both backends draw the passes that a technique built, so only known answers can show its
// mistakes.
#include "base/files.h"
#include "scenes/textures/height_field.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

// A card with a pyramid in the middle of its height map, under one directional light.
struct BumpyCard : SceneFile {
  BumpyCard() : SceneFile(flat_card) {
    write_image("pyramid.png", ivec2(64), [](int x, int y) {
      return Rgba8(255 - 4 * std::max(std::abs(2 * x - 63), std::abs(2 * y - 63)));
    });
    write_image("flat.png", ivec2(4), [](int, int) { return Rgba8(77); });
  }

  Image lit(const std::string& technique, const vec3& toward_light,
            const Overrides& changes = {}) const {
    const vec3 travel = -toward_light;
    return draw(
        Overrides{"objects.0.technique=" + technique, "textures.h.file=pyramid.png",
                  R"(objects.0.material={"height_map": "h", "emboss": 0.1, "bump_scale": 10})",
                  fmt::format("lights.0.direction={},{},{}", travel.x, travel.y, travel.z)} +
        changes);
  }
};

// How much brighter the pyramid's right slope is than its left, and its top than its bottom.
ivec2 brighter_side(const Image& image) {
  return {image.at(48, 32).r - image.at(15, 32).r, image.at(32, 15).r - image.at(32, 48).r};
}

std::string card_with_uvs(const std::string& uvs) {
  return R"(objects.0.mesh={"positions": [[-1,-1,0], [1,-1,0], [1,1,0], [-1,1,0]],
                            "indices": [0,1,2, 0,2,3], "uvs": )" +
         uvs + "}";
}

TEST_CASE("the emboss offset leans toward the light in object space") {
  const Draw draw =
      SceneFile(plain_cube)
          .first_draw({"camera.position=0,0,5", "lights.0.position=0,0,7",
                       "textures.h.pattern=checker", "objects.0.rotate=0,45,0",
                       "objects.0.technique=emboss", "objects.0.material.height_map=h"});
  REQUIRE(vec3(draw.primitives->attributes[attribute::position][0]) == vec3(-1, -1, 1));
  REQUIRE(vec3(draw.primitives->attributes[attribute::normal][0]) == vec3(0, 0, 1));
  const Attribute* texcoords = &draw.primitives->attributes[attribute::texcoord];
  const vec2 offset = texcoords[fixed_function(draw).units.at(1).uv_set][0] - texcoords[0][0];
  CHECK(gap(offset, vec2(-0.006960, 0.001762)) < 1e-6);
}

TEST_CASE("emboss derives h >> 1 and (255 - h) >> 1, with their borders and filters") {
  const EmbossMaps maps = make_emboss_maps(
      {{3, 1}, {0, 201 * 257, 65535}, {.min_filter = MinFilter::nearest, .border = vec4(0.2F)}});
  const auto levels = [](const Texture& map) {
    const Image& image = map.texels->image();
    return glm::ivec4(image.at(0, 0).g, image.at(1, 0).g, image.at(2, 0).g,
                      to_rgba8(map.sampler.border).g);
  };
  CHECK(levels(*maps.half) == glm::ivec4(0, 100, 127, 25));
  CHECK(levels(*maps.inverted_half) == glm::ivec4(127, 27, 0, 102));
  CHECK(maps.inverted_half->sampler.min_filter == MinFilter::nearest);
}

TEST_CASE("a flat height map, or a light along the normal, leaves the lit base as it is") {
  const BumpyCard card;
  const std::string technique = GENERATE("emboss", "emboss-3pass", "emboss-1pass");
  const Overrides flat{"textures.h.file=flat.png"};
  CHECK(difference(card.lit("lambert", {1, 1, 1}), card.lit(technique, {1, 1, 1}, flat)).largest <=
        2);
  CHECK(difference(card.lit("lambert", {0, 0, 1}), card.lit(technique, {0, 0, 1})).largest <= 2);
  CHECK(card.lit("emboss-only", {1, 1, 1}, flat) == Image(ivec2(64), {127, 127, 127, 255}));
}

TEST_CASE("emboss gives lit base times 1 + H(uv) - H(uv + offset)") {
  // The slope is 8 levels a texel, the offset 0.1 * 0.6 * 64 texels, and lit is 0.04 + 0.8 * 0.8.
  const Image image = BumpyCard().lit("emboss", {3, 0, 4});
  CHECK(image.at(48, 32).r == Approx(0.68 * (255 + 8 * 3.84)).margin(2));
  CHECK(image.at(15, 32).r == Approx(0.68 * (255 - 8 * 3.84)).margin(2));
}

TEST_CASE("in every bump technique the slope that faces the light is the brighter one") {
  const BumpyCard card;
  const std::string technique =
      GENERATE("emboss", "emboss-3pass", "emboss-1pass", "emboss-only", "dot3", "normal-map");
  const Overrides placement = GENERATE(
      Overrides{}, Overrides{card_with_uvs("[[1,0], [0,0], [0,1], [1,1]]")},
      Overrides{card_with_uvs("[[0,1], [1,1], [1,0], [0,0]]")},
      Overrides{card_with_uvs("[[1,0], [1,1], [0,1], [0,0]]")}, Overrides{"objects.0.scale=-1,1,1"},
      Overrides{"objects.0.scale=1,-2,0.5"}, Overrides{"objects.0.rotate=0,0,90"});
  CAPTURE(technique, placement);
  for (const ivec2 side : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
    const ivec2 excess = brighter_side(card.lit(technique, vec3(side, 1), placement));
    CHECK(excess.x * side.x + excess.y * side.y > 5);
    CHECK(std::abs(excess.x * side.y + excess.y * side.x) <= 2);
  }
}

TEST_CASE("the three emboss variants agree within rounding") {
  const auto draw = [](const std::string& technique) {
    return picture(load_scene({.technique = technique, .size = ivec2(160, 120)}));
  };
  const Image two_passes = draw("emboss");
  CHECK(difference(two_passes, draw("emboss-3pass")).largest <= 2);
  CHECK(difference(two_passes, draw("emboss-1pass")).largest <= 2);
}

TEST_CASE("dot3 agrees with normal-map under any lights, where only the first shows bumps") {
  const BumpyCard card;
  const Overrides lights = GENERATE(
      Overrides{}, Overrides{"lights.0.ambient=0.5,0.2,0", "objects.0.material.emission=0,0,0.1"},
      Overrides{R"(lights.1={"diffuse": [0, 0, 0], "ambient": [1, 0.5, 0]})"},
      Overrides{R"(lights.0={"position": [300, 200, 400], "attenuation": [0, 0.003, 0]})"});
  const Overrides changes =
      Overrides{"textures.b.pattern=swatches", "objects.0.material.base_map=b"} + lights;
  CHECK(difference(card.lit("dot3", {3, 2, 4}, changes), card.lit("normal-map", {3, 2, 4}, changes))
            .largest <= 4);
}

TEST_CASE("degenerate UVs shade like a flat surface") {
  const BumpyCard card;
  const Overrides changes{card_with_uvs("[[0,0], [0,0], [0,0], [0,0]]"),
                          "textures.h.file=flat.png"};
  for (const std::string technique : {"emboss", "dot3", "normal-map"}) {
    CHECK(difference(card.lit("lambert", {1, 2, 3}), card.lit(technique, {1, 2, 3}, changes))
              .largest <= 3);
  }
}

TEST_CASE("a normal follows from the differences between neighbours, which obey the wrap mode") {
  CHECK(gap(normal_of_slope({0.2F, 0.4F}), vec3(-0.09759, -0.19518, 0.97590)) < 1e-5);
  const auto first_red = [](Wrap wrap) {
    const HeightField field{{3, 1}, {13107, 26214, 65535}, {.wrap = {wrap, Wrap::repeat}}};
    return make_normal_map(field, 1)->texels->image().at(0, 0).r / 127.5 - 1;
  };
  CHECK(first_red(Wrap::repeat) == Approx(normal_of_slope({0.4 - 1, 0}).x).margin(0.004));
  CHECK(first_red(Wrap::clamp_to_edge) == Approx(normal_of_slope({0.2, 0}).x).margin(0.004));
  CHECK(first_red(Wrap::clamp_to_border) == Approx(normal_of_slope({0.4, 0}).x).margin(0.004));
}

TEST_CASE("green points toward growing v, unless flip_green is set") {
  const BumpyCard card;
  card.write_image("up.png", ivec2(1), [](int, int) { return Rgba8(128, 204, 230, 255); });
  const std::string technique =
      GENERATE("dot3", "normal-map", "phong", "blinn-phong", "cook-torrance", "color-shift");
  const auto level = [&](float light_y, const std::string& flip) {
    const Overrides map{"textures.n.file=up.png", "objects.0.material.normal_map=n",
                        "objects.0.material.flip_green=" + flip};
    return static_cast<int>(card.lit(technique, {0, light_y, 4}, map).at(32, 32).r);
  };
  const auto lit = [](double cosine) { return Approx(255 * (0.04 + 0.8 * cosine)).margin(2); };
  CHECK(level(3, "false") == lit(1));
  CHECK(level(-3, "false") == lit(0.28));
  CHECK(level(3, "true") == lit(0.28));
  CHECK(level(-3, "true") == lit(1));
}

TEST_CASE("bump_scale may have keys") {
  const BumpyCard card;
  const Overrides bumpy{"objects.0.technique=normal-map", "textures.h.file=pyramid.png",
                        "objects.0.material.height_map=h", "animation.frames=2"};
  const Scene growing =
      card.load(bumpy + Overrides{"objects.0.material.bump_scale.keys=[[0, 0], [1, 20]]"});
  CHECK(picture(growing, 1) == card.draw(bumpy + Overrides{"objects.0.material.bump_scale=10"}));
  CHECK(picture(growing, 1) != picture(growing, 0));
}

TEST_CASE("a 16-bit height map is one even slope", "[.shared]") {
  const SceneFile file(flat_card);
  file.write("ramp16.png", read_file(shared_folder() / "inputs/ramp16.png"));
  const Draw draw = file.first_draw(
      {"objects.0.technique=normal-map", R"(textures.h={"file": "ramp16.png", "wrap": "clamp"})",
       R"(objects.0.material={"height_map": "h", "bump_scale": 10000})"});
  const Image& normals = std::get<LightingModel>(draw.state->shading).normal_map->texels->image();
  const Rgba8 middle = normals.at(normals.width / 2, normals.height / 2);
  CHECK(gap(middle, Rgba8(128, 128, 255, 255)) > 10);
  int uneven = 0;
  for (int y = 1; y < normals.height - 1; ++y) {
    for (int x = 1; x < normals.width - 1; ++x) uneven += normals.at(x, y) != middle;
  }
  CHECK(uneven == 0);
}

TEST_CASE("lines and points take no bumps: unlit they do without, and lit they say so") {
  const SceneFile file(R"({"image": {"size": [32, 32]},
    "textures": {"t": {"pattern": "checker", "size": [8, 8]}},
    "objects": [{"mesh": {"positions": [[0,0,0], [1,1,0]], "uvs": [[0,0], [1,1]]}}]})");
  const Overrides plain{
      GENERATE("objects.0.technique=pbr", "objects.0.technique=normal-map"),
      GENERATE("objects.0.mesh.primitive=lines", "objects.0.mesh.primitive=points")};
  const Overrides bumpy = plain + Overrides{GENERATE("objects.0.material.normal_map=t",
                                                     "objects.0.material.height_map=t")};
  CAPTURE(bumpy);
  CHECK(file.draw(bumpy) == file.draw(plain));
  CHECK_THAT(file.error(bumpy + Overrides{"objects.0.mesh.normals=[[0,0,1], [0,0,1]]"}),
             ContainsSubstring("needs triangles for its bumps"));
}

TEST_CASE("a translucent model keeps its tangents where mirrored UVs meet plain ones") {
  const SceneFile file(flat_card);
  file.write_image("right.png", ivec2(1), [](int, int) { return Rgba8(204, 128, 230, 255); });
  file.write("m.obj",
             "v 0 -1 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0.5\n"
             "f 1/1 3/3 2/2\nf 1/1 2/2 4/3\n");
  const Overrides solid{"objects.0.mesh.file=m.obj",
                        "textures.n.file=right.png",
                        "objects.0.material.normal_map=n",
                        "objects.0.material.diffuse=1,1,1",
                        "lights.0.direction=-3,0,-4",
                        GENERATE("objects.0.technique=pbr", "objects.0.technique=phong")};
  const Image expected = file.draw(solid);
  CHECK(expected.at(36, 32).r > expected.at(27, 32).r + 50);
  CHECK(difference(expected, file.draw(solid + Overrides{"objects.0.material.diffuse.3=0.999"}))
            .largest <= 1);
}

}  // namespace
}  // namespace rc::test
