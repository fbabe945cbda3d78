// Debug output (KHR_debug).
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "gl_driver/api/errors.h"

namespace rc::gl {

struct DebugMessage {
  GLenum source;
  GLenum type;
  GLuint id;
  GLenum severity;
  std::string text;
};

// One of glDebugMessageControl's. GL_DONT_CARE matches all.
struct DebugRule {
  GLenum source;
  GLenum type;
  GLenum severity;
  std::optional<GLuint> id;
  bool lets_through;

  // Whether it matches all that the other does.
  bool covers(const DebugRule& other) const;
};

struct DebugGroup {
  DebugMessage message;
  std::vector<DebugRule> rules;  // the last that matches decides
};

struct DebugState {
  // To the callback or the log, if output is on and the rules let it through.
  void send(DebugMessage message);

  bool is_enabled = false;
  bool is_synchronous = false;  // it always is, in fact
  GLDEBUGPROC callback = nullptr;
  const void* user_data = nullptr;
  std::deque<DebugMessage> log;
  std::vector<DebugGroup> groups{1};
};

}  // namespace rc::gl
