// Where variables live while a stage is lowered, and how their parts are read and written.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "glsl/library/number.h"

namespace rc::glsl {

// A variable's words.
struct Home {
  enum Kind : std::uint8_t {
    values,     // `ids`, for what is never assigned
    constants,  // `words`
    inputs,     // `pins`; a word that has none is 0
    uniforms,   // from `first` on; samplers' numbers are in `words`
    block,      // in memory `first`
    variables,  // the builder's, from `first` on
    array,      // the builder's array `first`
  };

  Kind kind;
  int first = 0;
  std::vector<Id> ids;
  std::vector<Word> words;
  std::vector<std::optional<shader::Pin>> pins;
  std::optional<std::uint32_t> table;  // where `words` are in memory::constants, once they are
  std::vector<bool> is_read;           // for each word of a built-in uniform

  bool can_change() const { return kind == variables || kind == array; }
};

// A variable, or a part of one.
struct Place {
  // An index that is known only when the shader runs. It is in range.
  struct Subscript {
    Number index;
    int count;
    int stride;
  };

  std::shared_ptr<Home> home;
  Type type;
  Packing packing = Packing::tight;
  int offset = 0;
  std::array<int, 4> components{0, 1, 2, 3};  // the offsets of a vector's own
  std::vector<Subscript> subscripts;
};

class Memory {
 public:
  explicit Memory(Builder& builder) : builder_(builder) {}

  // Counts work that the builder would not notice, and refuses too much of it.
  void spend(std::size_t words);

  // Zeros, which can be assigned.
  Place allocate(const Type& type, bool is_indexed);

  // A value that stays as it is.
  Place hold(const Type& type, const Value& value, bool is_indexed = false);
  Place hold(const Type& type, std::span<const Word> words);

  Value load(const Place& place);
  void store(const Place& place, const Value& value);

 private:
  template <class Visit>
  void for_each_word(const Place& place, const Visit& visit);
  Id read(Home& home, int word, Base base);
  Id read_at(Home& home, const Number& displacement, int word, Base base);
  Number choose(Home& home, std::span<const Place::Subscript> subscripts, int word, Base base);

  Builder& builder_;
  std::map<std::vector<Word>, std::uint32_t> tables_;
  std::size_t work_ = 0;
};

[[noreturn]] void fail_as_too_long(const Position& where);

Place field_of(Place place, int field);
Place swizzle_of(Place place, int picks, int count);  // two bits for each pick

// These two clamp their index. The second steps through the instances of a block's member.
Place part_of(Place place, const Number& index);
Place instance_of(Place place, const Number& index, int count);

}  // namespace rc::glsl
