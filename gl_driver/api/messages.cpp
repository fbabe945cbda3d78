#include "gl_driver/api/messages.h"

#include <cstdio>
#include <mutex>
#include <new>
#include <set>
#include <string>

namespace rc::gl {

void say(const char* message) noexcept { std::fprintf(stderr, "render-cube: %s\n", message); }

void say_once(const char* subject, const char* predicate) noexcept try {
  static std::mutex mutex;
  static auto& said = *new std::set<std::string>;  // hosts call GL from their exit handlers
  const std::scoped_lock lock(mutex);
  if (said.insert(subject).second) say((std::string(subject) + predicate).c_str());
} catch (const std::bad_alloc&) {
  // The call's own error still stands.
}

}  // namespace rc::gl
