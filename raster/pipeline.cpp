#include "raster/pipeline.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>

#include "base/errors.h"
#include "base/limits.h"

namespace rc::raster {
namespace {

static_assert(limits::sample_side <= 2 * widest_guard_band);

// The least work that is worth a task of its own.
constexpr std::size_t draws_per_task = 64;
constexpr std::size_t vertices_per_task = 4096;
constexpr std::size_t triangles_per_job = 2048;

// Threads take the next item as they come free, which balances uneven work to the last item.
template <class Work>
void for_each_in_parallel(std::size_t count, const Work& work) {
  const std::size_t threads = std::min<std::size_t>(count, tbb::this_task_arena::max_concurrency());
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&](std::size_t /*thread*/) {
    for (std::size_t item = next++; item < count; item = next++) work(item);
  };
  if (threads <= 1) return take_items(0);
  // Isolated, so that a thread that waits here doesn't start on another frame of a batch.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, threads, take_items, tbb::simple_partitioner()); });
}

std::size_t parts_of(std::size_t total, std::size_t size) { return (total + size - 1) / size; }

// Cuts the items of all draws into equal parts, and calls visit(draw, range) for those of one.
template <class Visit>
void for_each_range(const std::vector<std::size_t>& before, std::size_t part, std::size_t parts,
                    const Visit& visit) {
  const std::size_t end = before.back() * (part + 1) / parts;
  std::size_t next = before.back() * part / parts;
  for (std::size_t draw = std::ranges::upper_bound(before, next) - before.begin() - 1; next < end;
       ++draw) {
    const std::size_t stop = std::min(end, before[draw + 1]);
    if (stop == next) continue;
    visit(draw, Range{static_cast<std::uint32_t>(next - before[draw]),
                      static_cast<std::uint32_t>(stop - before[draw])});
    next = stop;
  }
}

bool uses_stencil(const Frame& frame) {
  return std::ranges::any_of(frame.draws, [](const Draw& d) { return d.ops.stencil.has_value(); });
}

}  // namespace

void Pipeline::prepare(const Frame& frame, bool recording) {
  geometry_.size = frame.size * frame.sample_grid;
  geometry_.tiles = (geometry_.size + tile_side - 1) / tile_side;
  // Wide enough that few triangles are clipped, and narrow enough to keep floats precise.
  geometry_.guard_band = glm::min(2.0F * widest_guard_band / vec2(geometry_.size), 4.0F);
  plan_draws(frame, recording);

  // Clipping needs room that isn't known in advance. If it runs out, we learn how much.
  std::size_t slots = vertex_slots_ + vertex_slots_ / 8 + 4096;
  do {
    if (slots > std::numeric_limits<std::uint32_t>::max() / 2) {
      throw InputError("the frame has too many vertices; remove those that no triangle uses");
    }
    geometry_.slots.clear();  // or growing would copy them
    geometry_.slots.resize(std::max(slots, geometry_.slots.capacity()));
    geometry_.slots_used = vertex_slots_;
    shade_vertices();
    bin_triangles();
    slots = geometry_.slots_used + geometry_.slots_used / 4;
  } while (geometry_.slots_used > geometry_.slots.size());
}

void Pipeline::draw(const Frame& frame, Image& framebuffer) {
  framebuffer.resize(frame.size);
  const bool stencil = uses_stencil(frame);
  const ivec2 tiles = geometry_.tiles;
  for_each_in_parallel(tiles.x * tiles.y, [&](std::size_t index) {
    const ivec2 position(index % tiles.x, index / tiles.x);
    kernels_.draw_tile({frame, geometry_, position, stencil, &framebuffer, nullptr},
                       thread_memory());
  });
}

void Pipeline::probe(const Frame& frame, ivec2 sample, SampleHistory& history) {
  Probe probe(sample % tile_side, history);
  kernels_.draw_tile({frame, geometry_, sample / tile_side, true, nullptr, &probe},
                     thread_memory());
}

void Pipeline::plan_draws(const Frame& frame, bool recording) {
  const std::size_t count = frame.draws.size();
  geometry_.plans.resize(count);
  for_each_in_parallel(parts_of(count, draws_per_task), [&](std::size_t task) {
    const std::size_t end = std::min(count, (task + 1) * draws_per_task);
    for (std::size_t i = task * draws_per_task; i < end; ++i) {
      plan_draw(frame.draws[i], recording, geometry_.plans[i]);
    }
  });
  vertices_before_.assign(1, 0);
  geometry_.triangles_before.assign(1, 0);
  vertex_slots_ = 0;
  for (DrawPlan& plan : geometry_.plans) {
    const Mesh& mesh = *plan.draw->mesh;
    const std::size_t vertices = plan.is_in_view ? mesh.positions.size() : 0;
    plan.first_slot = vertex_slots_;
    plan.first_triangle = geometry_.triangles_before.back();
    vertex_slots_ += vertices * plan.slots_per_vertex();
    vertices_before_.push_back(vertices_before_.back() + vertices);
    geometry_.triangles_before.push_back(plan.first_triangle +
                                         (plan.is_in_view ? mesh.triangle_count() : 0));
  }
}

void Pipeline::shade_vertices() {
  const std::size_t tasks = parts_of(vertices_before_.back(), vertices_per_task);
  for_each_in_parallel(tasks, [&](std::size_t task) {
    Tile& memory = thread_memory();
    for_each_range(vertices_before_, task, tasks, [&](std::size_t draw, Range range) {
      kernels_.shade_vertices(geometry_, geometry_.plans[draw], range, memory);
    });
  });
}

void Pipeline::bin_triangles() {
  // Every tile looks at every job's bin, so there are only enough jobs to balance the threads.
  const std::size_t threads = tbb::this_task_arena::max_concurrency();
  const std::size_t jobs = std::min(parts_of(geometry_.triangles_before.back(), triangles_per_job),
                                    threads == 1 ? 1 : std::min<std::size_t>(16 * threads, 128));
  geometry_.jobs.resize(jobs);
  for_each_in_parallel(jobs, [&](std::size_t job) {
    Bins& bins = geometry_.jobs[job];
    bins.resize(geometry_.tiles.x * geometry_.tiles.y);
    for (auto& bin : bins) bin.clear();
    for_each_range(geometry_.triangles_before, job, jobs, [&](std::size_t draw, Range range) {
      kernels_.bin_triangles(geometry_, geometry_.plans[draw], range, bins);
    });
  });
}

Tile& Pipeline::thread_memory() {
  std::unique_ptr<Tile>& tile = tiles_.local();
  if (!tile) tile = std::make_unique_for_overwrite<Tile>();
  return *tile;
}

}  // namespace rc::raster
