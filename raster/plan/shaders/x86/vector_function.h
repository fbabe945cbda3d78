// A function without branches, as values in single-assignment form, which get registers last.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "raster/plan/shaders/x86/avx2.h"

namespace rc::raster::x86 {

class VectorFunction {
 public:
  using Value = int;
  static constexpr Value none = -1;

  // One that is in memory already.
  Value at(Address home);

  // Only vblendvps takes a mask.
  Value apply(const Mnemonic& mnemonic, Value first, Value second, Value mask = none);
  Value apply(const Mnemonic& mnemonic, Value only) { return apply(mnemonic, none, only); }

  // Where the value may wait while registers are short, and where it goes if it is a result. One
  // without a home must be used within the next few instructions.
  void set_home(Value value, Address home, bool is_result);

  void encode(Encoder& out);

 private:
  struct Facts {
    std::optional<Address> home;
    bool is_at_home = false;
    bool is_result = false;
    int in_register = none;
    int next_use = none;  // an instruction
  };

  struct Operation {
    Mnemonic mnemonic;
    Value out;
    std::array<Value, 3> in;
    std::array<int, 3> next_uses{};  // of its operands, after it
  };

  void encode(Operation operation, Encoder& out);
  int load(Value value, Encoder& out);
  int take_register(Encoder& out);

  std::vector<Facts> values_;
  std::vector<Operation> operations_;
  std::array<Value, vector_registers> held_{};
};

}  // namespace rc::raster::x86
