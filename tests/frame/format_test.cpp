#include "frame/format.h"

#include "tests/support/catch.h"

namespace rc {

TEST_CASE("each format packs a colour into its known words") {
  using enum BufferFormat;
  const dvec4 color(0.5, -2, 3, 0.25);
  CHECK(pack_color(rgba8, color) == PackedSample{0x40FF0080});
  CHECK(pack_color(rgba16, color) == PackedSample{0x00008000, 0x4000FFFF});
  CHECK(pack_color(srgb8_alpha8, color) == PackedSample{0x40FF00BC});
  CHECK(pack_color(r32f, color) == PackedSample{0x3F000000});
  CHECK(pack_color(rgba32f, color) == PackedSample{0x3F000000, 0xC0000000, 0x40400000, 0x3E800000});
  CHECK(pack_color(r16ui, dvec4(70000)) == PackedSample{0xFFFF});
  CHECK(pack_color(r32ui, dvec4(4e9)) == PackedSample{4'000'000'000});
  CHECK(unpack_color(r32f, {0xC0000000}) == dvec4(-2, 0, 0, 1));
  CHECK(unpack_color(srgb8_alpha8, {0x80}).r == Approx(0.2158605));
}

TEST_CASE("every level of a channel survives unpacking and packing") {
  const auto format =
      GENERATE(BufferFormat::rgba8, BufferFormat::srgb8_alpha8, BufferFormat::rgba16);
  for (std::uint32_t level = 0; level < 256; ++level) {
    const PackedSample words{level * 0x01010101};
    REQUIRE(pack_color(format, unpack_color(format, words)) == words);
  }
}

}  // namespace rc
