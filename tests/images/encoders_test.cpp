#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/errors.h"
#include "images/conversions.h"
#include "images/npy.h"
#include "images/webp.h"
#include "tests/support/catch.h"

namespace rc::test {

TEST_CASE("white goes behind a picture in proportion to what alpha leaves") {
  Image picture({3, 1});
  picture.pixels = {{10, 20, 30, 255}, {10, 20, 30, 0}, {0, 255, 155, 51}};
  put_white_behind(picture);
  CHECK(picture.at(0, 0) == Rgba8(10, 20, 30, 255));
  CHECK(picture.at(1, 0) == Rgba8(255));
  CHECK(picture.at(2, 0) == Rgba8(204, 255, 235, 255));
}

TEST_CASE("a depth is rounded to 16 bits, or refused if it would read as another") {
  const std::array<float, 4> depths{0, 0.0006F, 1.2344F, 65.535F};
  CHECK(depth_levels(depths, 1000) == std::vector<std::uint16_t>{0, 1, 1234, 65535});
  for (const float depth : {65.536F, 0.0004F, -1.F, std::numeric_limits<float>::quiet_NaN()}) {
    CHECK_THROWS_AS(depth_levels(std::array{depth}, 1000), InputError);
  }
}

TEST_CASE("normals and ids become colours, and nothing becomes black") {
  const Image normals = normal_colors({3, 1}, std::vector<vec3>{{0, 0, 0}, {0, 0, 1}, {-1, 0, 0}});
  CHECK(normals.at(0, 0) == Rgba8(0, 0, 0, 255));
  CHECK(normals.at(1, 0) == Rgba8(128, 128, 255, 255));
  CHECK(normals.at(2, 0) == Rgba8(0, 128, 128, 255));
  CHECK(id_colors({1, 1}, std::array{0x030201U}).at(0, 0) == Rgba8(1, 2, 3, 255));
}

TEST_CASE("an array's data starts on a multiple of 64 bytes, whatever its comment") {
  for (std::size_t length = 0; length < 70; ++length) {
    const std::string file = encode_npy({2, 1}, std::array{1U, 258U}, std::string(length, 'x'));
    const std::size_t start = file.size() - 8;
    CHECK(start % 64 == 0);
    CHECK(static_cast<unsigned char>(file[8]) + std::size_t{10} == start);
    CHECK(file.substr(start - 1) == std::string("\n\1\0\0\0\2\1\0\0", 9));
  }
}

TEST_CASE("a picture too wide for WebP is refused") {
  CHECK_THROWS_AS(encode_webp(Image({16384, 1}), 90, ""), InputError);
}

}  // namespace rc::test
