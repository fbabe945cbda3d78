#pragma once

#include "raster/plan/state_planner.h"

namespace rc::raster {

// Writes colour arithmetic as stages, folding constants and sharing repeated work on the way, so
// that callers can spell out the specification's formulas in full.
class ProgramBuilder {
 public:
  // Adds to the plan's program, coordinates and textures.
  ProgramBuilder(StatePlan& plan, const PlanContext& context);

  const PlanContext& context() const { return context_; }

  Value emit(const Stage& stage);
  Value emit(Op op, Value a = no_value, Value b = no_value, Value c = no_value, Value d = no_value);
  void record(Note note, Value value);  // tells a probe, if the program is a recording one

  Value constant(const vec4& color);
  Value zero() { return constant(vec4(0)); }
  Value one() { return constant(vec4(1)); }

  Value interpolate(Varying varying, int floats);
  Value interpolate_colors(int count);
  Varying texcoords(const CoordinatePlan& coordinates);

  // The texture's place in the plan.
  std::uint8_t texture(const Texture& source, float lod_bias = 0, bool is_srgb = false);

  // `name` is a literal, for a probe.
  Value sample(const char* name, const Texture& source, Value coordinates, float lod_bias = 0,
               bool is_srgb = false);

  // Of the front face, by a normal map's texel if there is one.
  Value bent_normal(Value texel, bool flip_green);

  // Of a light, given the place of its shadow in the plan.
  Value visibility(std::uint8_t light, std::uint8_t shadow);

  Value alpha_of(Value color);
  Value invert(Value color);
  Value merge(Value rgb, Value alpha);
  Value multiply(Value a, Value b);
  Value add(Value a, Value b);
  Value mix(Value from, Value to, Value weight);

  // What is emitted from here on may read the destination.
  void begin_per_sample() { per_sample_ = static_cast<Value>(stages_.size()); }

  // Drops the stages whose result is unused, and gives the rest their registers.
  void finish();

 private:
  const FixedColor* as_constant(Value value) const;
  bool is_uniformly(Value value, int level) const;
  bool is_opaque(Value color) const;
  Value fixed_constant(FixedColor color);

  StatePlan& plan_;
  const PlanContext& context_;
  std::vector<Stage>& stages_;
  Value per_sample_ = no_value;
};

}  // namespace rc::raster
