// Results go to standard output, and progress and messages to standard error.
#pragma once

#include <cstdio>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace rc::cli {

inline constexpr std::string_view erase_line = "\r\x1b[K";

// Throws OutputError.
void print_output(std::string_view bytes);

// A message that cannot be written is dropped.
void print_message(std::string_view text);

// These may quote a file, so they pass on no control characters.
void print_note(std::string_view text);
void print_warning(std::string_view text);
void print_error(std::string_view text);

// Prints no warning twice, though a sweep loads its scene many times. Any thread may call it.
class DistinctWarnings {
 public:
  void print(std::span<const std::string> warnings);

 private:
  std::mutex mutex_;
  std::set<std::string> printed_;
};

// Whether it is a terminal that understands escape sequences.
bool is_interactive(std::FILE* stream);

}  // namespace rc::cli
