// Changes to a shader after which it often still compiles, and so reaches the linker.
#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <string_view>

namespace rc::test {

inline std::string mutated(std::string text, std::minstd_rand& random) {
  using Piece = std::pair<std::size_t, std::size_t>;  // where it starts, and its size
  if (text.empty()) return text;
  const auto piece_between = [&](const char* before, const char* after) {
    const std::size_t first = text.find_last_of(before, random() % text.size()) + 1;
    return Piece(first, std::min(text.find_first_of(after, first), text.size()) - first);
  };
  const auto word = [&] { return piece_between(" \n([.", " \n()[].,;"); };
  const auto statement = [&] { return piece_between(";{}", ";{}"); };
  static constexpr std::string_view fillers[] = {
      "0",     "-1", "65536", "1e39",  "3u",   "true",    "float",   "ivec3",    "mat2x4",
      "const", "in", "out",   "inout", "flat", "uniform", "[]",      "[33]",     ".length()",
      ".yx",   "++", "*=",    "==",    ",",    "break;",  "return;", "discard;", "while (true)"};
  const std::string filler(fillers[random() % std::size(fillers)]);
  const auto [at, size] = random() % 3 == 0 ? statement() : word();
  const auto [from, count] = random() % 3 == 0 ? statement() : word();
  switch (random() % 5) {
    case 0: return text.replace(at, size, filler);
    case 1: return text.insert(at + (random() % 2) * size, ' ' + filler + ' ');
    case 2: return text.insert(statement().first, text.substr(from, count) + ';');
    default: return text.replace(at, size, text.substr(from, count));
  }
}

}  // namespace rc::test
