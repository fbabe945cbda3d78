// The rows that a command's table of options is made of.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/syntax.h"
#include "cli/arguments/values.h"

namespace rc::cli {

inline Option flag(std::string_view names, bool& target, std::string_view help) {
  return {names, "", help, [&target](const std::string& /*none*/) { target = true; }};
}

template <class Target, class Parse>
Option valued(std::string_view names, std::string_view placeholder, Target& target, Parse parse,
              std::string_view help) {
  return {names, placeholder, help,
          [&target, parse](const std::string& text) { target = parse(text); }};
}

inline Option repeated(std::string_view names, std::string_view placeholder,
                       std::vector<std::string>& target, std::string_view help) {
  return {names, placeholder, help, [&target](const std::string& text) { target.push_back(text); },
          true};
}

// The parser itself answers these.
inline Option help_flag() { return {"-h,--help", "", "Print the command's options and examples"}; }
inline Option version_flag() { return {"--version", "", "Print the version"}; }

template <class T>
std::vector<T> joined(std::initializer_list<std::vector<T>> lists) {
  std::vector<T> all;
  for (const std::vector<T>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

inline Option required(Option option) {
  option.required = true;
  return option;
}

template <class Names = std::initializer_list<const char*>>
Option one_of(const Names& choices, Option option) {
  for (const auto& choice : choices) option.choices.emplace_back(choice);
  return option;
}

inline auto integer_in(int least, int most) {
  return [=](std::string_view text) { return parse_integer(text, least, most); };
}

inline std::string verbatim(std::string_view text) { return std::string(text); }

}  // namespace rc::cli
