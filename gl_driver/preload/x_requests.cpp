// Events follow a program's requests to the X server, and a toolkit's own thread may queue them
// while the program is looking. So the pacer goes on only once that is over. xcb writes under a
// lock that such a thread needs, and the wait therefore comes at the next unlocking.
#include <pthread.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timeline.h"

namespace rc::preload {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local bool has_written = false;

}  // namespace

REPLACE(ssize_t, writev, int descriptor, const iovec* parts, int count) {
  has_written = setting(Setting::server_process) != 0;
  return REAL(writev)(descriptor, parts, count);
}

REPLACE(ssize_t, sendmsg, int descriptor, const msghdr* message, int flags) {
  has_written = setting(Setting::server_process) != 0;
  return REAL(sendmsg)(descriptor, message, flags);
}

REPLACE(int, pthread_mutex_unlock, pthread_mutex_t* mutex) {
  const int error = REAL(pthread_mutex_unlock)(mutex);
  if (has_written) {
    has_written = false;
    let_others_work();
  }
  return error;
}

}  // namespace rc::preload
