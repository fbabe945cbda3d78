#include "base/math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace rc {
namespace {

// Taylor series of sine (power 1) or cosine (power 0), good to the last bits within 45 degrees.
double taylor_series(double radians, int power) {
  static constexpr auto ratios = [] {  // of each term to the one before, without the angle
    std::array<double, 20> table{};
    for (int n = 2; n < 20; ++n) table[n] = 1.0 / (n * (n - 1));
    return table;
  }();
  const double square = radians * radians;
  double sum = 1;
  for (int n = 16 + power; n > 1; n -= 2) sum = 1 - sum * (square * ratios[n]);
  return power == 1 ? sum * radians : sum;
}

double shifted_sine(double degrees, int quarter_turns) {
  if (!std::isfinite(degrees)) return degrees - degrees;
  const double turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);  // exact
  const double quadrant = std::round(turn / 90);
  const double rest = (turn - 90 * quadrant) * (std::numbers::pi / 180);
  quarter_turns += static_cast<int>(quadrant) + 4;
  const double value = taylor_series(rest, quarter_turns % 2 == 0 ? 1 : 0);
  return quarter_turns % 4 < 2 ? value : 0 - value;
}

}  // namespace

double sin_degrees(double angle) { return shifted_sine(angle, 0); }
double cos_degrees(double angle) { return shifted_sine(angle, 1); }

double power(double x, double exponent) {
  if (x <= 0) return 0;
  int octave = 0;
  const double mantissa = std::frexp(x, &octave) * std::numbers::sqrt2;  // about 1
  const double s = (mantissa - 1) / (mantissa + 1);
  double atanh = 0;
  for (int n = 19; n > 0; n -= 2) atanh = atanh * s * s + 1.0 / n;
  const double log2 = octave - 0.5 + 2 * s * atanh * std::numbers::log2e;

  const double scaled = std::clamp(log2 * exponent, -2000.0, 2000.0);
  const double whole = std::round(scaled);
  const double rest = (scaled - whole) * std::numbers::ln2;
  double exp = 1;
  for (int n = 12; n > 0; --n) exp = 1 + exp * rest / n;
  return std::ldexp(exp, static_cast<int>(whole));
}

dmat4 rotation(double degrees, const dvec3& axis) {
  const double sine = sin_degrees(degrees);
  const double cosine = cos_degrees(degrees);
  dmat4 matrix(1);
  for (int i = 0; i < 3; ++i) {  // Rodrigues' formula, on each basis vector
    const dvec3 basis(matrix[i]);
    const dvec3 along = axis * axis[i];
    matrix[i] = dvec4(along + (basis - along) * cosine + glm::cross(axis, basis) * sine, 0);
  }
  return matrix;
}

dmat4 perspective(double fov_degrees, double aspect, double near, double far) {
  const double cotangent = cos_degrees(fov_degrees / 2) / sin_degrees(fov_degrees / 2);
  dmat4 matrix(0);
  matrix[0][0] = cotangent / aspect;
  matrix[1][1] = cotangent;
  matrix[2][2] = (far + near) / (near - far);
  matrix[2][3] = -1;
  matrix[3][2] = 2 * far * near / (near - far);
  return matrix;
}

}  // namespace rc
