// A source's text, places in it, and the errors that point at them.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "glsl/glsl.h"

namespace rc::glsl {

class File {
 public:
  // Drops a BOM, ends every line with a line feed alone, and joins continued lines.
  File(const Source& source, bool is_users);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  bool is_users() const { return is_users_; }  // and not a prologue, an epilogue or the defines

  // For #line. Calls come in the order of their offsets.
  void renumber(std::uint32_t offset, int line, int number);

  shader::SourceLine line_at(std::uint32_t offset) const;
  int number_at(std::uint32_t offset) const;  // __FILE__

  // The line, and under it a caret.
  std::string point_at(std::uint32_t offset) const;

 private:
  struct Numbering {
    std::uint32_t from = 0;
    std::int64_t first_line = 1;  // as if it applied to the whole file
    int number = 0;
  };

  std::string name_;
  std::string text_;
  bool is_users_;
  std::vector<std::uint32_t> lines_{0};  // where each starts
  std::vector<std::uint32_t> tails_;     // the bytes that continue a character
  std::vector<Numbering> numberings_{{}};
};

struct Position {
  const File* file = nullptr;
  std::uint32_t offset = 0;

  shader::SourceLine line() const { return file ? file->line_at(offset) : shader::SourceLine{}; }
};

struct PlacedError : InputError {
  using InputError::InputError;
};

[[noreturn]] void fail_with(const Position& where, fmt::string_view format, fmt::format_args args);

// Throws an InputError. A position with no file adds nothing to the message.
template <class... Args>
[[noreturn]] void fail(const Position& where, fmt::format_string<const Args&...> format,
                       const Args&... args) {
  fail_with(where, format, fmt::make_format_args(args...));
}

// Gives a position to any error of the work that has none.
template <class Work>
auto placing_errors(const Position& where, const Work& work) {
  try {
    return work();
  } catch (const PlacedError&) {
    throw;
  } catch (const InputError& error) {
    fail(where, "{}", error.what());
  }
}

// The tail of a message about an unknown name: `; did you mean "x"?`, or nothing if none is close.
std::string hint_for(std::string_view unknown, std::span<const std::string_view> known);

inline void check_nesting(const Position& where, int depth, int limit = limits::shader_nesting) {
  if (depth > limit) fail(where, "this is nested deeper than the limit of {} levels", limit);
}

// Counts the levels of a recursion for as long as it lives.
class Nesting {
 public:
  Nesting(int& depth, const Position& where, int limit = limits::shader_nesting) : depth_(depth) {
    check_nesting(where, depth + 1, limit);
    ++depth;
  }
  ~Nesting() { --depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

 private:
  int& depth_;
};

}  // namespace rc::glsl
