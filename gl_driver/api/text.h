// Text on its way into and out of GL.
#pragma once

#include <algorithm>
#include <string_view>

#include "gl_driver/api/errors.h"

namespace rc::gl {

// A negative length stands for all up to the first NUL.
inline std::string_view text_at(const GLchar* text, GLsizei length = -1) {
  if (text == nullptr) return {};
  return length < 0 ? std::string_view(text) : std::string_view(text, length);
}

// As much as fits, and a NUL, which `length` does not count.
inline void store_text(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* out) {
  require(capacity >= 0, GL_INVALID_VALUE, "the buffer's size is negative");
  std::size_t copied = 0;
  if (out != nullptr && capacity > 0) {
    copied = text.copy(out, capacity - 1);
    out[copied] = '\0';
  }
  if (length != nullptr) *length = static_cast<GLsizei>(copied);
}

// The capacity that store_text() needs, or 0 for no text.
inline std::size_t stored_size(std::string_view text) { return text.empty() ? 0 : text.size() + 1; }

}  // namespace rc::gl
