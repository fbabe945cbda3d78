// A user's shader as the kernels run it: optimised, and with a place in memory for each value.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "raster/registers.h"
#include "shader/linked.h"

namespace rc::raster {

// Lanes are skipped, or not, this many at a time.
inline constexpr int group_lanes = 16;

inline constexpr int plane_floats = sizeof(Plane) / sizeof(float);

// Lane i of a value is the float at `first + (i & lane_mask)`. A value that is the same in all
// lanes fills one group, not a whole plane, so that one loop serves both.
struct Place {
  static constexpr std::uint32_t own_lanes = ~0U;

  std::uint32_t first = 0;
  std::uint32_t lane_mask = 0;

  bool is_shared() const { return lane_mask == 0; }
  bool operator==(const Place&) const = default;
};

// Machine code for a group, given its place in the first plane, that plane, and its constants.
using Stretch = void (*)(float* lanes, const float* memory, const void* constants);

// A `carry` is a plain copy here. The immediate of an instruction that may jump is where to.
struct Instruction {
  shader::Opcode opcode;
  shader::Word immediate = 0;
  Place out;
  std::array<Place, 4> in;
  std::uint32_t step = 0;         // of the code, from which it comes
  std::uint32_t last_step = ~0U;  // that needs its result
  Stretch stretch = nullptr;      // if set, it stands for several instructions
};

struct LookupPlaces {
  shader::Lookup how;
  std::array<std::optional<Place>, shader::lookup_operand::count> in;
  std::array<std::optional<Place>, 4> out;
};

// The words of one port, which lie in a Register.
struct PortPlace {
  shader::Pin port;
  int words = 0;  // up to the last that is used
  int in_register = 0;
};

struct BytecodeKey {
  shader::Stage stage;
  bool is_traced = false;
  bool operator==(const BytecodeKey&) const = default;
};

struct Bytecode {
  // Throws InputError if it needs too much memory.
  Bytecode(const shader::Linked& program, const BytecodeKey& key);

  // Null if the shader doesn't use the port.
  const PortPlace* output(int port) const;

  shader::Code code;                  // for its tables
  std::vector<Instruction> prologue;  // what is the same throughout a draw
  std::vector<Instruction> body;
  std::vector<LookupPlaces> lookups;
  std::vector<std::vector<Place>> noted;  // the words of each of the code's notes

  std::vector<PortPlace> inputs;
  std::vector<PortPlace> outputs;
  int first_array_plane = 0;
  int register_count = 0;
  int nesting = 0;  // of regions and loops
  bool has_loops = false;
  bool reads_quads = false;  // for derivatives
  Memo native;
};

}  // namespace rc::raster
