// The process's settings, and its id, with which programs seed their generators.
#include <pthread.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "gl_driver/preload/replace.h"

namespace rc::preload {
namespace {

constinit std::array<std::int64_t, 4> settings{};
constinit std::atomic<bool> has_settings = false;

// Above any that Linux gives.
constexpr pid_t fixed_id = 5'000'000;

// Where the executable lies, if that is to see the fixed id. Libraries tell the real one to the
// kernel and to servers, and shells and interpreters name files after it.
constinit void* executable_with_fixed_id = nullptr;

void* object_at(const void* address) {
  Dl_info info{};
  dladdr(address, &info);
  return info.dli_fbase;
}

[[gnu::constructor]] void prepare_process() {
  setting(Setting::seed);  // before the program can change its environment
  for (const char* function : {"glClear", "SDL_Init", "glfwInit"}) {
    if (dlsym(RTLD_DEFAULT, function) == nullptr) continue;
    executable_with_fixed_id = object_at(reinterpret_cast<void*>(getauxval(AT_PHDR)));
  }
  dlerror();
  pthread_atfork(nullptr, nullptr, [] { executable_with_fixed_id = nullptr; });
}

}  // namespace

std::int64_t setting(Setting which) {
  if (char* text = has_settings ? nullptr : std::getenv(preload_channel::variable)) {
    for (std::int64_t& number : settings) number = std::strtoll(text, &text, 10);
    has_settings = true;
  }
  return settings[static_cast<int>(which)];
}

pid_t real_process_id() { return REAL(getpid)(); }

REPLACE(pid_t, getpid) {
  const bool is_fixed = executable_with_fixed_id != nullptr &&
                        object_at(__builtin_return_address(0)) == executable_with_fixed_id;
  return is_fixed ? fixed_id : real_process_id();
}

REPLACE(int, kill, pid_t id, int signal_number) {
  return REAL(kill)(id == fixed_id ? real_process_id() : id, signal_number);
}

}  // namespace rc::preload
