#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <set>

#include "frame/frame.h"

namespace rc::cli {

// Keeps the inputs in flight from being too large together. Sizes are estimates.
class MemoryBudget {
 public:
  // One input's, for as long as it is loaded.
  class Reservation {
   public:
    explicit Reservation(MemoryBudget& budget);
    ~Reservation();
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;

    // These wait until there is room. The oldest reservation never waits, so all end in time.
    void add_file(std::int64_t bytes);
    void add_frame(const Frame& frame);

   private:
    void add(std::int64_t bytes);

    MemoryBudget& budget_;
    std::uint64_t ticket_;
    std::int64_t bytes_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::set<std::uint64_t> tickets_;
  std::uint64_t next_ticket_ = 0;
  std::int64_t used_ = 0;
};

// One frame to a thread scales best, unless together they would take too much memory. Then fewer
// are in flight, and the other threads share their tiles.
int frames_in_flight(const Frame& frame, int threads);

}  // namespace rc::cli
