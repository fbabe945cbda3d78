#pragma once

#include "raster/plan/program.h"

namespace rc::raster {

// Writes colour arithmetic as stages, folding constants and sharing repeated work on the way, so
// that callers can spell out the specification's formulas in full.
class ProgramBuilder {
 public:
  // A recording program tells a probe the values that are passed to record().
  ProgramBuilder(Program& program, bool recording);

  Value emit(const Stage& stage);
  Value emit(Op op, Value a = no_value, Value b = no_value, Value c = no_value, Value d = no_value);
  void record(Note note, Value value);

  Value constant(const vec4& color);
  Value zero() { return constant(vec4(0)); }
  Value one() { return constant(vec4(1)); }

  Value interpolate(Varying varying, int floats);
  Value interpolate_colors(int count);
  Value sample(const Texture& texture, Value coordinates);

  Value alpha_of(Value color);
  Value invert(Value color);
  Value merge(Value rgb, Value alpha);
  Value multiply(Value a, Value b);
  Value add(Value a, Value b);
  Value mix(Value from, Value to, Value weight);

  // Drops the stages whose result is unused, and gives the rest their registers.
  void finish();

 private:
  const FixedColor* as_constant(Value value) const;
  bool is_uniformly(Value value, int level) const;
  bool is_opaque(Value color) const;
  Value fixed_constant(FixedColor color);

  Program& stages_;
  bool recording_;
};

}  // namespace rc::raster
