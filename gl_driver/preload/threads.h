// What the kernel knows of the threads that run beside the pacer.
#pragma once

#include <sys/types.h>

#include "gl_driver/preload/timeline.h"

namespace rc::preload {

// Until the process's other threads are blocked, and the X server too. By then a loader has
// finished, the server has sent its events, and a toolkit's thread has queued them. False if one
// never rests; such a thread is waited for only once.
bool wait_for_other_threads(Time present);

// A helper's timed wait, until a moment of the shared time. It counts as work once that has come.
void note_wait(Time moment, Awaited awaited);
void note_end_of_wait();

// Negative once it has ended.
Time processor_time_of(pid_t thread);

}  // namespace rc::preload
