#pragma once

#include "raster/plan/state_planner.h"

namespace rc::raster {

// Writes fixed function as a program, folding constants and sharing repeated work on the way, so
// that callers can spell out the specification's formulas in full.
class ProgramBuilder {
 public:
  // Starts the lists of the plan's uniforms that instructions index.
  ProgramBuilder(shader::Program& program, StatePlan& plan, const PlanContext& context);

  const PlanContext& context() const { return context_; }

  Value emit(Op op, std::span<const Value> operands, int index, std::optional<Type> type = {});
  Value emit(Op op, Value a = no_value, Value b = no_value, Value c = no_value, Value d = no_value);
  void record(Note::Kind kind, Value value,
              int index = 0);  // tells a probe, if the program is a recording one

  Value constant(const vec4& color);
  Value zero() { return constant(vec4(0)); }
  Value one() { return constant(vec4(1)); }

  // The varying's place in the program, where it now has at least this type.
  int declare(Varying varying);
  Value interpolate(int location, Type type);
  Value vertex_colors(Type type);
  int texcoords(const CoordinatePlan& coordinates);  // their location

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
  void begin_per_sample();

 private:
  Op op_of(Value value) const { return program_.instructions[value].op; }
  Value operand(Value value, int i) const {
    return program_.operands_of(program_.instructions[value])[i];
  }
  int texture(const Texture& source, float lod_bias, bool is_srgb);
  void record(const Note& note, Value floats, Value color, Value lod);
  const FixedColor* as_constant(Value value) const;
  bool is_uniformly(Value value, int level) const;
  bool is_opaque(Value color) const;
  Value fixed_constant(FixedColor color);

  shader::Program& program_;
  Uniforms& uniforms_;
  const Varying colors_;
  const PlanContext& context_;
};

}  // namespace rc::raster
