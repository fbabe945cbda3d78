// The benchmark's tables, printed as Markdown.
#pragma once

#include <string_view>

#include "bench/measurement.h"

namespace rc::bench {

void print_rendering();
void print_whole_process();

// Rows of the table of how time and memory grow with the job.
void print_growth(std::string_view what, const Measurement& from, const Measurement& to);
void print_rendering_growth();
void print_frame_growth();

}  // namespace rc::bench
