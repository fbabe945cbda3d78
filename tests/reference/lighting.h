// OpenGL 1.5, section 2.14.1, with the highlights of docs/techniques.md.
#pragma once

#include <span>

#include "frame/shading.h"
#include "tests/reference/precision.h"

namespace rc::reference {

struct LitPoint {
  dvec3 position;
  dvec3 normal;
  Color color;
  bool is_back;
  std::span<const Interval> visibility;  // of each light, if any has a shadow
};

struct Lit {
  Color primary, secondary;
};

inline dvec3 unit(const dvec3& v) { return v == dvec3(0) ? v : glm::normalize(v); }

// Not of unit length.
inline dvec3 toward(const Light& light, const dvec3& from) {
  return dvec3(light.position) - from * static_cast<double>(light.position.w);
}

bool lights_fragments(const Shading& shading);

Lit light(const Shading& shading, const LitPoint& point, const Precision& precision);

}  // namespace rc::reference
