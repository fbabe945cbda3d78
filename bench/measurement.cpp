#include "bench/measurement.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <stdexcept>

#include "base/process.h"

namespace rc::bench {
namespace {

void hold_to_cores(int count) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  if (CPU_COUNT(&cores) < count) throw std::runtime_error(fmt::format("needs {} cores", count));
  for (int core = 0; CPU_COUNT(&cores) > count; ++core) CPU_CLR(core, &cores);
  sched_setaffinity(0, sizeof cores, &cores);
  // With 0, llvmpipe draws on the calling thread, which is its fastest way to use one core.
  setenv("LP_NUM_THREADS", std::to_string(count == 1 ? 0 : count).c_str(), 1);
}

// A child process that answers each round's index with a time.
class Worker {
 public:
  explicit Worker(const Contender& contender) {
    std::array<int, 2> ends{};
    std::fflush(stdout);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0 || (child_ = fork()) < 0) {
      throw std::runtime_error("cannot start a process");
    }
    socket_ = ends[child_ == 0 ? 1 : 0];
    close(ends[child_ == 0 ? 0 : 1]);
    if (child_ == 0) serve(contender);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { close(socket_); }

  double run(int index) const {
    double milliseconds = 0;
    if (send(socket_, &index, sizeof index, MSG_NOSIGNAL) <= 0 ||
        recv(socket_, &milliseconds, sizeof milliseconds, 0) <= 0) {
      throw std::runtime_error("a contender failed");
    }
    return milliseconds;
  }

  // Returns the peak memory of the child, or of its own children if that was more.
  double finish() const {
    shutdown(socket_, SHUT_RDWR);
    rusage usage{};
    wait4(child_, nullptr, 0, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
  }

 private:
  [[noreturn]] void serve(const Contender& contender) const {
    try {
      hold_to_cores(contender.threads);
      const Round round = contender.set_up();
      for (int index = 0; recv(socket_, &index, sizeof index, 0) > 0;) {
        const double milliseconds = round(index);
        send(socket_, &milliseconds, sizeof milliseconds, MSG_NOSIGNAL);
      }
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}\n", error.what());
    }
    _exit(0);
  }

  pid_t child_ = 0;
  int socket_ = -1;
};

}  // namespace

std::vector<Measurement> race(const std::vector<Contender>& contenders, int rounds) {
  std::deque<Worker> workers(contenders.begin(), contenders.end());
  for (const Worker& worker : workers) worker.run(0);
  std::vector<std::vector<double>> times(workers.size());
  for (int round = 1; round <= rounds; ++round) {
    for (std::size_t i = 0; i < workers.size(); ++i) times[i].push_back(workers[i].run(round));
  }
  std::vector<Measurement> results;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    results.push_back({median(times[i]), workers[i].finish()});
  }
  return results;
}

void run_program(const std::vector<std::string>& command) {
  if (wait_for_process(start_process({command})) != 0)
    throw std::runtime_error(command[0] + " failed");
}

Contender program(int threads, std::vector<std::string> command) {
  const Round round = [command = std::move(command)](int) {
    return time_of([&] { run_program(command); });
  };
  return {threads, [round] { return Round(round); }};
}

void run_apart(const std::function<void()>& work) {
  const Worker worker({2, [&] { return [&](int) { return time_of(work); }; }});
  worker.run(0);
  worker.finish();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double time_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace rc::bench
