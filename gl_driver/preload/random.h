// The system's random numbers, as a fixed sequence for each thread.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace rc::preload {

// Returns the count.
ssize_t fill_randomly(void* bytes, std::size_t count);

// /dev/random or /dev/urandom, however it was opened.
bool is_random_device(int descriptor);

}  // namespace rc::preload
