// Timing in child processes. llvmpipe fixes its number of threads for the life of a process, and
// peak memory is a process's too.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace rc::bench {

struct Measurement {
  double milliseconds = 0;
  double megabytes = 0;  // at the peak
};

// Does one round of work, and returns the time that counts.
using Round = std::function<double(int index)>;

struct Contender {
  int threads;                    // it is held to this many cores
  std::function<Round()> set_up;  // runs in the child
};

// The contenders take turns, so that a noisy moment hits them alike. Each one's first round is a
// warm-up, and the result is the median of the rest.
std::vector<Measurement> race(const std::vector<Contender>& contenders, int rounds);

// Throws if it fails.
void run_program(const std::vector<std::string>& command);

// A contender that runs a program once a round.
Contender program(int threads, std::vector<std::string> command);

// Runs `work` in a child, so that its threads and memory don't stay with us. Throws if it does.
void run_apart(const std::function<void()>& work);

double median(std::vector<double> values);

double time_of(const std::function<void()>& work);

}  // namespace rc::bench
