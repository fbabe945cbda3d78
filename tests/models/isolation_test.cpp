#include <cstdlib>
#include <stdexcept>

#include "models/isolation.h"
#include "tests/support/catch.h"

namespace rc::models {

TEST_CASE("an isolated job returns its result, and its failure harms nothing") {
  CHECK(run_isolated([] { return std::string(1 << 20, 'x'); }, 10) == std::string(1 << 20, 'x'));
  CHECK(!run_isolated([]() -> std::string { std::abort(); }, 10));
  CHECK(!run_isolated([]() -> std::string { throw std::length_error("huge"); }, 10));
}

}  // namespace rc::models
