// Entry points. A command is a function whose first parameter is the Context, and one line beside
// it, in namespace rc::gl, gives it its C name, with the registry's signature and aliases:
//
//   GL_LISTED(glDepthFunc, depth_func)       compiled into display lists
//   GL_UNLISTED(glGenBuffers, gen_buffers)   always executed at once (section 5.4)
//
// Those that the core profile removed are errors outside a compatibility context.
//
// Both are errors between Begin and End. A list keeps arguments by value, so a command that takes a
// pointer, or has many variants, is a GL_ENTRY: that only finds the context and catches errors. Its
// function copies what is pointed to, and passes it on to listed().
#pragma once

#include <type_traits>
#include <utility>

#include "gl_driver/api/commands.h"
#include "gl_driver/api/float_mode.h"
#include "gl_driver/capture/journal.h"
#include "gl_driver/context.h"
#include "gl_registry/signatures.h"

#define GL_ENTRY(name, ...) GL_SIGNATURE_##name(__VA_ARGS__)
#define GL_LISTED(name, ...) GL_SIGNATURE_##name(::rc::gl::Listed<__VA_ARGS__>{})
#define GL_UNLISTED(name, ...) GL_SIGNATURE_##name(::rc::gl::Unlisted{__VA_ARGS__})

// For a command whose result after an error is not 0.
#define GL_UNLISTED_OR(name, failure, ...) \
  GL_SIGNATURE_##name(::rc::gl::unlisted_or<failure>(__VA_ARGS__))

// Families: a command and its form that ends in v, for one type or several.
#define GL_ENTRIES(name, ...) GL_ENTRY(name, __VA_ARGS__) GL_ENTRY(name##v, __VA_ARGS__)
#define GL_ENTRIES_SIFD(stem, ...) \
  GL_ENTRIES(stem##s, __VA_ARGS__) \
  GL_ENTRIES(stem##i, __VA_ARGS__) \
  GL_ENTRIES(stem##f, __VA_ARGS__) \
  GL_ENTRIES(stem##d, __VA_ARGS__)
#define GL_ENTRIES_OF_ALL_TYPES(stem, ...) \
  GL_ENTRIES_SIFD(stem, __VA_ARGS__)       \
  GL_ENTRIES(stem##b, __VA_ARGS__)         \
  GL_ENTRIES(stem##ub, __VA_ARGS__)        \
  GL_ENTRIES(stem##us, __VA_ARGS__)        \
  GL_ENTRIES(stem##ui, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GL_DEFINE(Result, name, context, parameters, arguments, ...)     \
  extern "C" [[gnu::visibility("default")]] Result name parameters {     \
    return ::rc::gl::entry<Result, ::rc::gl::is_drawing_command(#name)>( \
        __VA_ARGS__, #name, ::rc::gl::context) arguments;                \
  }
#define GL_ALIAS(name, other) \
  extern "C" [[gnu::visibility("default"), gnu::alias(#name)]] decltype(name) other;
// NOLINTEND(bugprone-macro-parentheses)

namespace rc::gl {

// For a catch block: makes the exception the context's error.
void record_exception(Context& c, const char* command = nullptr) noexcept;

// For a command that the current context, if there is one, does not have.
void report_removed(const char* command) noexcept;

inline void require_outside_begin_end(const Context& c) {
  require(!c.is_between_begin_and_end, GL_INVALID_OPERATION, "it came between glBegin and glEnd");
}

template <auto function, bool is_legal_anywhere>
struct Execution {
  template <class... Arguments>
  static void now(Context& c, const Arguments&... arguments) {
    if (!is_legal_anywhere) require_outside_begin_end(c);
    function(c, arguments...);
  }

  template <class... Arguments>
  static void now_or_later(Context& c, const Arguments&... arguments) {
    static_assert((!std::is_pointer_v<Arguments> && ...), "copy what is pointed to");
    if (c.lists.is_compiling()) [[unlikely]] {
      record(c, [arguments...](Context& later) { now(later, arguments...); });
      if (!c.lists.also_executes) return;
    }
    now(c, arguments...);
  }
};

// Calls function(c, arguments...) now, or whenever the open display list is called, or both.
template <auto function, class... Arguments>
void listed(Context& c, const Arguments&... arguments) {
  Execution<function, false>::now_or_later(c, arguments...);
}

// The same, for the few commands that may come between Begin and End.
template <auto function, class... Arguments>
void listed_anywhere(Context& c, const Arguments&... arguments) {
  Execution<function, true>::now_or_later(c, arguments...);
}

// An error that is found while a command's arguments are copied. A list has it when it is called.
inline void listed_error(Context& c, GLenum code) {
  if (c.lists.is_compiling()) record(c, [code](Context&) { fail(code); });
  if (!c.lists.is_compiling() || c.lists.also_executes) fail(code);
}

template <auto function>
struct Listed {
  template <class... Arguments>
  void operator()(Context& c, Arguments... arguments) const {
    listed<function>(c, arguments...);
  }
};

template <class Function>
struct Unlisted {
  Function function;

  template <class... Arguments>
  auto operator()(Context& c, Arguments... arguments) const {
    require_outside_begin_end(c);
    return function(c, arguments...);
  }
};
template <class Function>
Unlisted(Function) -> Unlisted<Function>;

template <auto value, class Function>
struct UnlistedOr : Unlisted<Function> {
  static constexpr auto failure = value;
};

template <auto value, class Function>
UnlistedOr<value, Function> unlisted_or(Function function) {
  return {{function}};
}

// Without a context, and after an error, a command returns 0 or its function's `failure`.
template <class Result, bool draws = false, class Function>
[[gnu::always_inline]] inline auto entry(Function function, const char* command = nullptr,
                                         Context* c = current_context) {
  return [=](auto... arguments) __attribute__((always_inline))->Result {
    if (c != nullptr) {
      const StandardFloatMode mode;
      try {
        if (draws && has_journal.load(std::memory_order_relaxed)) journal_call(*c, command);
        return function(*c, arguments...);
      } catch (...) {
        record_exception(*c, command);
      }
    } else {
      report_removed(command);
    }
    if constexpr (requires { Function::failure; }) {
      return Function::failure;
    } else {
      return Result();
    }
  };
}

}  // namespace rc::gl
