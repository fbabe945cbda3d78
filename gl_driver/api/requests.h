// What a program asks the doors for: a config, and a context. `run` hears of each refusal.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "gl_driver/api/versions.h"

namespace rc::gl {

using Attributes = std::map<int, int>;

inline constexpr int dont_care = -1;

// Pairs of a name and a value, up to the name `end`. The list may be null.
template <class Number>
Attributes attributes_in(const Number* list, int end = 0) {
  Attributes attributes;
  for (; list != nullptr && list[0] != end; list += 2) attributes[list[0]] = list[1];
  return attributes;
}

enum class Match { at_least, exact, mask, ignored };

struct ConfigAttribute {
  int name;
  const char* label;
  Match match;
  int value;
  const char* lack = "this driver has none";  // why a request for another value may fail
};

#define CONFIG_ROW(name, match, ...) \
  ConfigAttribute { name, #name, Match::match, __VA_ARGS__ }

using ConfigTable = std::vector<ConfigAttribute>;

// Null for a name that the table lacks.
const ConfigAttribute* find_attribute(const ConfigTable& table, int name);

// The indices of those that meet it all. An attribute that they lack counts as 0.
std::vector<std::size_t> matching_tables(std::span<const ConfigTable> tables,
                                         const Attributes& wanted);

struct ContextRequest {
  Profile profile = Profile::compatibility;
  int major = 1;
  int minor = 0;
  bool is_forward_compatible = false;
  bool is_debug = false;

  // An earlier version ignores the profile that is asked for.
  bool has_profiles() const { return major > 3 || (major == 3 && minor >= 2); }
};

std::optional<Api> granted(const ContextRequest& request);

}  // namespace rc::gl
