// How a user's shaders join the fixed stages before and after them.
#pragma once

#include "raster/plan/program_builder.h"

namespace rc::raster {

// Compiles both, unless they have been, and finds what clips after a vertex shader.
void plan_shaders(const DrawState& state, const PlanContext& context, StatePlan& plan);

// A fragment shader's part of a program, where a state has one.
class FragmentShading {
 public:
  FragmentShading(ProgramBuilder& b, const DrawState& state, const StatePlan& plan);

  // As ShaderColors gives it.
  Value color(int draw_buffer, Type type) const;

  Value outputs() const { return outputs_; }

 private:
  ProgramBuilder& b_;
  const ShaderPlan& shader_;
  bool broadcasts_color_;
  Value outputs_;
};

// Add the varyings that a fragment shader reads, and those that clipping does after a vertex one.
void add_fragment_inputs(const DrawState& state, StatePlan& plan);
void add_clip_varyings(StatePlan& plan);

}  // namespace rc::raster
