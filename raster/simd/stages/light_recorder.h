#pragma once

#include "raster/explain/probe.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// Gives a probe its own lane of a light's terms, which are computed for the vector at first().
class LightRecorder {
 public:
  explicit LightRecorder(Probe& probe) : lights_(probe.fragment().lights), lane_(probe.lane()) {}

  int first() const { return lane_ / lanes * lanes; }

  // Returns whether the light is in front of the surface.
  bool begin(const LightRecord& light, Float nl) const {
    lights_.push_back(light);
    (*this)(LightTerm::n_dot_l, nl);
    return own(nl) > 0;
  }

  void operator()(LightTerm term, Float value) const {
    lights_.back().terms.push_back({term, {own(value)}});
  }
  void operator()(LightTerm term, const Vec3& color) const {
    lights_.back().terms.push_back({term, {own(color.x), own(color.y), own(color.z)}});
  }

 private:
  float own(Float value) const {
    Plane plane;
    store(value, plane, first());
    return plane.values[lane_];
  }

  std::vector<LightRecord>& lights_;
  int lane_;
};

RC_SIMD_END
