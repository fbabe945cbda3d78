#include "base/math.h"

#include <numbers>

#include "tests/support/catch.h"

namespace rc::test {

TEST_CASE("our sine and cosine are as good as the C library's") {
  double worst = 0;
  for (int step = -2000; step <= 2000; ++step) {
    const double degrees = step * 0.37;
    const long double radians = degrees * std::numbers::pi_v<long double> / 180;
    worst = std::max<double>(
        {worst, static_cast<double>(std::abs(sin_degrees(degrees) - std::sin(radians))),
         static_cast<double>(std::abs(cos_degrees(degrees) - std::cos(radians)))});
  }
  CHECK(worst < 4e-16);
}

TEST_CASE("quarter turns are exact, however many") {
  CHECK(sin_degrees(360e9 + 90) == 1);
  CHECK(cos_degrees(-270) == 0);
  CHECK((rotation(90, {0, 1, 0}) * dvec4(1, 0, 0, 1) == dvec4(0, 0, -1, 1)));
}

}  // namespace rc::test
