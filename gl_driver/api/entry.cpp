#include "gl_driver/api/entry.h"

#include <exception>
#include <new>
#include <stdexcept>

#include "gl_driver/api/messages.h"

namespace rc::gl {
namespace {

void set_error(Context& c, GLenum code) {
  if (c.error == GL_NO_ERROR) c.error = code;
}

}  // namespace

void fail(GLenum code, const char* reason) { throw GlError{code, reason}; }

void record_exception(Context& c, const char* /*command*/) noexcept {
  try {
    throw;
  } catch (const GlError& error) {
    set_error(c, error.code);
  } catch (const std::bad_alloc&) {
    set_error(c, GL_OUT_OF_MEMORY);
  } catch (const std::length_error&) {
    set_error(c, GL_OUT_OF_MEMORY);
  } catch (const std::exception& error) {
    say_once(error.what());
    set_error(c, GL_INVALID_OPERATION);
  }
}

void report_removed(const char* /*command*/) noexcept {
  if (current_context != nullptr) set_error(*current_context, GL_INVALID_OPERATION);
}

void report_unimplemented(const char* what) noexcept {
  say_once(what, " is not implemented: this driver has OpenGL 3.3 and ES 3.0");
  if (current_context != nullptr) set_error(*current_context, GL_INVALID_OPERATION);
}

GL_UNLISTED(glGetError, [](Context& c) { return std::exchange(c.error, GL_NO_ERROR); })

}  // namespace rc::gl
