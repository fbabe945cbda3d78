#include "cli/run/child_program.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <system_error>
#include <thread>

#include "base/errors.h"
#include "cli/signals.h"

namespace rc::cli {
namespace {

using namespace std::chrono_literals;

// SDL programs ignore SIGTERM unless they handle its quit event.
constexpr auto time_to_end = 1s;

std::string cannot_run_message(const std::string& program, std::error_code error) {
  std::error_code ignored;
  const bool is_only_here = error == std::errc::no_such_file_or_directory &&
                            program.find('/') == std::string::npos &&
                            std::filesystem::is_regular_file(program, ignored);
  return fmt::format("{}: cannot run: {}", program,
                     is_only_here ? "it is not on the PATH; write ./" + program : error.message());
}

// Blocks the signals that we pass on, and SIGCHLD, and returns where to read them instead.
FileDescriptor watch_signals(sigset_t& inherited_mask) {
  sigset_t watched;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2}) {
    sigaddset(&watched, number);
  }
  sigprocmask(SIG_BLOCK, &watched, &inherited_mask);
  return FileDescriptor(signalfd(-1, &watched, SFD_CLOEXEC));
}

// Parents come before their children. Orphans are ours too, as we are a subreaper.
std::vector<pid_t> our_descendants() {
  std::multimap<pid_t, pid_t> children;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const pid_t id = std::atoi(entry.path().filename().c_str());
    std::string line;  // "id (name) state parent ..."
    if (id <= 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    children.emplace(std::atoi(&line[line.rfind(')') + std::strlen(") S ")]), id);
  }
  std::vector<pid_t> found{getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    while (const auto child = children.extract(found[i])) found.push_back(child.mapped());
  }
  found.erase(found.begin());
  return found;
}

}  // namespace

ChildProgram::ChildProgram(const std::vector<std::string>& words)
    : signals_(watch_signals(inherited_mask_)) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  try {
    id_ = start_process({.words = words, .blocked_signals = inherited_mask_});
  } catch (const std::system_error& error) {
    throw InputError(cannot_run_message(words[0], error.code()));
  }
  ignore_signals_of_writing();
}

ChildProgram::~ChildProgram() {
  if (status_) return;
  if (!was_asked_to_end_) ask_to_end(0);
  // No clock is read, since faketime may have stopped it. Some processes may not be ours to kill.
  constexpr auto pause = 5ms;
  for (auto waited = 0ms; waited < 2 * time_to_end && reap(); waited += pause) {
    if (waited >= time_to_end) {
      for (const pid_t id : our_descendants()) kill(id, SIGKILL);
    }
    std::this_thread::sleep_for(pause);
  }
}

bool ChildProgram::wait_for(int descriptor) {
  for (;;) {
    std::array<pollfd, 2> sources{{{signals_.number(), POLLIN}, {descriptor, POLLIN}}};
    const int ready = poll(sources.data(), sources.size(), status_ ? 0 : -1);
    if (ready == 0) return false;
    if (sources[0].revents != 0) {
      handle_signal();
    } else if (sources[1].revents != 0) {
      return true;
    }
  }
}

void ChildProgram::handle_signal() {
  signalfd_siginfo info{};
  if (read(signals_.number(), &info, sizeof info) <= 0) return;
  const int number = static_cast<int>(info.ssi_signo);
  // The terminal sends Ctrl-C to the program too.
  const bool is_typed = info.ssi_code == SI_KERNEL && number != SIGHUP;
  if (number == SIGCHLD) {
    reap();
  } else if (!is_typed && !status_) {
    kill(id_, number);
  }
}

bool ChildProgram::reap() {
  for (;;) {
    int status = 0;
    const pid_t id = waitpid(-1, &status, WNOHANG);
    if (id <= 0) return id == 0;
    if (id == id_) status_ = status;
  }
}

void ChildProgram::ask_to_end(pid_t spared) {
  was_asked_to_end_ = true;
  for (const pid_t id : our_descendants()) {
    if (id != spared) kill(id, SIGTERM);
  }
}

std::string ChildProgram::how_it_ended() const {
  const int status = status_.value_or(0);
  return WIFSIGNALED(status)
             ? fmt::format("died of signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))
             : fmt::format("exited with code {}", WEXITSTATUS(status));
}

void ChildProgram::end_likewise() const {
  const int status = status_.value_or(0);
  if (!WIFSIGNALED(status)) std::exit(WEXITSTATUS(status));
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);  // ours would replace the program's
  die_of(WTERMSIG(status));
}

}  // namespace rc::cli
