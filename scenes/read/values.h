// Readers of numbers, vectors, colours and whole sections, with or without keyframes.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <type_traits>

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
ivec2 read_integer_pair(const Node& node, int lowest, int highest);
dvec4 read_fixed_vector(const Node& node, std::size_t length);
vec4 read_fixed_color(const Node& node);

// A name as it is, or an index in digits.
std::string read_name_or_index(const Node& node);

inline bool read_boolean(const Node& node) { return node.boolean(); }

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

template <class T>
Animated<T> as_animated(T value) {
  return Animated<T>(std::move(value));
}

template <class T>
Animated<T> as_animated(Animated<T> value) {
  return value;
}

// Reads each of `nodes` into its place in `whole`: a vector, a matrix, an array or a std::vector.
template <class Whole, class Read>
Animated<Whole> read_elements(const std::vector<Node>& nodes, Whole whole, Read read) {
  Animated<Whole> result(std::move(whole));
  for (int i = 0; i < std::ssize(nodes); ++i) {
    result.drive(as_animated(read(nodes[i])),
                 [i](Whole& value, const auto& part) { value[i] = part; });
  }
  return result;
}

// A reader for a list of up to `most` of what `read` reads.
template <class Read>
auto list_of(std::size_t most, std::string_view of_what, Read read) {
  return [=](const Node& node) {
    using Element = typename decltype(as_animated(read(node)))::Value;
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
    if (const auto node = find(key)) {
      value_.drive(as_animated(read(*node)),
                   [member](T& whole, const auto& part) { whole.*member = Member(part); });
    }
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

  // Copies a member that was read already, and has no keys, into one that is read next.
  template <class Member>
  Section& default_to(Member T::*member, Member T::*source) {
    value_.drive(Animated<Member>(value_.initial().*source),
                 [member](T& whole, const Member& part) { whole.*member = part; });
    return *this;
  }

  Animated<T> finish() {
    refuse_others();
    return std::move(value_);
  }

 private:
  Animated<T> value_;
};

// False; true, for the defaults; or a section, whose fields add_fields(section) names.
template <class T, class AddFields>
Animated<std::optional<T>> read_switchable(const Node& node, AddFields add_fields) {
  if (node.is_boolean()) return node.boolean() ? std::optional(T()) : std::nullopt;
  if (!node.is_object()) node.fail_expecting("true, false or an object in { }");
  Section<T> section(node);
  add_fields(section);
  Animated<std::optional<T>> value;
  value.drive(section.finish(), [](std::optional<T>& whole, const T& part) { whole = part; });
  return value;
}

}  // namespace rc
