// Turns variables, branches and loops into Code. Constants fold on the way, through variables too,
// and a loop whose course is constant is unrolled.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "shader/code/code.h"

namespace rc::shader {

// One word that can be assigned. It starts as 0.
enum class Variable : std::int32_t {};

// The end of a block that lanes can leave early.
enum class Label : std::int32_t {};

// Any call throws an InputError, which names no place, once the code passes limits::shader_steps or
// its arrays limits::shader_array_words.
class Builder {
 public:
  using Body = std::function<void()>;

  Builder();
  ~Builder();

  // Values. An Id is good until the branch, block or loop that made it ends, or else a constant.
  // Only variables and arrays carry a word out of one.
  Id constant(Word word);
  Id number(float value) { return constant(to_word(value)); }
  Id uniform(std::uint32_t word);
  Id input(const Pin& pin);
  Id apply(Opcode opcode, Id a, Id b = Id::none, Id c = Id::none);
  std::optional<Word> constant_of(Id id) const;

  // A word of a memory. add_constants() returns where its words start in memory::constants.
  Id read(int memory, Id word);
  std::uint32_t add_constants(std::span<const Word> words);

  std::array<Id, 4> look_up(const Lookup& lookup,
                            const std::array<Id, lookup_operand::count>& operands);

  // `count` variables in a row. Each is good until the branch, block or loop that declares it ends.
  Variable declare(int count = 1);
  Id get(Variable first, int offset = 0);
  void set(Variable first, int offset, Id value);

  // An array starts as zeros, each time that its declaration runs. Out of range, a load gives 0 and
  // a store does nothing.
  int declare_array(std::uint32_t size);
  Id load(int array, Id index);
  void store(int array, Id index, Id value);

  // A body that no lane can reach is not called.
  void branch(Id condition, const Body& yes, const Body& no = {});

  // `break`, `continue` and `return` each leave a block. Lanes that leave keep the variables that
  // were declared before it, so a loop's counter is best declared within.
  void block(const std::function<void(Label)>& body);
  void leave(Label label);
  void discard();

  // Repeats until every lane has left a block around it. `iteration` may be called many times.
  void loop(const SourceLine& where, const Body& iteration);

  // False after a leave() or a discard() that every lane takes. Calls are then harmless.
  bool is_reachable() const;

  // The stage's outputs, for the lanes that have not discarded. Every call has the same pins. A
  // geometry shader calls it for each vertex, and the others once, outside any branch or block.
  void emit(std::span<const Pin> pins, std::span<const Id> values);
  void end_primitive();

  void note(const Assignment& assignment, std::span<const Id> values);

  Code finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace rc::shader
