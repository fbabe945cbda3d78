#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "shader/code/code.h"

namespace rc::shader {

// Appends steps to code, but folds constants, applies the identities that hold to the bit, and
// gives work that has been done before its earlier value.
class Simplifier {
 public:
  explicit Simplifier(Code& code) : code_(code) {}

  Id make(Opcode opcode, std::span<const Id> in = {}, Word immediate = 0);
  Id make(Opcode opcode, std::initializer_list<Id> in, Word immediate = 0) {
    return make(opcode, std::span(in), immediate);
  }

  Id constant(Word word) { return make(Opcode::constant, {}, word); }

  std::optional<Word> constant_of(Id id) const {
    if (code_[id].opcode != Opcode::constant) return std::nullopt;
    return code_[id].immediate;
  }

 private:
  bool is(Id id, Opcode opcode) const { return code_[id].opcode == opcode; }
  Id operand(Id id, int k) const { return code_.operands_of(code_[id])[k]; }

  bool is_below_2_to_31(Id id) const;

  // These return `none` where no rule applies.
  Id fold(Opcode opcode, std::span<const Id> in, Word immediate);
  Id simplify(Opcode opcode, std::span<const Id> in);
  Id simplify_logic(Opcode opcode, Id a, Id b);
  Id simplify_select(Id mask, Id yes, Id no);

  Id share(Opcode opcode, std::span<const Id> in, Word immediate);
  Id append(Opcode opcode, std::span<const Id> in, Word immediate);
  Id& entry_for(Opcode opcode, std::span<const Id> in, Word immediate);

  Code& code_;
  std::vector<Id> table_ = std::vector<Id>(256, Id::none);  // by open addressing
  std::size_t entries_ = 0;

  // A scope is a region or a loop, by the order in which they start.
  std::vector<int> scope_of_;  // each step
  std::vector<int> open_scopes_{0};
  std::vector<bool> is_open_{true};
};

}  // namespace rc::shader
