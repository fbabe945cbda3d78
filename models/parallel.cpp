#include "models/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <mutex>

namespace rc::models {
namespace {

constexpr std::size_t piece_size = 1 << 15;

}  // namespace

void side_by_side(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) return work(0);
  std::mutex mutex;
  std::size_t first_failed = count;
  std::exception_ptr failure;
  // A thread that waits here must not take up another picture of its batch.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
      try {
        work(i);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (i < first_failed) failure = std::current_exception();
        first_failed = std::min(first_failed, i);
      }
    });
  });
  if (failure) std::rethrow_exception(failure);
}

std::size_t piece_count(std::size_t items) { return (items + piece_size - 1) / piece_size; }

void in_pieces(std::size_t items, const std::function<void(Piece)>& work) {
  if (items == 0) return;
  side_by_side(piece_count(items), [&](std::size_t i) {
    work({i, i * piece_size, std::min(items, (i + 1) * piece_size)});
  });
}

}  // namespace rc::models
