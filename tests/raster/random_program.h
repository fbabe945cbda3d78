// Random programs, which can be played into a Builder or carried out at once for one lane.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <vector>

#include "shader/code/builder.h"

namespace rc::test {

inline constexpr int random_program_inputs = 4;  // floats, in one port; then as many integers
inline constexpr int random_program_outputs = 8;

// A Builder's calls, with the plain meaning that they have in a language. An Id is the word itself.
class DirectRun {
 public:
  using Id = shader::Id;
  using Word = shader::Word;
  using Body = shader::Builder::Body;

  DirectRun(std::vector<Word> inputs, std::vector<Word> uniforms)
      : inputs_(std::move(inputs)), uniforms_(std::move(uniforms)) {}

  static Id constant(Word word) { return static_cast<Id>(word); }
  static Id apply(shader::Opcode opcode, Id a, Id b = {}, Id c = {}) {
    return constant(evaluate(opcode, word(a), word(b), word(c)));
  }
  Id input(const shader::Pin& pin) const {
    return constant(inputs_[4 * (pin.port - shader::port::varying) + pin.component]);
  }
  Id uniform(std::uint32_t place) const { return read(0, constant(place)); }
  Id read(int /*memory*/, Id place) const {
    return constant(word(place) < uniforms_.size() ? uniforms_[word(place)] : 0);
  }

  shader::Variable declare() {
    variables_.emplace_back();
    return static_cast<shader::Variable>(variables_.size() - 1);
  }
  Id get(shader::Variable variable, int /*offset*/) {
    return variables_[static_cast<int>(variable)];
  }
  void set(shader::Variable variable, int /*offset*/, Id value) {
    if (!leaving_) variables_[static_cast<int>(variable)] = value;
  }

  int declare_array(std::uint32_t size) {
    arrays_.emplace_back(size);
    return static_cast<int>(arrays_.size() - 1);
  }
  Id load(int array, Id index) {
    return word(index) < arrays_[array].size() ? arrays_[array][word(index)] : Id{};
  }
  void store(int array, Id index, Id value) {
    if (!leaving_ && word(index) < arrays_[array].size()) arrays_[array][word(index)] = value;
  }

  void branch(Id condition, const Body& yes, const Body& no = {}) {
    const Body& taken = word(condition) != 0 ? yes : no;
    if (!leaving_ && taken) taken();
  }
  void block(const std::function<void(shader::Label)>& body) {
    const auto label = static_cast<shader::Label>(++labels_);
    if (!leaving_) body(label);
    if (leaving_ == label) leaving_.reset();
  }
  void leave(shader::Label label) { leaving_ = leaving_.value_or(label); }
  void discard() { leave({}); }
  void loop(const shader::SourceLine& /*where*/, const Body& iteration) {
    while (!leaving_) iteration();
  }
  void emit(std::span<const shader::Pin> /*pins*/, std::span<const Id> values) {
    for (std::size_t i = 0; !leaving_ && i < values.size(); ++i) outputs.push_back(word(values[i]));
  }

  std::vector<Word> outputs;  // none after a discard

 private:
  static Word word(Id id) { return static_cast<Word>(id); }

  std::vector<Word> inputs_, uniforms_;
  std::vector<Id> variables_;
  std::vector<std::vector<Id>> arrays_;
  std::optional<shader::Label> leaving_;
  int labels_ = 0;
};

// Each statement has a seed of its own, so that it is the same however often it is played.
template <class Target>
class RandomProgram {
 public:
  RandomProgram(Target& target, bool has_derivatives)
      : t_(target), has_derivatives_(has_derivatives) {}

  void play(std::uint32_t seed) {
    Scope scope;
    for (int i = 0; i < random_program_outputs / 2; ++i) {
      scope.floats.push_back(t_.declare());
      scope.integers.push_back(t_.declare());
    }
    scope.arrays.push_back(t_.declare_array(5));
    t_.block([&](shader::Label label) {
      Scope inner = scope;
      inner.labels.push_back(label);
      statements(seed, inner, 4);
    });
    std::vector<shader::Pin> pins;
    std::vector<Id> values;
    for (std::uint8_t c = 0; c < random_program_outputs / 2; ++c) {
      pins.insert(pins.end(), {{shader::port::draw_buffer, c}, {shader::port::draw_buffer + 1, c}});
      values.push_back(t_.apply(float_bits, t_.get(scope.floats[c], 0)));
      values.push_back(t_.get(scope.integers[c], 0));
    }
    t_.emit(pins, values);
  }

 private:
  using enum shader::Opcode;
  using Id = shader::Id;
  using Dice = std::minstd_rand;

  struct Scope {
    std::vector<shader::Variable> floats, integers, counters;
    std::vector<int> arrays;
    std::vector<shader::Label> labels;
  };

  static unsigned roll(Dice& dice, std::size_t sides) { return (dice() >> 8) % sides; }
  static Dice dice_for(std::uint32_t seed) { return Dice((seed ^ seed >> 13) * 0x9E37'79B1U); }

  template <class List>
  static auto pick(Dice& dice, const List& list) {
    return list[roll(dice, list.size())];
  }

  Id any_input(Dice& dice, int port_after_first) {
    return t_.input({static_cast<std::uint8_t>(shader::port::varying + port_after_first),
                     static_cast<std::uint8_t>(roll(dice, random_program_inputs))});
  }

  Id real(Dice& dice, const Scope& scope, int depth) {
    const auto operand = [&] { return real(dice, scope, depth - 1); };
    switch (roll(dice, depth > 0 ? 17 : 5)) {
      case 0:
        return t_.constant(shader::to_word(
            pick(dice, std::array{0.0F, -0.0F, 1.0F, -1.0F, 0.5F, 3.0F, -2.5F, 1e30F})));
      case 1: return t_.uniform(roll(dice, 4));
      case 2: return any_input(dice, 0);
      case 3:
      case 4: return t_.get(pick(dice, scope.floats), 0);
      case 5: {
        const auto opcode = pick(
            dice, std::array{negate, abs, floor, fract, round_even, sqrt, exp2, log2, sin, cos});
        return t_.apply(opcode, operand());
      }
      case 6: {
        const auto opcode = pick(dice, std::array{int_to_float, uint_to_float});
        return t_.apply(opcode, integer(dice, scope, depth - 1));
      }
      case 7: {
        const std::array in{truth(dice, scope, depth - 1), operand(), operand()};
        return t_.apply(select, in[0], in[1], in[2]);
      }
      case 8: {
        const int array = pick(dice, scope.arrays);
        return t_.load(array, index(dice, scope));
      }
      case 9: return t_.read(shader::memory::uniforms, index(dice, scope));
      case 10: {  // shapes that the optimiser joins
        const std::array in{operand(), operand(), operand()};
        if (roll(dice, 2) == 0) return t_.apply(min, t_.apply(max, in[0], in[1]), in[2]);
        return t_.apply(add, in[0], t_.apply(multiply, t_.apply(subtract, in[1], in[0]), in[2]));
      }
      case 11: {
        const auto opcode = pick(dice, std::array{dfdx, dfdy});
        return t_.apply(has_derivatives_ ? opcode : negate, operand());
      }
      default: {
        const std::array in{operand(), operand()};
        return t_.apply(pick(dice, std::array{add, add, subtract, subtract, multiply, multiply,
                                              multiply, divide, min, max, pow}),
                        in[0], in[1]);
      }
    }
  }

  Id integer(Dice& dice, const Scope& scope, int depth) {
    switch (roll(dice, depth > 0 ? 9 : 4)) {
      case 0: return t_.constant(pick(dice, std::array{0U, 1U, 2U, 7U, 33U, ~0U, 1U << 31}));
      case 1: return any_input(dice, 1);
      case 2:
        return t_.get(pick(dice, scope.counters.empty() ? scope.integers : scope.counters), 0);
      case 3: return t_.get(pick(dice, scope.integers), 0);
      case 4: {
        const auto opcode = pick(dice, std::array{float_to_int, float_to_uint, float_bits});
        return t_.apply(opcode, real(dice, scope, depth - 1));
      }
      default: {
        const std::array in{integer(dice, scope, depth - 1), integer(dice, scope, depth - 1)};
        return t_.apply(pick(dice, std::array{iadd, isubtract, imultiply, idivide, udivide, imin,
                                              imax, shift_left, ishift_right, ushift_right, bit_and,
                                              bit_or, bit_xor}),
                        in[0], in[1]);
      }
    }
  }

  // Sometimes out of range.
  Id index(Dice& dice, const Scope& scope) {
    return t_.apply(bit_and, integer(dice, scope, 0), t_.constant(7));
  }

  Id truth(Dice& dice, const Scope& scope, int depth) {
    switch (roll(dice, depth > 0 ? 5 : 3)) {
      case 0:
      case 1: {
        const std::array in{real(dice, scope, depth), real(dice, scope, 0)};
        return t_.apply(pick(dice, std::array{less, less, less_equal, equal}), in[0], in[1]);
      }
      case 2: {
        const std::array in{integer(dice, scope, depth), integer(dice, scope, 0)};
        return t_.apply(pick(dice, std::array{iless, uless, iequal}), in[0], in[1]);
      }
      case 3: return t_.apply(bit_not, truth(dice, scope, depth - 1));
      default: {
        const std::array in{truth(dice, scope, depth - 1), truth(dice, scope, depth - 1)};
        return t_.apply(pick(dice, std::array{bit_and, bit_or, bit_xor}), in[0], in[1]);
      }
    }
  }

  void statements(std::uint32_t seed, Scope scope, int depth) {
    Dice dice = dice_for(seed);
    for (unsigned count = 1 + depth + roll(dice, 4); count > 0; --count)
      statement(dice(), scope, depth);
  }

  void statement(std::uint32_t seed, Scope& scope, int depth) {
    Dice dice = dice_for(seed);
    const std::array<std::uint32_t, 2> seeds{static_cast<std::uint32_t>(dice()),
                                             static_cast<std::uint32_t>(dice())};
    const auto nested = [&](int k) { return [&, k] { statements(seeds[k], scope, depth - 1); }; };
    switch (roll(dice, depth > 0 ? 14 : 9)) {
      case 0: scope.floats.push_back(t_.declare()); [[fallthrough]];
      case 1:
      case 2:
      case 3: {
        const Id value = real(dice, scope, static_cast<int>(roll(dice, 4)));
        return t_.set(pick(dice, scope.floats), 0, value);
      }
      case 4: {
        const Id value = integer(dice, scope, 2);
        return t_.set(pick(dice, scope.integers), 0, value);
      }
      case 5: {  // a swap, which a loop must not lose
        const std::array pair{pick(dice, scope.floats), pick(dice, scope.floats)};
        const std::array values{t_.get(pair[0], 0), t_.get(pair[1], 0)};
        for (const int k : {0, 1}) t_.set(pair[k], 0, values[1 - k]);
        return;
      }
      case 6: {
        if (roll(dice, 4) == 0) scope.arrays.push_back(t_.declare_array(3));
        const std::array in{index(dice, scope), real(dice, scope, 1)};
        return t_.store(pick(dice, scope.arrays), in[0], in[1]);
      }
      case 7:
      case 8: {
        // Mostly a near block, or little would run.
        const unsigned distance = roll(dice, 4) > 0 ? roll(dice, 2) : roll(dice, 8);
        const bool discards = roll(dice, 16) == 0;
        if (distance >= scope.labels.size() || scope.labels.size() == 1) return;
        const shader::Label label = scope.labels.rbegin()[distance];
        return t_.branch(truth(dice, scope, 0), [&] { discards ? t_.discard() : t_.leave(label); });
      }
      case 9: return t_.branch(truth(dice, scope, 1), nested(0));
      case 10: return t_.branch(truth(dice, scope, 1), nested(0), nested(1));
      case 11:
        return in_block(scope, [&](const Scope& inner) { statements(seeds[0], inner, depth - 1); });
      default: return repeat(dice, scope, depth, seeds[0]);
    }
  }

  template <class Body>
  void in_block(Scope scope, const Body& body) {
    t_.block([&](shader::Label label) {
      scope.labels.push_back(label);
      body(scope);
    });
  }

  void repeat(Dice& dice, const Scope& outer, int depth, std::uint32_t seed) {
    const Id passes = t_.apply(
        bit_and,
        roll(dice, 3) == 0 ? t_.apply(float_to_int, t_.uniform(0)) : integer(dice, outer, 0),
        t_.constant(3));
    in_block(outer, [&](Scope scope) {
      const shader::Variable counter = scope.counters.emplace_back(t_.declare());
      t_.loop({}, [&] {
        t_.branch(t_.apply(iless, t_.get(counter, 0), passes), {},
                  [&] { t_.leave(scope.labels.back()); });
        in_block(scope, [&](const Scope& body) { statements(seed, body, depth - 1); });
        t_.set(counter, 0, t_.apply(iadd, t_.get(counter, 0), t_.constant(1)));
      });
    });
  }

  Target& t_;
  bool has_derivatives_;
};

}  // namespace rc::test
