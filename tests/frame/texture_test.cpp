#include "frame/texture.h"

#include "base/errors.h"
#include "tests/support/catch.h"

namespace rc::test {

TEST_CASE("a mip texel is the rounded mean of the area under it") {
  Image row(ivec2(5, 1));
  for (int x = 0; x < 5; ++x) row.at(x, 0) = Rgba8(std::array{0, 100, 51, 10, 255}[x]);
  const TextureHandle texture = make_texture(row);
  REQUIRE(texture->texels->level_count() == 3);
  CHECK(texture->texels->image(1).at(0, 0).r == 50);   // (0 + 100 + 51 / 2) / 2.5
  CHECK(texture->texels->image(1).at(1, 0).r == 116);  // (51 / 2 + 10 + 255) / 2.5
  CHECK(texture->texels->image(2).at(0, 0).r == 83);
}

TEST_CASE("a cube map clamps to its edges, whatever it is given") {
  const TextureHandle cube = make_texture(std::vector(6, Image(ivec2(2))), TextureFormat::rgb, {});
  CHECK(cube->sampler.wrap == std::array{Wrap::clamp_to_edge, Wrap::clamp_to_edge});
}

TEST_CASE("a cube map's faces must be squares of one size") {
  std::vector faces(6, Image(ivec2(2)));
  faces[4] = Image(ivec2(2, 3));
  CHECK_THROWS_AS(make_texture(faces, TextureFormat::rgb, {}), InputError);
}

}  // namespace rc::test
