// Threads. Only this part of cli/ knows oneTBB.
#pragma once

#include <cstddef>
#include <functional>

#include "cli/options.h"

namespace rc::cli {

int thread_count(const Engine& engine);

using Work = std::function<void(int worker, std::size_t item)>;

// Calls work(worker, item) for the items from 0 to `count`, starting them in order. A worker does
// one item at a time, so it can own a backend and buffers. Threads beyond `workers` help the
// rasterizer. After an exception no item is started, and the earliest item's exception is rethrown.
void run_on_workers(int threads, int workers, std::size_t count, const Work& work);

// The same within an item of run_on_workers(), on whichever of its threads are idle.
void run_on_idle_workers(int workers, std::size_t count, const Work& work);

}  // namespace rc::cli
