// Readers of numbers, vectors, colours and whole sections, with or without keyframes.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/math.h"
#include "scenes/animated.h"
#include "scenes/document/document.h"

namespace rc {

struct Range {
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  bool is_open = false;  // the ends themselves are left out

  double read(const Node& node) const;
  Animated<double> operator()(const Node& node) const;  // may have keys
};

inline constexpr Range any_number{};
inline constexpr Range not_negative{.lowest = 0};
inline constexpr Range positive{.lowest = 0, .is_open = true};
inline constexpr Range zero_to_one{.lowest = 0, .highest = 1};

int read_integer(const Node& node, int lowest, int highest);
int read_one_of(const Node& node, std::initializer_list<int> values);
ivec2 read_integer_pair(const Node& node, int lowest, int highest);
ivec2 read_texture_size(const Node& node);
dvec4 read_fixed_vector(const Node& node, std::size_t length);
vec4 read_fixed_color(const Node& node);

// A name as it is, or an index in digits.
std::string read_name_or_index(const Node& node);

inline bool read_boolean(const Node& node) { return node.boolean(); }

// False, true, or a section, which means true as well.
bool read_switch(const Node& node);

inline auto integer_between(int lowest, int highest) {
  return [=](const Node& node) { return read_integer(node, lowest, highest); };
}

template <class Enum>
Enum read_enum(const Node& node) {
  return static_cast<Enum>(node.choice(names_of<Enum>()));
}

// Each of these may have keys, as a whole or in any of its numbers.
Animated<int> read_byte(const Node& node);
Animated<dvec4> read_vec2(const Node& node);  // what is missing from four is 0
Animated<dvec4> read_vec3(const Node& node);
Animated<dvec4> read_vec4(const Node& node);
Animated<dvec4> read_scale(const Node& node);  // one number or three
Animated<dvec4> read_color(const Node& node);
Animated<dmat4> read_matrix(const Node& node);

// {"keys": [[t, value], ...]}: linear between keys, and constant beyond the first and the last.
template <class T, class Read>
Animated<T> read_keys(const Node& node, Read read) {
  Fields fields(node);
  const auto keys = fields.find("keys");
  fields.refuse_others();
  if (!keys || keys->list().empty()) node.fail("needs \"keys\", a list of [t, value]");
  std::vector<double> times;
  std::vector<T> values;
  for (const Node& key : keys->list()) {
    const std::vector<Node> pair = key.list(2, 2, "values, [t, value]");
    const double time = pair[0].number();
    if (!times.empty() && time < times.back()) pair[0].fail("put the keys in order of time");
    if (time < 0 || time > 1) pair[0].warn("the animation runs from t = 0 to 1, short of this key");
    const Animated<T> value = read(pair[1]);
    if (value.moves()) pair[1].fail("a key's value cannot have keys of its own");
    times.push_back(time);
    values.push_back(value.initial());
  }
  if (times.size() == 1) return values[0];

  // Two keys at one time make a jump, whose near side only the instant before it shows.
  std::vector<double> key_times = times;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] == times[i - 1]) key_times[i - 1] = std::nextafter(times[i], -1.0);
  }
  const auto motion = [times, values](T& value, double time) {
    const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
    value = values[next == 0 ? 0 : next - 1];
    if (next == 0 || next == times.size()) return;
    value += (values[next] - value) * ((time - times[next - 1]) / (times[next] - times[next - 1]));
  };
  return Animated<T>(motion, std::move(key_times));
}

// Reads each of `nodes` into its place in `whole`: a vector, a matrix or a std::vector.
template <class Whole, class Read>
Animated<Whole> read_elements(const std::vector<Node>& nodes, Whole whole, Read read) {
  Animated<Whole> result(std::move(whole));
  for (int i = 0; i < std::ssize(nodes); ++i) {
    result.drive(read(nodes[i]), [i](Whole& value, const auto& part) { value[i] = part; });
  }
  return result;
}

// A reader for a list of up to `most` of what `read` reads.
template <class Read>
auto list_of(std::size_t most, std::string_view of_what, Read read) {
  return [=](const Node& node) {
    using Element = typename decltype(read(node))::Value;
    const std::vector<Node> nodes = node.list(0, most, of_what);
    return read_elements(nodes, std::vector<Element>(nodes.size()), read);
  };
}

// Reads an object of the file into a struct, one field() for each key that it may have.
template <class T>
class Section : public Fields {
 public:
  explicit Section(const Node& node, T defaults = T())
      : Fields(node), value_(std::move(defaults)) {}

  template <class Member, class Owner, class Read>
  Section& field(std::string_view key, Member Owner::*member, Read read) {
    if (const auto node = find(key)) set<Member>(member, read(*node));
    return *this;
  }

  // For a boolean or an enumerated value.
  template <class Member, class Owner>
  Section& field(std::string_view key, Member Owner::*member) {
    if constexpr (std::is_enum_v<Member>) {
      return field(key, member, read_enum<Member>);
    } else {
      return field(key, member, read_boolean);
    }
  }

  Animated<T> finish() {
    refuse_others();
    return std::move(value_);
  }

 private:
  // Most keys never move, and a motion for each would be slow to compile.
  template <class Member, class Value>
  void set(Member T::*member, Value value) {
    value_.initial().*member = std::move(value);
  }

  template <class Member, class Part>
  void set(Member T::*member, Animated<Part> part) {
    value_.drive(std::move(part),
                 [member](T& whole, const Part& value) { whole.*member = Member(value); });
  }

  Animated<T> value_;
};

}  // namespace rc
