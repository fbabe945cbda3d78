#include "shader/code/builder.h"

#include <algorithm>

#include "shader/code/flow.h"

namespace rc::shader {
namespace {

// The item's place in the list, which gets it if it is new. Only so many are searched that the time
// stays linear, and they are more than a stage has inputs.
template <class Item>
Word place_among(std::vector<Item>& list, const Item& item) {
  const auto place =
      std::find(list.end() - std::min<std::size_t>(list.size(), 2048), list.end(), item) -
      list.begin();
  if (place == std::ssize(list)) list.push_back(item);
  return place;
}

}  // namespace

class Builder::State {
 public:
  Code code;
  Simplifier steps{code};
  Flow flow{code, steps};

  Id make(Opcode opcode, std::span<const Id> in = {}, Word immediate = 0) {
    flow.spend();
    return steps.make(opcode, in, immediate);
  }

  // For the lanes that are active.
  void make_effect(Opcode opcode, std::span<const Id> values, Word immediate = 0) {
    if (!flow.is_reachable()) return;
    std::vector<Id> in{flow.active()};
    in.insert(in.end(), values.begin(), values.end());
    flow.spend(in.size());
    steps.make(opcode, in, immediate);
  }
};

Builder::Builder() : state_(std::make_unique<State>()) {}
Builder::~Builder() = default;

Id Builder::constant(Word word) { return state_->make(Opcode::constant, {}, word); }
Id Builder::uniform(std::uint32_t word) { return state_->make(Opcode::uniform, {}, word); }

Id Builder::input(const Pin& pin) {
  return state_->make(Opcode::input, {}, place_among(state_->code.inputs, pin));
}

Id Builder::apply(Opcode opcode, Id a, Id b, Id c) {
  const std::array in{a, b, c};
  return state_->make(opcode, std::span(in).first(row_of(opcode).operands));
}

std::optional<Word> Builder::constant_of(Id id) const { return state_->steps.constant_of(id); }

Id Builder::read(int memory, Id word) {
  return state_->make(Opcode::read, std::array{word}, memory);
}

std::uint32_t Builder::add_constants(std::span<const Word> words) {
  state_->flow.spend(words.size());
  std::vector<Word>& all = state_->code.constants;
  all.insert(all.end(), words.begin(), words.end());
  return all.size() - words.size();
}

std::array<Id, 4> Builder::look_up(const Lookup& lookup,
                                   const std::array<Id, lookup_operand::count>& operands) {
  const Id texel =
      state_->make(Opcode::lookup, operands, place_among(state_->code.lookups, lookup));
  std::array<Id, 4> words{};
  for (Word c = 0; c < 4; ++c) words[c] = state_->make(Opcode::component, std::array{texel}, c);
  return words;
}

Variable Builder::declare(int count) { return state_->flow.declare(count); }

Id Builder::get(Variable first, int offset) {
  return state_->flow.get(static_cast<int>(first) + offset);
}

void Builder::set(Variable first, int offset, Id value) {
  state_->flow.set(static_cast<int>(first) + offset, value);
}

int Builder::declare_array(std::uint32_t size) {
  const auto array = static_cast<int>(state_->code.arrays.size());
  state_->code.arrays.push_back({state_->flow.take_array_words(size), size});
  state_->make(Opcode::clear, {}, array);
  return array;
}

Id Builder::load(int array, Id index) {
  return state_->make(Opcode::load, std::array{index}, array);
}

void Builder::store(int array, Id index, Id value) {
  if (is_reachable())
    state_->make(Opcode::store, std::array{index, value, state_->flow.active()}, array);
}

void Builder::branch(Id condition, const Body& yes, const Body& no) {
  state_->flow.branch(condition, yes, no);
}

void Builder::block(const std::function<void(Label)>& body) { state_->flow.block(body); }
void Builder::leave(Label label) { state_->flow.leave(label); }

void Builder::discard() {
  state_->code.discards = state_->code.discards || is_reachable();
  state_->flow.leave(Label{0});
}

void Builder::loop(const SourceLine& where, const Body& iteration) {
  state_->flow.loop(where, iteration);
}

bool Builder::is_reachable() const { return state_->flow.is_reachable(); }

void Builder::emit(std::span<const Pin> pins, std::span<const Id> values) {
  state_->code.outputs.assign(pins.begin(), pins.end());
  state_->make_effect(Opcode::emit, values);
}

void Builder::end_primitive() { state_->make_effect(Opcode::end_primitive, {}); }

void Builder::note(const Assignment& assignment, std::span<const Id> values) {
  state_->make_effect(Opcode::note, values, state_->code.notes.size());
  if (is_reachable()) state_->code.notes.push_back(assignment);
}

Code Builder::finish() {
  state_->flow.finish();
  return std::move(state_->code);
}

}  // namespace rc::shader
