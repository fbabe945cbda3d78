// The one table of operations on words. evaluate.cpp says exactly what each gives.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace rc::shader {

// A float, an integer, or a boolean, whose bits are all alike.
using Word = std::uint32_t;
inline constexpr Word true_word = ~Word{0};

constexpr Word to_word(float value) { return std::bit_cast<Word>(value); }
constexpr float to_float(Word word) { return std::bit_cast<float>(word); }

// What an operation's result depends on.
enum class Kind : std::uint8_t {
  source,      // its immediate, and the draw or the lane
  arithmetic,  // its operands in the same lane
  symmetric,   // the same, and the first two may change places
  quad,        // its operands in the lanes of its quad
  memory,      // what earlier instructions stored
  effect,      // it has no result
};

// X(name, kind, operands). -1 stands for any number of them.
// clang-format off
#define RC_OPCODES(X)                                                                              \
  /* The immediate is the word, or a place among the uniform words or the code's inputs */         \
  X(constant,       source,     0)                                                                 \
  X(uniform,        source,     0)                                                                 \
  X(input,          source,     0)                                                                 \
  /* A word of the Memory that the immediate names, or 0 past its end */                           \
  X(read,           arithmetic, 1)                                                                 \
  /* Floats. If one operand of min or max is NaN, the result is the other */                       \
  X(add,            symmetric,  2)                                                                 \
  X(subtract,       arithmetic, 2)                                                                 \
  X(multiply,       symmetric,  2)                                                                 \
  X(divide,         arithmetic, 2)                                                                 \
  X(min,            arithmetic, 2)                                                                 \
  X(max,            arithmetic, 2)                                                                 \
  X(negate,         arithmetic, 1)                                                                 \
  X(abs,            arithmetic, 1)                                                                 \
  X(floor,          arithmetic, 1)                                                                 \
  X(fract,          arithmetic, 1)                                                                 \
  X(round_even,     arithmetic, 1)                                                                 \
  X(sqrt,           arithmetic, 1)                                                                 \
  X(exp2,           arithmetic, 1)                                                                 \
  X(log2,           arithmetic, 1)                                                                 \
  X(pow,            arithmetic, 2)                                                                 \
  X(sin,            arithmetic, 1)                                                                 \
  X(cos,            arithmetic, 1)                                                                 \
  X(less,           arithmetic, 2)                                                                 \
  X(less_equal,     arithmetic, 2)                                                                 \
  X(equal,          symmetric,  2)                                                                 \
  /* The change to the right and upward, within the lane's row or column of its quad */            \
  X(dfdx,           quad,       1)                                                                 \
  X(dfdy,           quad,       1)                                                                 \
  /* Integers wrap around. A division by 0 gives all ones; a shift takes its count modulo 32 */    \
  X(iadd,           symmetric,  2)                                                                 \
  X(isubtract,      arithmetic, 2)                                                                 \
  X(imultiply,      symmetric,  2)                                                                 \
  X(idivide,        arithmetic, 2)                                                                 \
  X(udivide,        arithmetic, 2)                                                                 \
  X(imin,           symmetric,  2)                                                                 \
  X(imax,           symmetric,  2)                                                                 \
  X(iless,          arithmetic, 2)                                                                 \
  X(uless,          arithmetic, 2)                                                                 \
  X(iequal,         symmetric,  2)                                                                 \
  X(shift_left,     arithmetic, 2)                                                                 \
  X(ishift_right,   arithmetic, 2)                                                                 \
  X(ushift_right,   arithmetic, 2)                                                                 \
  /* Bits, and so booleans too. A select takes a boolean, then its words for true and for false */ \
  X(bit_and,        symmetric,  2)                                                                 \
  X(bit_or,         symmetric,  2)                                                                 \
  X(bit_xor,        symmetric,  2)                                                                 \
  X(bit_not,        arithmetic, 1)                                                                 \
  X(select,         arithmetic, 3)                                                                 \
  /* Toward zero, into range, and NaN to 0. A negative float wraps around to unsigned */           \
  X(float_to_int,   arithmetic, 1)                                                                 \
  X(float_to_uint,  arithmetic, 1)                                                                 \
  X(int_to_float,   arithmetic, 1)                                                                 \
  X(uint_to_float,  arithmetic, 1)                                                                 \
  /* Makes all NaNs one, since CPUs differ in theirs. No other way leads from floats to bits */    \
  X(float_bits,     arithmetic, 1)                                                                 \
  /* Only the optimiser makes these. They round after each step, as their parts would */           \
  X(multiply_add,   symmetric,  3)  /* a b + c */                                                  \
  X(multiply_sub,   symmetric,  3)  /* a b - c */                                                  \
  X(sub_multiply,   symmetric,  3)  /* c - a b */                                                  \
  X(dot2,           symmetric,  4)  /* a b + c d */                                                \
  X(mix,            arithmetic, 3)  /* a + (b - a) c */                                            \
  X(clamp,          arithmetic, 3)  /* min(max(a, b), c) */                                        \
  X(and_not,        arithmetic, 2)                                                                 \
  /* The immediates are places among the code's lookups, and among a texel's four words */         \
  X(lookup,         quad,      -1)                                                                 \
  X(component,      arithmetic, 1)                                                                 \
  /* Of the array that the immediate names: (index); (index, word, mask); () */                    \
  X(load,           memory,     1)                                                                 \
  X(store,          effect,     3)                                                                 \
  X(clear,          effect,     0)                                                                 \
  /* Regions and loops; see code.h */                                                              \
  X(region,         effect,     1)                                                                 \
  X(end_region,     effect,     0)                                                                 \
  X(carry,          memory,     1)                                                                 \
  X(loop,           effect,     1)                                                                 \
  X(end_loop,       effect,    -1)                                                                 \
  /* (mask, outputs...); (mask); (mask, words...) for the note that the immediate names */         \
  X(emit,           effect,    -1)                                                                 \
  X(end_primitive,  effect,     1)                                                                 \
  X(note,           effect,    -1)
// clang-format on

#define RC_NAME_OF_OPCODE(name, ...) name,
enum class Opcode : std::uint8_t { RC_OPCODES(RC_NAME_OF_OPCODE) };
#undef RC_NAME_OF_OPCODE

struct OpcodeRow {
  std::string_view name;
  Kind kind;
  int operands;
};

#define RC_ROW_OF_OPCODE(name, kind, operands) OpcodeRow{#name, Kind::kind, operands},
inline constexpr std::array opcode_rows{RC_OPCODES(RC_ROW_OF_OPCODE)};
#undef RC_ROW_OF_OPCODE

constexpr const OpcodeRow& row_of(Opcode opcode) { return opcode_rows[static_cast<int>(opcode)]; }

// Whether evaluate() knows it.
constexpr bool is_pure(Opcode opcode) {
  const Kind kind = row_of(opcode).kind;
  return (kind == Kind::arithmetic || kind == Kind::symmetric) && opcode != Opcode::read &&
         opcode != Opcode::component;
}

Word evaluate(Opcode opcode, Word a, Word b = 0, Word c = 0, Word d = 0);

}  // namespace rc::shader
