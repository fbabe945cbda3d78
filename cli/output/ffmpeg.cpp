#include "cli/output/ffmpeg.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <limits>
#include <system_error>

#include "base/errors.h"
#include "base/files.h"
#include "cli/process.h"

namespace rc::cli {
namespace {

std::string content_of(int descriptor) {
  return read_file(fmt::format("/proc/self/fd/{}", descriptor),
                   std::numeric_limits<std::int64_t>::max());
}

// Returns an error number. `streams` become the child's standard input, output and error.
int spawn(pid_t& child, std::vector<std::string> words, std::array<int, 3> streams) {
  const std::vector<char*> argv = argument_vector(words);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  // Our threads block the stopping signals, and a child would inherit that.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

void Ffmpeg::Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments) {
  std::array<int, 2> ends{-1, -1};
  const bool has_pipe = pipe2(ends.data(), O_CLOEXEC) == 0;
  Descriptor far_end;
  far_end.reset(ends[0]);
  input_.reset(ends[1]);
  output_.reset(memfd_create("video", MFD_CLOEXEC));
  messages_.reset(memfd_create("messages", MFD_CLOEXEC));

  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignores it, the exit status would be lost
  std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.emplace_back("/proc/self/fd/1");  // as a file, not "-": it seeks back to write the index
  const int error = !has_pipe || output_.get() < 0 || messages_.get() < 0
                        ? errno
                        : spawn(child_, words, {far_end.get(), output_.get(), messages_.get()});
  if (error == ENOENT) {
    throw OutputError(
        "video needs ffmpeg on the PATH; install it (apt install ffmpeg), or write frames, as in "
        "-o 'frames/####.png'");
  }
  if (error != 0) throw OutputError("cannot run ffmpeg: " + std::generic_category().message(error));
}

Ffmpeg::~Ffmpeg() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  wait_for_exit();
}

void Ffmpeg::feed(std::string_view bytes) {
  if (write_all(input_.get(), bytes)) fail(wait_for_exit());
}

std::string Ffmpeg::finish() {
  const int status = wait_for_exit();
  std::string output = status == 0 ? content_of(output_.get()) : "";
  if (output.empty()) fail(status);
  return output;
}

int Ffmpeg::wait_for_exit() {
  input_.reset();
  int status = -1;
  while (waitpid(child_, &status, 0) < 0 && errno == EINTR) continue;
  child_ = 0;
  return status;
}

void Ffmpeg::fail(int status) const {
  constexpr std::size_t longest = 1000;
  std::string said = content_of(messages_.get()).substr(0, longest);
  while (said.ends_with('\n')) said.pop_back();
  throw OutputError(fmt::format("ffmpeg failed ({} {}){}{}",
                                WIFSIGNALED(status) ? "signal" : "exit code",
                                WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                                said.empty() ? "" : ": ", said));
}

}  // namespace rc::cli
