// One stage of a user's shader, as instructions on single words in single-assignment form.
//
// It has no jumps. Every lane computes every value, selects choose among them, and effects take a
// mask. So a derivative under a branch sees what the quad's idle lanes make of its operand.
//
//   region m ... end_region      May be skipped for a quad in which m is nowhere true. Its values
//                                leave it only through a select, or an `and`, with m.
//   carry a; carry b; ...        A carried value starts as its operand. The body runs for a quad
//   loop %mask ... end_loop      while %mask, one of the carried values, is true somewhere in it.
//                                end_loop has the next value of each. Only they outlast the loop.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shader/code/opcodes.h"
#include "shader/ports.h"

namespace rc::shader {

// An instruction's result, by the instruction's place.
enum class Id : std::int32_t { none = -1 };

constexpr std::size_t place_of(Id id) { return static_cast<std::size_t>(id); }

RC_ENUM(Scalar, float_, int_, uint, bool_)

// What `read` reads. Uniform block i is `first_block + i`.
namespace memory {
enum : int { uniforms, constants, first_block };
}

RC_ENUM(SamplerShape, d1, d2, d3, cube, rectangle, d1_array, d2_array, buffer, multisample,
        multisample_array)

// How many coordinates name a texel or a direction, without an array's layer.
constexpr int dimensions_of(SamplerShape shape) {
  using enum SamplerShape;
  return shape == d1 || shape == d1_array || shape == buffer ? 1
         : shape == d3 || shape == cube                      ? 3
                                                             : 2;
}

constexpr bool is_layered(SamplerShape shape) {
  using enum SamplerShape;
  return shape == d1_array || shape == d2_array || shape == multisample_array;
}

//   implicit   the level of detail follows the quad; `level` is a bias, if it is there
//   level      `level` is the level of detail, before the sampler's own bias
//   gradients  it follows those that are given
//   fetch      one texel, by integer coordinates; `level` is a mip level or a sample, or absent
//   size       the integer sizes of `level`, and then the number of layers
RC_ENUM(LookupKind, implicit, level, gradients, fetch, size)

// The places of a lookup's operands. Coordinates are already divided by any q, and an array's layer
// follows them.
namespace lookup_operand {
enum : int { coordinates, reference = 3, level, x_gradient, y_gradient = 8, count = 11 };
}

// It gives four words of `scalar`. A comparison's result stands where a depth would.
struct Lookup {
  int sampler = 0;  // among the program's
  SamplerShape shape = SamplerShape::d2;
  Scalar scalar = Scalar::float_;
  LookupKind kind = LookupKind::implicit;
  bool compares = false;
  std::array<std::int8_t, 3> offset{};  // in texels

  bool operator==(const Lookup&) const = default;
};

struct SourceLine {
  std::string file;
  int line = 0;
  int column = 0;
};

// An assignment, for a trace.
struct Assignment {
  SourceLine where;
  std::string name;  // as in the source, such as "colour.rgb"
  Scalar scalar = Scalar::float_;
  int columns = 1;  // its words are a matrix's, column by column, if there are several
};

// Words of each lane's own, for variables whose index is not constant.
struct Array {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

struct Step {
  Opcode opcode;
  std::uint32_t operand_count;
  std::uint32_t first_operand;
  Word immediate;
};

struct Code {
  std::vector<Step> steps;
  std::vector<Id> operands;  // only a lookup's may be `none`

  std::vector<Pin> inputs;
  std::vector<Pin> outputs;  // in the order of an `emit`'s operands
  std::vector<Word> constants;
  std::vector<Array> arrays;
  std::vector<Lookup> lookups;
  std::vector<SourceLine> loops;
  std::vector<Assignment> notes;
  bool discards = false;

  const Step& operator[](Id id) const { return steps[place_of(id)]; }

  std::span<const Id> operands_of(const Step& step) const {
    return std::span(operands).subspan(step.first_operand, step.operand_count);
  }

  Id append(Opcode opcode, std::span<const Id> in = {}, Word immediate = 0);

  bool reads(int port) const;
  bool writes(int port) const;
};

// A line for each step, such as "%7 = multiply %3 %5".
std::string print(const Code& code);

// Only a bug makes code fail, so this throws a logic_error, with the fault and the listing.
void validate(const Code& code);

// Code that gives the same bits in fewer steps. It keeps its notes only if asked to.
Code optimize(const Code& code, bool keeps_notes = false);

}  // namespace rc::shader
