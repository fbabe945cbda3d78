#include "base/large_pages.h"

#include <cstdint>

#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {

TEST_CASE("large blocks that come and go in any order keep what was written to them") {
  constexpr std::size_t step = 1 << 19;
  Random random(1);
  std::vector<LargeVector<int>> blocks(150);  // more than are kept when they are freed
  const auto holds = [&](int number) {
    const LargeVector<int>& block = blocks[number];
    for (std::size_t i = 0; i < block.size(); i += step) {
      if (block[i] != number) return false;
    }
    return block.empty() || block.back() == number;
  };
  for (int round = 0; round < 400; ++round) {
    const int number = round < 150 ? round : random.integer(0, 149);
    REQUIRE(holds(number));
    blocks[number] = LargeVector<int>();
    if (round >= 150 && random.chance(0.7F)) continue;
    LargeVector<int>& block = blocks[number];
    block.resize(random.integer(1, random.chance(0.1F) ? 3 * step : step / 2));
    CHECK(reinterpret_cast<std::uintptr_t>(block.data()) % 64 == 0);
    for (std::size_t i = 0; i < block.size(); i += step) block[i] = number;
    block.back() = number;
  }
  for (int number = 0; number < 150; ++number) CHECK(holds(number));
}

}  // namespace rc::test
