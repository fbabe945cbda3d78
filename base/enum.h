// Enumerations that know their own names, so that parsers, messages and the schema need no table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#define RC_ENUM(Name, ...)                        \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view enumerator_list(Name) { return #__VA_ARGS__; }

namespace rc {

std::vector<std::string_view> split_enumerators(std::string_view list);

// In declaration order: a name's index is its enumerator's value.
template <class Enum>
const std::vector<std::string_view>& names_of() {
  static const std::vector<std::string_view> names = split_enumerators(enumerator_list(Enum{}));
  return names;
}

template <class Enum>
std::string_view name_of(Enum value) {
  return names_of<Enum>()[static_cast<std::size_t>(value)];
}

}  // namespace rc
