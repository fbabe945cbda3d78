#include "cli/batch/job.h"

#include <algorithm>
#include <atomic>
#include <optional>

#include "base/errors.h"
#include "cli/batch/frame_run.h"
#include "cli/batch/work_order.h"
#include "cli/batch/workers.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"
#include "cli/output/stale_frames.h"

namespace rc::cli {
namespace {

// Its files count against the memory budget as they are read.
SceneRequest watched_request(const SceneFile& input, JobContext& context,
                             MemoryBudget::Reservation& memory) {
  SceneRequest request = request_for(context.options.scene, input);
  request.wants_depth = context.options.depth.has_value();
  request.wants_normals = context.options.normals.has_value();
  request.wants_ids = context.options.ids.has_value();
  request.lists_surface_draws = context.options.dump_passes.has_value();
  request.asset_rules.before_read = [&](const std::filesystem::path& path) {
    context.options.scene.asset_rules.before_read(path);
    std::error_code error;
    const std::uintmax_t size = file_size(path, error);
    if (!error) memory.add_file(static_cast<std::int64_t>(size));
  };
  return request;
}

// Throws unless they may be deleted.
std::vector<std::filesystem::path> stale_frames_of(const OutputPlan& plan, int frame_count,
                                                   JobContext& context) {
  const auto is_current = [&](int frame) { return frame < frame_count; };
  std::vector<std::filesystem::path> stale;
  for (const Output& output : plan.each_frame()) {
    for (auto& file : find_stale_frames(output.path, is_current, context.listings)) {
      const auto writes_it = [&](const Output& other) {
        return is_current(other.path.frame_of(file).value_or(frame_count));
      };
      if (context.others_frames.contains(file) || std::ranges::any_of(plan.outputs, writes_it)) {
        continue;
      }
      context.writer.inputs().protect_from(file);
      stale.push_back(std::move(file));
    }
  }
  if (!context.options.clean) refuse_stale_frames(stale);
  return stale;
}

void note_leftovers(const WorkOrder& order, JobContext& context) {
  // Listing a large folder would slow a single picture down.
  if (!context.options.resume && !context.is_one_of_many && order.chosen_frames().size() == 1)
    return;
  order.for_each_file([&](const auto& path) { context.leftovers.look_beside(path); });
}

// The order, if all of it is up to date. No model is loaded: an earlier output names the assets,
// and if none of them has changed, nor has the list. That holds only where each was found under its
// exact name, and any other record fails to match. Throws InputError.
std::optional<WorkOrder> finished_order(const SceneRequest& request, const OutputPlan& plan,
                                        Shard share, const JobContext& context) {
  const SceneOutline outline = outline_scene(request);
  if (!outline.frame_count) return std::nullopt;
  const Backend& backend = context.renderers.backend();
  Provenance origin{
      .scene = outline.hash, .backend = backend.name(), .renderer = backend.renderer()};
  const auto make_order = [&] {
    return WorkOrder(context.options, plan, share, *outline.frame_count, origin);
  };
  const std::vector<int> frames = make_order().frames();
  if (frames.empty()) return std::nullopt;
  const auto names = recorded_assets(plan.outputs.front().path.of_frame(frames.back()));
  if (!names) return std::nullopt;
  const std::filesystem::path root = request.input.value_or("").parent_path();
  Assets assets(root, request.asset_rules);
  for (const std::string& name : *names) assets.open(root / name);
  origin.assets = assets.hashes();

  WorkOrder order = make_order();
  std::atomic<bool> is_finished = order.has_video() && order.has_cameras();
  run_on_idle_workers(thread_count(context.options.engine), frames.size(),
                      [&](int /*worker*/, std::size_t i) {
                        if (is_finished && !order.has_frame(frames[i])) is_finished = false;
                      });
  return is_finished ? std::optional(std::move(order)) : std::nullopt;
}

std::optional<WorkOrder> resume_quickly(const SceneFile& input, const OutputPlan& plan, Shard share,
                                        JobContext& context) {
  MemoryBudget::Reservation memory(context.memory);
  try {
    return finished_order(watched_request(input, context, memory), plan, share, context);
  } catch (const InputError&) {
    return std::nullopt;  // loading it will say why, if it still matters
  }
}

}  // namespace

JobResult run_job(const SceneFile& input, Shard share, JobContext& context) {
  const OutputPlan plan = plan_outputs(context.options, input);
  if (const auto order =
          context.options.resume ? resume_quickly(input, plan, share, context) : std::nullopt) {
    remove_stale_frames(stale_frames_of(plan, order->frame_count(), context));
    note_leftovers(*order, context);
    return {.skipped = static_cast<int>(order->frames().size())};
  }
  MemoryBudget::Reservation memory(context.memory);
  const Scene scene = load_scene(watched_request(input, context, memory));
  const WorkOrder order(context.options, plan, share, scene.frame_count(),
                        provenance_of(scene, 0, context.renderers.backend()));
  for (const std::string& warning : scene.warnings()) print_warning(warning);
  order.for_each_file([&](const auto& path) { context.writer.inputs().protect_from(path); });
  const auto stale = stale_frames_of(plan, scene.frame_count(), context);
  note_leftovers(order, context);
  const JobResult result = run_frames({input, scene, plan, order}, memory, context);
  remove_stale_frames(stale);
  return result;
}

}  // namespace rc::cli
