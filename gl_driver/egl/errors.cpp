#include "gl_driver/egl/errors.h"

#include <exception>
#include <new>

#include "gl_driver/api/messages.h"

namespace rc::gl::egl {

EGLint& last_error() {
  static constinit thread_local EGLint code = EGL_SUCCESS;
  return code;
}

EGLint code_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return error.code;
  } catch (const std::bad_alloc&) {
    return EGL_BAD_ALLOC;
  } catch (const std::exception& error) {
    say(error.what());
    return EGL_BAD_ALLOC;
  } catch (...) {  // a GL error, in the work that a swap finishes
    return EGL_BAD_SURFACE;
  }
}

}  // namespace rc::gl::egl
