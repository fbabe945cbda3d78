// What a user's vertex shader has left in its memory, in the forms that later stages take.
#pragma once

#include "raster/plan/state_plan.h"
#include "raster/shader_memory.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

class ShadedVertices {
 public:
  ShadedVertices(const StatePlan& state, ShaderMemory& memory, int count);

  // May return `spare`.
  const Register& varying(const Varying& wanted, Register& spare) const;

  // To the kth of the planes that clip.
  void find_distance(int k, Plane& out) const;

 private:
  const Register& output(int which) const;
  const Register& colors(int primary, int secondary, Register& out) const;

  const StatePlan& state_;
  ShaderMemory& memory_;
  int count_;
};

RC_SIMD_END
