// Numbers of which only bounds are known, and answers that may go either way.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/math.h"
#include "frame/fragment_ops.h"

namespace rc::reference {

using glm::dvec2;

struct Interval {
  double lo = 0;
  double hi = 0;

  constexpr Interval(double value = 0) : lo(value), hi(value) {}
  constexpr Interval(double lowest, double highest) : lo(lowest), hi(highest) {}
  bool operator==(const Interval&) const = default;
  bool contains(double value) const { return lo <= value && value <= hi; }
  double width() const { return hi - lo; }
};

// Finite, so that no product is NaN.
inline constexpr Interval unbounded{-1e9, 1e9};
inline constexpr Interval no_value{1e30, -1e30};  // for a hull to start from
inline constexpr Interval zero_to_one{0, 1};

inline Interval hull(Interval a, Interval b) {
  return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
}
inline Interval widened(Interval a, double error) { return {a.lo - error, a.hi + error}; }
inline Interval operator+(Interval a, Interval b) { return {a.lo + b.lo, a.hi + b.hi}; }
inline Interval operator-(Interval a, Interval b) { return {a.lo - b.hi, a.hi - b.lo}; }
inline Interval operator*(Interval a, Interval b) {
  return hull(hull(a.lo * b.lo, a.lo * b.hi), hull(a.hi * b.lo, a.hi * b.hi));
}
inline Interval operator*(Interval a, double b) { return hull(a.lo * b, a.hi * b); }
inline Interval operator/(Interval a, Interval b) {
  return b.lo > 0 || b.hi < 0 ? a * Interval(1 / b.hi, 1 / b.lo) : unbounded;
}
inline Interval min(Interval a, Interval b) { return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)}; }
inline Interval max(Interval a, Interval b) { return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)}; }
inline Interval clamped(Interval a, double lo = 0, double hi = 1) { return min(max(a, lo), hi); }
inline Interval magnitude(Interval a) {
  return {std::max({a.lo, -a.hi, 0.0}), std::max(-a.lo, a.hi)};
}
inline Interval squared(Interval a) {
  const Interval m = magnitude(a);
  return {m.lo * m.lo, m.hi * m.hi};
}
inline Interval floored(Interval a) { return {std::floor(a.lo), std::floor(a.hi)}; }
inline Interval root(Interval a) { return {std::sqrt(a.lo), std::sqrt(a.hi)}; }

// A half may go either way.
inline Interval rounded(Interval a) { return floored(widened(a + 0.5, 1e-9)); }

// For t from 0 to 1.
inline Interval lerp(Interval a, Interval b, Interval t) {
  const auto at = [&](double s) {
    return Interval(a.lo + (b.lo - a.lo) * s, a.hi + (b.hi - a.hi) * s);
  };
  return hull(at(t.lo), at(t.hi));
}

// In this order, std::min is "and" and std::max is "or".
enum class Truth { no, maybe, yes };

inline Truth truth(bool may_hold, bool may_fail) {
  return !may_hold ? Truth::no : may_fail ? Truth::maybe : Truth::yes;
}
inline Truth is_positive(Interval a) { return truth(a.hi > 0, a.lo <= 0); }
inline Interval one_if(Truth t) {
  return {t == Truth::yes ? 1.0 : 0.0, t == Truth::no ? 0.0 : 1.0};
}

inline Truth compare(Interval a, CompareFunc func, Interval b) {
  const bool less = a.lo < b.hi, equal = a.lo <= b.hi && b.lo <= a.hi, greater = a.hi > b.lo;
  switch (func) {
    case CompareFunc::never: return Truth::no;
    case CompareFunc::less: return truth(less, equal || greater);
    case CompareFunc::equal: return truth(equal, less || greater);
    case CompareFunc::lequal: return truth(less || equal, greater);
    case CompareFunc::greater: return truth(greater, less || equal);
    case CompareFunc::notequal: return truth(less || greater, equal);
    case CompareFunc::gequal: return truth(greater || equal, less);
    case CompareFunc::always: break;
  }
  return Truth::yes;
}

struct Color {
  Interval r, g, b, a;

  Color(Interval all = 0) : r(all), g(all), b(all), a(all) {}
  Color(Interval red, Interval green, Interval blue, Interval alpha)
      : r(red), g(green), b(blue), a(alpha) {}
  Color(const Color& rgb, Interval alpha) : Color(rgb.r, rgb.g, rgb.b, alpha) {}
  explicit Color(const dvec4& c) : Color(c.r, c.g, c.b, c.a) {}
  explicit Color(const vec3& c) : Color(c.r, c.g, c.b, 0) {}
  bool operator==(const Color&) const = default;
};

template <class Function, class... Colors>
[[gnu::always_inline]] inline Color each(const Function& f, const Colors&... c) {
  return {f(c.r...), f(c.g...), f(c.b...), f(c.a...)};
}

inline Color operator+(const Color& x, const Color& y) {
  return each([](Interval a, Interval b) { return a + b; }, x, y);
}
inline Color operator-(const Color& x, const Color& y) {
  return each([](Interval a, Interval b) { return a - b; }, x, y);
}
inline Color operator*(const Color& x, const Color& y) {
  return each([](Interval a, Interval b) { return a * b; }, x, y);
}
inline Color operator*(const Color& x, double factor) {
  return each([=](Interval a) { return a * factor; }, x);
}
inline Color hull(const Color& x, const Color& y) {
  return each([](Interval a, Interval b) { return hull(a, b); }, x, y);
}
inline Color lerp(const Color& x, const Color& y, const Color& share) {
  return each([](Interval a, Interval b, Interval t) { return lerp(a, b, t); }, x, y, share);
}
inline Color widened(const Color& c, double error) { return c + Interval(-error, error); }
inline Color clamped(const Color& c) {
  return each([](Interval a) { return clamped(a); }, c);
}
inline Color inverted(const Color& c) { return Color(1) - c; }

// To the 8-bit levels, from 0 to 255, and back.
inline Interval to_levels(Interval a) { return rounded(clamped(a) * 255); }
inline Color to_levels(const Color& c) {
  return each([](Interval a) { return to_levels(a); }, c);
}
inline Color from_levels(const Color& levels) { return levels * (1 / 255.0); }

}  // namespace rc::reference
