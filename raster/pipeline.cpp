#include "raster/pipeline.h"

#include <algorithm>
#include <limits>

#include "base/errors.h"
#include "frame/render_pass.h"
#include "raster/plan/centres.h"
#include "raster/threads.h"

namespace rc::raster {
namespace {

// The least work that is worth a task of its own.
constexpr std::size_t vertices_per_task = 4096;
constexpr std::size_t primitives_per_job = 2048;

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

// The items are left unspecified.
template <class T>
T* resized(LargeVector<T>& items, std::size_t count) {
  items.clear();  // or growing would copy them
  items.resize(count);
  return count > 0 ? items.data() : nullptr;
}

template <class Value>
void apply_load_op(const Attachment<Value>& attachment, const AttachmentPlan& plan,
                   BufferPool& buffers) {
  if (attachment.is_stored() && !attachment.is_loaded()) {
    buffers[attachment.buffer].clear(plan.clear_value);
  }
}

}  // namespace

void Pipeline::run(const Frame& frame, Framebuffer* framebuffer) {
  buffers_.drop_dead();
  buffers_.forget_copies();
  if (framebuffer != nullptr && !frame.has_gbuffer()) framebuffer->drop_gbuffer();
  for (const RenderPass& pass : frame.passes) run_pass(frame, pass, framebuffer);
  buffers_.forget_copies();
}

void Pipeline::run_pass(const Frame& frame, const RenderPass& pass, Framebuffer* framebuffer) {
  if (framebuffer == nullptr) return draw(frame, pass, {});
  OutputPlan output{.size = pass.gbuffer ? pass.size : frame.size};
  if (pass.gbuffer) plan_gbuffer(*pass.gbuffer, *framebuffer, output);
  if (tests_gbuffer_apart(pass) && !centres_suffice(pass)) {
    draw(frame, gbuffer_alone(pass), output);
    output = {.size = frame.size};
  }
  if (&pass == &frame.passes.back()) plan_picture(frame, *framebuffer, output);
  draw(frame, pass, output);
}

void Pipeline::draw(const Frame& frame, const RenderPass& pass, const OutputPlan& output) {
  buffers_.begin_pass(pass);
  const bool stores_colors = pass.colors.back().is_stored();
  const PassPlan& plan =
      planner_.plan(pass, {.buffers = buffers_,
                           .output = output,
                           .samples = pass.samples,
                           .lod_bias = frame.lod_bias,
                           .colors = pass.colors,
                           .keeps_colors = stores_colors || output.picture != nullptr});
  for (std::size_t i = 0; i < pass.colors.size(); ++i)
    apply_load_op(pass.colors[i], plan.colors[i], buffers_);
  apply_load_op(pass.depth, plan.depth, buffers_);
  apply_load_op(pass.stencil, plan.stencil, buffers_);
  if (plan.draws.empty() && output.picture == nullptr && !output.has_gbuffer()) return;

  make_geometry(plan);
  share_out(threads_, plan.tiles.x * plan.tiles.y, [&](std::size_t index, int worker) {
    const ivec2 position(index % plan.tiles.x, index / plan.tiles.x);
    kernels_.draw_tile({plan, geometry_, position, nullptr}, tile_of(worker, plan));
  });
}

void Pipeline::probe(const Frame& frame, const RenderPass& pass, std::span<Probe> probes) {
  buffers_.begin_pass(pass);
  const OutputPlan nothing;
  const PassPlan& plan = planner_.plan(pass, {.buffers = buffers_,
                                              .output = nothing,
                                              .samples = pass.samples,
                                              .lod_bias = frame.lod_bias,
                                              .colors = std::span(pass.colors).first(1),
                                              .is_recording = true});
  make_geometry(plan);
  for (Probe& probe : probes) {
    kernels_.draw_tile({plan, geometry_, probe.tile(), &probe}, tile_of(0, plan));
  }
}

const Geometry& Pipeline::shade_vertices(const DrawPlan& draw) {
  const std::uint32_t count = draw.primitives->vertex_count;
  resized(geometry_.slots, std::size_t{count} * draw.state->slots_per_vertex());
  ShaderMemory memory;
  kernels_.shade_vertices(draw, {0, count}, geometry_, memory);
  return geometry_;
}

void Pipeline::make_geometry(const PassPlan& pass) {
  tiles_.resize(std::max<std::size_t>(tiles_.size(), threads_.count()));
  for (const std::unique_ptr<Tile>& tile : tiles_) {
    if (!tile) continue;
    tile->shader.prologue_of = nullptr;  // plans are used again
    tile->queue.clear_blocks();          // which a shader that threw has left
  }

  // Binning needs room that isn't known in advance. If it runs out, we learn how much.
  std::size_t slots = pass.vertex_slots + pass.vertex_slots / 8 + 4096;
  do {
    if (std::max(slots, pass.primitives_before.back()) > std::numeric_limits<std::int32_t>::max()) {
      throw InputError("the frame has too many vertices; remove those that no triangle uses");
    }
    resized(geometry_.slots, std::max(slots, geometry_.slots.capacity()));
    geometry_.slots_used = pass.vertex_slots;
    shade_vertices(pass);
    bin_primitives(pass);
    slots = geometry_.slots_used + geometry_.slots_used / 4;
  } while (geometry_.slots_used > geometry_.slots.size());
}

void Pipeline::shade_vertices(const PassPlan& pass) {
  const std::size_t tasks = parts_of(pass.vertices_before.back(), vertices_per_task);
  share_out(threads_, tasks, [&](std::size_t task, int worker) {
    ShaderMemory& memory = tile_of(worker, pass).shader;
    for_each_range(pass.vertices_before, task, tasks, [&](std::size_t draw, Range range) {
      const DrawPlan& plan = pass.draws[draw];
      plan.live_vertices.for_each_in(
          range, [&](Range live) { kernels_.shade_vertices(plan, live, geometry_, memory); });
    });
  });
}

void Pipeline::bin_primitives(const PassPlan& pass) {
  // Every tile looks at every job's bin, so there are only enough jobs to balance the threads.
  const std::size_t threads = threads_.count();
  const std::size_t jobs = std::min(parts_of(pass.primitives_before.back(), primitives_per_job),
                                    threads == 1 ? 1 : std::min<std::size_t>(16 * threads, 128));
  // Bins are never given back, or a frame's passes would free and grow one another's.
  const std::size_t tiles = static_cast<std::size_t>(pass.tiles.x) * pass.tiles.y;
  geometry_.jobs.resize(std::max(jobs, geometry_.jobs.size()));
  geometry_.job_count = jobs;
  share_out(threads_, jobs, [&](std::size_t job, int /*worker*/) {
    Bins& bins = geometry_.jobs[job];
    bins.resize(std::max(tiles, bins.size()));
    for (std::size_t tile = 0; tile < tiles; ++tile) bins[tile].clear();
    for_each_range(pass.primitives_before, job, jobs, [&](std::size_t draw, Range range) {
      const BinningJob binning{pass, pass.draws[draw], geometry_, bins};
      binning.draw.live_primitives.for_each_in(
          range, [&](Range live) { kernels_.bin_primitives(binning, live); });
    });
  });
}

Tile& Pipeline::tile_of(int worker, const PassPlan& pass) {
  std::unique_ptr<Tile>& tile = tiles_[worker];
  if (!tile) tile = std::make_unique_for_overwrite<Tile>();
  if (std::ssize(tile->registers) < pass.register_count) {
    resized(tile->registers, pass.register_count);
  }
  return *tile;
}

}  // namespace rc::raster
