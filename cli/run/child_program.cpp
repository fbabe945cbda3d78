#include "cli/run/child_program.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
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
using SteadyClock = std::chrono::steady_clock;

// SDL programs ignore SIGTERM unless they handle its quit event.
constexpr auto time_to_end = 1s;

constexpr int guard_has_died = SIGPWR;

// As poll() takes them.
int milliseconds_to(Deadline deadline) {
  if (!deadline) return -1;
  const auto rest = std::chrono::ceil<std::chrono::milliseconds>(*deadline - SteadyClock::now());
  return static_cast<int>(std::clamp<std::int64_t>(rest.count(), 0, INT_MAX));
}

// Not if it is ignored, as under nohup.
bool asks_to_stop(int number) {
  struct sigaction action {};
  sigaction(number, nullptr, &action);
  return number != SIGUSR1 && number != SIGUSR2 && action.sa_handler != SIG_IGN;
}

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
  for (const int number :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, guard_has_died}) {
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

ChildProgram::ChildProgram() : signals_(watch_signals(inherited_mask_)) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void ChildProgram::go_on_under_guard() {
  ChildProgram copy;
  const auto on_child_signal = std::signal(SIGCHLD, SIG_DFL);  // if ignored, no status is kept
  const pid_t guard = getpid();
  copy.id_ = fork();
  if (copy.id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot fork");
  if (copy.id_ > 0) {
    copy.wait_for(-1);
    copy.end_likewise();
  }
  prctl(PR_SET_PDEATHSIG, guard_has_died);
  if (getppid() != guard) std::_Exit(EXIT_FAILURE);  // too late for that signal
  std::signal(SIGCHLD, on_child_signal);
  sigprocmask(SIG_SETMASK, &copy.inherited_mask_, nullptr);
}

ChildProgram::ChildProgram(const std::vector<std::string>& words, Patience patience)
    : ChildProgram() {
  patience_ = patience;
  try {
    id_ = start_process({.words = words, .blocked_signals = inherited_mask_});
  } catch (const std::system_error& error) {
    throw InputError(cannot_run_message(words[0], error.code()));
  }
  ignore_signals_of_writing();
}

// Some processes may not be ours to kill.
void ChildProgram::end_descendants() {
  if (!reap()) return;
  if (!was_asked_to_end_) ask_to_end(0);
  const auto start = SteadyClock::now();
  while (SteadyClock::now() < start + 2 * time_to_end && reap()) {
    if (SteadyClock::now() >= start + time_to_end) {
      for (const pid_t id : our_descendants()) kill(id, SIGKILL);
    }
    std::this_thread::sleep_for(2ms);
  }
}

ChildProgram::Wait ChildProgram::wait_for(int descriptor, Deadline deadline) {
  for (;;) {
    if (stop_ && SteadyClock::now() >= *stop_) {
      end_descendants();
      die_of(stop_signal_);
    }
    std::array<pollfd, 2> sources{{{signals_.number(), POLLIN}, {descriptor, POLLIN}}};
    poll(sources.data(), sources.size(), status_ ? 0 : milliseconds_to(stop_ ? stop_ : deadline));
    if (sources[0].revents != 0) {
      handle_signal();
    } else if (!status_ && !stop_ && milliseconds_to(deadline) == 0) {
      return Wait::timed_out;  // even if the driver keeps talking
    } else if (sources[1].revents != 0) {
      return Wait::readable;
    } else if (status_) {
      return Wait::ended;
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
  } else if (number == guard_has_died) {
    stop_signal_ = number;
    stop_ = SteadyClock::now();
  } else if (!status_) {
    if (!is_typed) kill(id_, number);
    if (patience_ == Patience::one_second && !stop_ && asks_to_stop(number)) {
      stop_signal_ = number;
      stop_ = SteadyClock::now() + time_to_end;
    }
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

void ChildProgram::end_likewise() {
  end_descendants();
  const int status = status_.value_or(0);
  if (!WIFSIGNALED(status)) std::exit(WEXITSTATUS(status));
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);  // ours would replace the program's
  die_of(WTERMSIG(status));
}

}  // namespace rc::cli
