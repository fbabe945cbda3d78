// Sync objects (sections 5.3 and 6.1.7). A GLsync is a name.
#include <cstdint>
#include <limits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/drawing/queries.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

GLuint name_of_sync(GLsync sync) {
  const auto bits = reinterpret_cast<std::uintptr_t>(sync);
  return bits <= std::numeric_limits<GLuint>::max() ? static_cast<GLuint>(bits) : 0;
}

bool is_sync(Context& c, GLsync sync) { return c.shared->syncs.is_used(name_of_sync(sync)); }

void require_sync(Context& c, GLsync sync) {
  require(is_sync(c, sync), GL_INVALID_VALUE, "there is no such sync object");
}

GLsync fence_sync(Context& c, GLenum condition, GLbitfield flags) {
  one_of(condition, {GL_SYNC_GPU_COMMANDS_COMPLETE});
  require(flags == 0, GL_INVALID_VALUE, "the flags must be 0");
  flush(c);
  return reinterpret_cast<GLsync>(std::uintptr_t{c.shared->syncs.reserve(1)});
}

void delete_sync(Context& c, GLsync sync) {
  if (sync == nullptr) return;
  require_sync(c, sync);
  c.shared->syncs.erase(name_of_sync(sync));
}

GLenum client_wait_sync(Context& c, GLsync sync, GLbitfield flags, GLuint64 /*timeout*/) {
  require_sync(c, sync);
  require((flags & ~GL_SYNC_FLUSH_COMMANDS_BIT) == 0, GL_INVALID_VALUE, "there is no such flag");
  return GL_ALREADY_SIGNALED;
}

void wait_sync(Context& c, GLsync sync, GLbitfield flags, GLuint64 timeout) {
  require_sync(c, sync);
  require(flags == 0 && timeout == GL_TIMEOUT_IGNORED, GL_INVALID_VALUE,
          "the flags must be 0, and the timeout GL_TIMEOUT_IGNORED");
}

GLint sync_parameter(GLenum name) {
  switch (name) {
    case GL_OBJECT_TYPE: return GL_SYNC_FENCE;
    case GL_SYNC_STATUS: return GL_SIGNALED;
    case GL_SYNC_CONDITION: return GL_SYNC_GPU_COMMANDS_COMPLETE;
    case GL_SYNC_FLAGS: return 0;
    default: fail(GL_INVALID_ENUM);
  }
}

void get_sync(Context& c, GLsync sync, GLenum name, GLsizei room, GLsizei* length, GLint* out) {
  require_sync(c, sync);
  const GLint value = sync_parameter(name);
  require(room >= 0, GL_INVALID_VALUE, "the size is negative");
  if (room > 0 && out != nullptr) *out = value;
  if (length != nullptr) *length = room > 0 ? 1 : 0;
}

}  // namespace

StateTables sync_tables() {
  static constexpr std::array variables{GL_VARIABLE(GL_MAX_SERVER_WAIT_TIMEOUT, 1)};
  static constexpr std::array extensions{Extensions{apis::desktop, "GL_ARB_sync"}};
  return {.variables = variables, .extensions = extensions};
}

GL_UNLISTED(glFenceSync, fence_sync)
GL_UNLISTED(glIsSync, is_sync)
GL_UNLISTED(glDeleteSync, delete_sync)
GL_UNLISTED_OR(glClientWaitSync, GL_WAIT_FAILED, client_wait_sync)
GL_UNLISTED(glWaitSync, wait_sync)
GL_UNLISTED(glGetSynciv, get_sync)

}  // namespace rc::gl
