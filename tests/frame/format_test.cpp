#include "frame/format.h"

#include <cmath>
#include <limits>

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

TEST_CASE("signed and packed formats have their known words") {
  using enum BufferFormat;
  const dvec4 color(0.5, -2, 3, 0.25);
  CHECK(pack_color(rgba8_snorm, color) == PackedSample{0x207F8140});
  CHECK(pack_color(rg16i, {-40000, 7, 0, 0}) == PackedSample{0x00078000});
  CHECK(pack_color(rgb10_a2, color) == PackedSample{0x7FF00200});
  CHECK(pack_color(rgba16f, color) == PackedSample{0xC0003800, 0x34004200});
  CHECK(pack_color(r11f_g11f_b10f, color) == PackedSample{0x380 | 0x210U << 22});
  CHECK(pack_color(rgb9_e5, color) == PackedSample{64 | 384 << 18 | 17U << 27});
  CHECK(unpack_color(rgb9_e5, {64 | 384 << 18 | 17U << 27}) == dvec4(0.5, 0, 3, 1));
  CHECK(unpack_color(r8_snorm, {0x80}).r == -1);
  CHECK(unpack_color(r32i, {0x80000000}).r == -2147483648.0);
}

TEST_CASE("small floats round to even, and keep denormals, infinities and one NaN") {
  CHECK(to_small_float(1 + 0x1p-11F, 16) == 0x3C00);
  CHECK(to_small_float(1 + 0x3p-11F, 16) == 0x3C02);
  CHECK(to_small_float(0x3p-25F, 16) == 2);
  CHECK(to_small_float(-65520, 16) == 0xFC00);
  CHECK(to_small_float(1e9F, 11) == 0x7BF);
  CHECK(to_small_float(-std::numeric_limits<float>::quiet_NaN(), 16) == 0x7E00);
  for (const int bits : {10, 11, 16}) {
    int changed = 0;
    for (std::uint32_t code = 0; code < 1U << bits; ++code) {
      const float value = from_small_float(code, bits);
      if (!std::isnan(value) && to_small_float(value, bits) != code) ++changed;
    }
    CHECK(changed == 0);
  }
}

TEST_CASE("every level of a channel survives unpacking and packing") {
  using enum BufferFormat;
  const auto format = GENERATE(rgba8, srgb8_alpha8, rgba16, rgb10_a2, rgba8i, rg16ui, r32i);
  for (std::uint32_t level = 0; level < 256; ++level) {
    const PackedSample words{level * 0x01010101};
    REQUIRE(pack_color(format, unpack_color(format, words)) == words);
  }
}

}  // namespace rc
