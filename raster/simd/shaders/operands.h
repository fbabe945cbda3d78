// One instruction's loop over the groups that are running.
#pragma once

#include "raster/shader_memory.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// A word in each lane, for an operation to take as floats or as integers.
struct AnyWord {
  Float value;
  RC_INLINE operator Float() const { return value; }
  RC_INLINE operator Int() const { return as<Int>(value); }
};

RC_INLINE Float as_words(Float value) { return value; }
RC_INLINE Float as_words(Int value) { return as<Float>(value); }
RC_INLINE Float as_words(Mask mask) { return as<Float>(to_bits(mask)); }

struct ShaderOperands {
  float* memory;
  const Instruction& instruction;
  const Groups& groups;

  RC_INLINE const float* group_of(Place place, std::uint32_t first_lane) const {
    return memory + place.first + (first_lane & place.lane_mask);
  }

  // out = f(in...), or f(first lane, in...) for a function that has to know where it is.
  template <int count, class Function>
  RC_INLINE void map(const Function& f) const {
    map(f, std::make_index_sequence<count>());
  }

 private:
  template <class Function, std::size_t... k>
  RC_INLINE void map(const Function& f, std::index_sequence<k...> /*operands*/) const {
    float* const out = memory + instruction.out.first;
    [[maybe_unused]] const std::array<const float*, sizeof...(k)> in{memory +
                                                                     instruction.in[k].first...};
    [[maybe_unused]] const std::array<std::size_t, sizeof...(k)> masks{
        instruction.in[k].lane_mask...};
    for (const std::size_t first : groups) {
      Float results[group_lanes / lanes];
      for (int i = 0; i < group_lanes; i += lanes) {
        if constexpr (std::is_invocable_v<Function, decltype(k, AnyWord())...>) {
          results[i / lanes] = as_words(f(AnyWord{load(in[k] + (first & masks[k]) + i)}...));
        } else {
          results[i / lanes] = as_words(
              f(static_cast<int>(first) + i, AnyWord{load(in[k] + (first & masks[k]) + i)}...));
        }
      }
      for (int i = 0; i < group_lanes; i += lanes) store(results[i / lanes], out + first + i);
    }
  }
};

// By their files.

// machine.cpp: runs a shader over `count` lanes, whose inputs are in the memory.
void run_shader(const ShaderPlan& plan, ShaderMemory& memory, int count,
                const ShaderObserver* observer);

// memories.cpp
void read_memory(const ShaderOperands& r, std::span<const shader::Word> words);
void access_array(const ShaderOperands& r, const Bytecode& bytecode);
void look_up_texture(const ShaderOperands& r, const ShaderPlan& plan);

RC_SIMD_END
