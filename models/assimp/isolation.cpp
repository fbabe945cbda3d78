#include "models/assimp/isolation.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#include "base/errors.h"
#include "base/process.h"

namespace rc::models {
namespace {

// The two talk through a file in memory, which is the child's standard input. It holds this, and
// then the request or the reply.
struct Letterhead {
  enum class State { sent, received, answered, timed_out, out_of_memory };

  State state = State::sent;
  IsolatedJob::Limits limits{};
  std::size_t size = 0;
};

// With pread() or pwrite().
template <class Byte, class Move>
bool move_all(Move move, int file, Byte* data, std::size_t size, off_t offset) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = move(file, data + done, size - done, offset + static_cast<off_t>(done));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

bool post(int file, Letterhead head, std::string_view body = {}) {
  head.size = body.size();
  return move_all(pwrite, file, body.data(), body.size(), sizeof head) &&
         move_all(pwrite, file, reinterpret_cast<const char*>(&head), sizeof head, 0);
}

bool collect(int file, Letterhead& head, std::string& body) {
  if (!move_all(pread, file, reinterpret_cast<char*>(&head), sizeof head, 0)) return false;
  body.resize(head.size);
  return move_all(pread, file, body.data(), body.size(), sizeof head);
}

[[noreturn]] void end_with(Letterhead::State state, std::string_view reply = {}) {
  if (!post(STDIN_FILENO, {state}, reply)) post(STDIN_FILENO, {Letterhead::State::out_of_memory});
  _exit(0);
}

// The clock's deadline is for a child that hangs without using the CPU.
void set_limits(const IsolatedJob::Limits& limits) {
  prctl(PR_SET_DUMPABLE, 0);
  for (const int signal : {SIGXCPU, SIGALRM}) {
    std::signal(signal, [](int) { end_with(Letterhead::State::timed_out); });
  }
  alarm(30 * limits.cpu_seconds);
  const auto lower = [](auto resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
  };
  lower(RLIMIT_CPU, limits.cpu_seconds);
  // A sanitizer has reserved terabytes by now, so the limit is on what is added.
  rlim_t pages = 0;
  if (std::FILE* status = std::fopen("/proc/self/statm", "r")) {
    if (std::fscanf(status, "%lu", &pages) == 1)
      lower(RLIMIT_AS, pages * getpagesize() + limits.bytes);
    std::fclose(status);
  }
}

[[noreturn]] void refuse_start(std::string_view reason) {
  throw InputError(fmt::format(
      "cannot start the process that reads this format ({}); that is no fault of the file",
      reason));
}

}  // namespace

IsolatedJob::IsolatedJob(const char* name, Work* work) : name_(name) {
  if (std::string_view(program_invocation_name) != name) return;
  try {
    Letterhead head;
    std::string request;
    if (!collect(STDIN_FILENO, head, request)) _exit(1);
    set_limits(head.limits);
    post(STDIN_FILENO, {Letterhead::State::received});
    end_with(Letterhead::State::answered, work(std::move(request)));
  } catch (const std::bad_alloc&) {
    end_with(Letterhead::State::out_of_memory);
  } catch (...) {
    _exit(1);
  }
}

IsolatedJob::Result IsolatedJob::run(std::string_view request, const Limits& limits) const try {
  const FileDescriptor file = open_memory_file(name_);
  if (!post(file.number(), {.limits = limits}, request)) {
    refuse_start(std::generic_category().message(errno));
  }
  const FileDescriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  wait_for_process(start_process({{name_}, "/proc/self/exe", {&file, &nowhere, &nowhere}}));
  Letterhead head;
  std::string reply;
  if (!collect(file.number(), head, reply)) return {Outcome::crashed};
  switch (head.state) {
    case Letterhead::State::sent: refuse_start("it ended at once");
    case Letterhead::State::answered: return {Outcome::done, std::move(reply)};
    case Letterhead::State::timed_out: return {Outcome::timed_out};
    case Letterhead::State::out_of_memory: return {Outcome::out_of_memory};
    case Letterhead::State::received: break;
  }
  return {Outcome::crashed};
} catch (const std::system_error& error) {
  refuse_start(error.code().message());
}

}  // namespace rc::models
