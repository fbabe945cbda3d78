// The lists of names and values with which EGL and GLX are asked for configs and contexts.
#pragma once

#include <map>

namespace rc::gl {

using Attributes = std::map<int, int>;

inline constexpr int dont_care = -1;

// Pairs, up to the name `end`. The list may be null.
inline Attributes attributes_in(const int* list, int end = 0) {
  Attributes attributes;
  for (; list != nullptr && list[0] != end; list += 2) attributes[list[0]] = list[1];
  return attributes;
}

enum class Match { at_least, exact, mask, ignored };

struct ConfigAttribute {
  int name;
  Match match;
  int value;

  bool satisfies(int wanted) const {
    if (wanted == dont_care || match == Match::ignored) return true;
    if (match == Match::mask) return (value & wanted) == wanted;
    return match == Match::exact ? value == wanted : value >= wanted;
  }
};

}  // namespace rc::gl
