#include "raster/plan/shaders/x86/vector_function.h"

#include <utility>

namespace rc::raster::x86 {

VectorFunction::Value VectorFunction::at(Address home) {
  values_.push_back({home, true});
  return static_cast<Value>(values_.size() - 1);
}

VectorFunction::Value VectorFunction::apply(const Mnemonic& mnemonic, Value first, Value second,
                                            Value mask) {
  const auto result = static_cast<Value>(values_.size());
  values_.emplace_back();
  operations_.push_back({mnemonic, result, {first, second, mask}});
  return result;
}

void VectorFunction::set_home(Value value, Address home, bool is_result) {
  values_[value].home = home;
  values_[value].is_result = is_result;
}

void VectorFunction::encode(Encoder& out) {
  for (auto place = static_cast<int>(operations_.size()); place-- > 0;) {
    Operation& operation = operations_[place];
    for (int k = 0; k < 3; ++k) {
      if (operation.in[k] != none) operation.next_uses[k] = values_[operation.in[k]].next_use;
    }
    for (const Value value : operation.in) {
      if (value != none) values_[value].next_use = place;
    }
  }
  held_.fill(none);
  out.begin_function();
  for (const Operation& operation : operations_) encode(operation, out);
  out.end_function();
}

void VectorFunction::encode(Operation operation, Encoder& out) {
  auto [first, second, mask] = operation.in;
  if (operation.mnemonic.is_symmetric && values_[first].in_register == none)
    std::swap(first, second);
  const int first_register = first != none ? load(first, out) : 0;
  if (mask != none) operation.mnemonic.immediate = load(mask, out) << 4;
  const int second_register = values_[second].in_register;  // or it is read where it lies

  for (int k = 0; k < 3; ++k) {
    if (operation.in[k] == none) continue;
    Facts& operand = values_[operation.in[k]];
    operand.next_use = operation.next_uses[k];
    if (operand.next_use == none && operand.in_register != none)
      held_[std::exchange(operand.in_register, none)] = none;
  }
  const int target = take_register(out);
  if (second_register != none) {
    out.put(operation.mnemonic, target, first_register, second_register);
  } else {
    out.put(operation.mnemonic, target, first_register, *values_[second].home);
  }
  Facts& result = values_[operation.out];
  if (result.is_result) out.put(vmovups_store, target, 0, *result.home);
  result.is_at_home = result.is_result;
  if (result.next_use == none) return;
  result.in_register = target;
  held_[target] = operation.out;
}

int VectorFunction::load(Value value, Encoder& out) {
  Facts& facts = values_[value];
  if (facts.in_register == none) {
    facts.in_register = take_register(out);
    held_[facts.in_register] = value;
    out.put(vmovups_load, facts.in_register, 0, *facts.home);
  }
  return facts.in_register;
}

// If none is free, that of the value whose next use is furthest (Belady's rule).
int VectorFunction::take_register(Encoder& out) {
  int chosen = none;
  for (int r = 0; r < vector_registers; ++r) {
    if (held_[r] == none) return r;
    const Facts& facts = values_[held_[r]];
    if (facts.home && (chosen == none || facts.next_use > values_[held_[chosen]].next_use))
      chosen = r;
  }
  Facts& evicted = values_[std::exchange(held_[chosen], none)];
  if (!std::exchange(evicted.is_at_home, true)) out.put(vmovups_store, chosen, 0, *evicted.home);
  evicted.in_register = none;
  return chosen;
}

}  // namespace rc::raster::x86
