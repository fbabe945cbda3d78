// The benchmark's tables, printed as Markdown.
#pragma once

#include <string_view>

#include "bench/measurement.h"
#include "bench/workloads.h"
#include "frame/backend.h"

namespace rc::bench {

inline constexpr bool has_osmesa = RENDER_CUBE_HAS_OSMESA;

// Through OSMesa, unless the system lacks it or RENDER_CUBE_BENCH_EGL is set.
std::unique_ptr<Backend> llvmpipe();

void print_rendering();
void print_extras();
void print_programs();
void print_whole_process();
void print_loading();

// Rows of the table of how time and memory grow with the job.
void print_growth(std::string_view what, const Measurement& from, const Measurement& to);
void print_rendering_growth();
void print_batch_growth();

}  // namespace rc::bench
