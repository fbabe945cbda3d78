#include "gl_driver/api/entry.h"

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

#include "gl_driver/api/messages.h"
#include "gl_driver/capture/capture.h"

namespace rc::gl {
namespace {

struct ErrorWords {
  const char* name;
  const char* plain_reason;
};

ErrorWords words_for(GLenum code) {
  switch (code) {
    case GL_INVALID_ENUM:
      return {"GL_INVALID_ENUM", "an argument is not one of the tokens that it takes"};
    case GL_INVALID_VALUE: return {"GL_INVALID_VALUE", "a number is out of range"};
    case GL_STACK_OVERFLOW: return {"GL_STACK_OVERFLOW", "the stack is full"};
    case GL_STACK_UNDERFLOW: return {"GL_STACK_UNDERFLOW", "there is nothing to pop"};
    case GL_OUT_OF_MEMORY: return {"GL_OUT_OF_MEMORY", "there is not enough memory"};
    case GL_INVALID_FRAMEBUFFER_OPERATION:
      return {"GL_INVALID_FRAMEBUFFER_OPERATION", "the framebuffer is incomplete"};
    default: return {"GL_INVALID_OPERATION", "it is not allowed in the present state"};
  }
}

void set_error(Context& c, const char* command, const GlError& error) noexcept try {
  if (c.error == GL_NO_ERROR) c.error = error.code;
  if (!c.debug.is_enabled && !run_wants_errors()) return;
  const ErrorWords words = words_for(error.code);
  if (command == nullptr && c.lists.depth > 0) command = "glCallList";
  const std::string place = command != nullptr ? std::string(command) + ": " : "";
  const char* reason = error.reason != nullptr ? error.reason : words.plain_reason;
  if (run_wants_errors()) announce_error(place + words.name + ": " + reason);
  c.debug.send({GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, error.code, GL_DEBUG_SEVERITY_HIGH,
                place + reason});
} catch (const std::bad_alloc&) {
  // The error itself stands.
}

}  // namespace

void fail(GLenum code, const char* reason) { throw GlError{code, reason}; }

void record_exception(Context& c, const char* command) noexcept {
  try {
    throw;
  } catch (const GlError& error) {
    set_error(c, command, error);
  } catch (const std::bad_alloc&) {
    set_error(c, command, {GL_OUT_OF_MEMORY});
  } catch (const std::length_error&) {
    set_error(c, command, {GL_OUT_OF_MEMORY});
  } catch (const std::exception& error) {
    say_once(error.what());
    set_error(c, command, {GL_INVALID_OPERATION, error.what()});
  }
}

void report_removed(const char* command) noexcept {
  if (current_context == nullptr) return;
  set_error(*current_context, command,
            {GL_INVALID_OPERATION, "only a compatibility context has this command"});
}

void report_unimplemented(const char* what) noexcept {
  say_once(what, " is not implemented: this driver has OpenGL 3.3 and ES 3.0");
  if (current_context == nullptr) return;
  set_error(*current_context, what, {GL_INVALID_OPERATION, "it is not implemented"});
}

GL_UNLISTED(glGetError, [](Context& c) { return std::exchange(c.error, GL_NO_ERROR); })

}  // namespace rc::gl
