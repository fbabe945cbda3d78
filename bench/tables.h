// The benchmark's tables, printed as Markdown.
#pragma once

#include <string>
#include <string_view>

#include "bench/measurement.h"
#include "bench/workloads.h"
#include "frame/backend.h"

namespace rc::bench {

inline constexpr bool has_osmesa = RENDER_CUBE_HAS_OSMESA;

// Through OSMesa, unless the system lacks it or RENDER_CUBE_BENCH_EGL is set.
std::unique_ptr<Backend> llvmpipe();

// For pictures that the rule of agreement cannot nudge, so that edges get a plain allowance. Throws
// if more than that share of the pixels are over that many levels apart.
void require_alike(std::string_view name, const Image& ours, const Image& theirs, double share,
                   int levels = 4);

void print_rendering();
void print_shaders();
void print_shader_start();
void print_extras();
void print_programs();
void print_python_mujoco();
void print_clients();
void print_glmark2();
void print_whole_process();
void print_loading();

// Draws the first workload whose name has `word`, on one thread of the rasterizer. `simd` may be
// empty.
void profile(std::string_view word, const std::string& simd);

// Rows of the table of how time and memory grow with the job.
void print_growth(std::string_view what, const Measurement& from, const Measurement& to);
void print_rendering_growth();
void print_batch_growth();

}  // namespace rc::bench
