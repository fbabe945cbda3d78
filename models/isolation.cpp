#include "models/isolation.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/errors.h"

namespace rc::models {
namespace {

// With read() or write().
template <class Byte, class Move>
bool move_all(Move move, int pipe_end, Byte* data, std::size_t size) {
  while (size > 0) {
    const ssize_t count = move(pipe_end, data, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    data += count;
    size -= count;
  }
  return true;
}

[[noreturn]] void be_child(const std::function<std::string()>& job, int cpu_seconds, int pipe_end) {
  // It dies quietly, whatever handlers the parent has, and never outlives it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM}) {
    std::signal(signal, SIG_DFL);
  }
  close(STDERR_FILENO);
  const rlimit time{static_cast<rlim_t>(cpu_seconds), static_cast<rlim_t>(cpu_seconds)};
  setrlimit(RLIMIT_CPU, &time);
  try {
    const std::string result = job();
    const std::size_t size = result.size();
    move_all(write, pipe_end, reinterpret_cast<const char*>(&size), sizeof size);
    move_all(write, pipe_end, result.data(), size);
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

class Child {
 public:
  Child(const std::function<std::string()>& job, int cpu_seconds) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) id_ = fork();
    if (id_ == 0) be_child(job, cpu_seconds, ends[1]);
    const std::error_code error(errno, std::generic_category());
    close(ends[1]);
    pipe_end_ = ends[0];
    if (id_ > 0) return;
    close(pipe_end_);
    throw InputError("cannot start the process that reads models: " + error.message());
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    close(pipe_end_);
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  bool receive(char* data, std::size_t size) const { return move_all(read, pipe_end_, data, size); }

 private:
  pid_t id_ = -1;
  int pipe_end_ = -1;
};

}  // namespace

std::optional<std::string> run_isolated(const std::function<std::string()>& job, int cpu_seconds) {
  const Child child(job, cpu_seconds);
  std::size_t size = 0;
  if (!child.receive(reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string result(size, '\0');
  if (!child.receive(result.data(), size)) return std::nullopt;
  return result;
}

}  // namespace rc::models
