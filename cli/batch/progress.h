#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace rc::cli {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// Such as "12 ms", "3.4 s" or "1 h 05 min".
std::string format_duration(double seconds);

// A bar on a terminal, and at most nine plain lines in a log. Any thread may call it.
class Progress {
 public:
  // `noun` is what is counted, in the plural.
  Progress(std::size_t total, std::string noun, bool quiet);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance();

  // For an item that needed no work, and so says nothing of the rate.
  void skip();

 private:
  void show(double now);

  std::size_t total_;
  std::string noun_;
  bool silent_;
  bool as_bar_;
  Stopwatch stopwatch_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t skipped_ = 0;
  std::size_t shown_done_ = 0;
  double shown_at_ = 0;
};

}  // namespace rc::cli
