#include "base/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace rc {
namespace {

[[noreturn]] void throw_system_error(int error) {
  throw std::system_error(error, std::generic_category());
}

// posix_spawn() cannot tie a child's life to ours, and fork() would copy the page tables of every
// model and frame. The child borrows our memory until its exec, so it makes only system calls.
[[gnu::noinline]] pid_t fork_and_exec(const Invocation& invocation, char* const* argv,
                                      int error_pipe) {
  const auto on_child_signal = std::signal(SIGCHLD, SIG_DFL);  // if ignored, no status is kept
  const pid_t parent = getpid();
  const pid_t child = vfork();
  if (child != 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(EXIT_FAILURE);  // too late for that signal
  std::signal(SIGCHLD, on_child_signal);
  sigprocmask(SIG_SETMASK, &invocation.blocked_signals, nullptr);
  for (int i = 0; i < std::ssize(invocation.files); ++i) dup2(invocation.files[i]->number(), i);
  execvp(invocation.program != nullptr ? invocation.program : argv[0], argv);
  _exit(write(error_pipe, &errno, sizeof errno) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

// As in a shell, ours start at 10. So none takes the place of a closed standard stream, or is
// overwritten while a child's are set up.
FileDescriptor::FileDescriptor(int opened) {
  if (opened < 0) throw_system_error(errno);
  number_ = fcntl(opened, F_DUPFD_CLOEXEC, 10);
  const int error = errno;
  ::close(opened);
  if (number_ < 0) throw_system_error(error);
}

void FileDescriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(errno);
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

FileDescriptor open_memory_file(const char* name) {
  return FileDescriptor(memfd_create(name, MFD_CLOEXEC));
}

pid_t start_process(Invocation invocation) {
  std::vector<char*> argv(invocation.words.size() + 1);
  for (std::size_t i = 0; i < invocation.words.size(); ++i) argv[i] = invocation.words[i].data();
  Pipe errors = open_pipe();
  const pid_t child = fork_and_exec(invocation, argv.data(), errors.writing.number());
  if (child < 0) throw_system_error(errno);
  errors.writing.close();
  if (int error = 0; read(errors.reading.number(), &error, sizeof error) > 0) {
    wait_for_process(child);
    throw_system_error(error);
  }
  return child;
}

int wait_for_process(pid_t child) {
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace rc
