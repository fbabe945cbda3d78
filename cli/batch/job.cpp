#include "cli/batch/job.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "cli/batch/frame_run.h"
#include "cli/batch/resume.h"
#include "cli/batch/work_order.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/stale_frames.h"

namespace rc::cli {
namespace {

// Throws unless they may be deleted.
std::vector<std::filesystem::path> stale_frames_of(const OutputPlan& plan, int frame_count,
                                                   JobContext& context) {
  const auto is_current = [&](int frame) { return frame < frame_count; };
  std::vector<std::filesystem::path> stale;
  for (const Output& output : plan.each_frame()) {
    for (auto& file : find_stale_frames(output.path, is_current, context.leftovers.listings())) {
      const auto writes_it = [&](const Output& other) {
        return is_current(other.path.frame_of(file).value_or(frame_count));
      };
      if (context.confusable_frames.contains(file) ||
          std::ranges::any_of(plan.outputs, writes_it)) {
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

}  // namespace

SceneRequest watched_request(const Job& job, JobContext& context,
                             MemoryBudget::Reservation& memory) {
  SceneRequest request = job.request(context.options);
  request.wants_depth = context.options.depth.has_value();
  request.wants_normals = context.options.normals.has_value();
  request.wants_ids = context.options.ids.has_value();
  request.lists_gbuffer_draws = context.options.dump_passes.has_value();
  const auto counted_files = std::make_shared<std::set<std::filesystem::path>>();
  request.asset_rules.before_read = [&, counted_files](const std::filesystem::path& path) {
    if (!counted_files->insert(path).second) return;
    context.options.scene.asset_rules.before_read(path);
    std::error_code error;
    const std::uintmax_t size = file_size(path, error);
    if (!error) memory.add_file(static_cast<std::int64_t>(size));
  };
  return request;
}

JobResult run_job(const Job& job, JobContext& context) {
  MemoryBudget::Reservation memory(context.memory);
  OpenScene opened(watched_request(job, context, memory));
  if (const auto order =
          context.options.resume ? finished_order(job, opened, context) : std::nullopt) {
    remove_stale_frames(stale_frames_of(job.plan, order->frame_count(), context));
    note_leftovers(*order, context);
    return {.skipped = static_cast<int>(order->frames().size())};
  }
  const Scene scene = std::move(opened).load();
  const WorkOrder order(context.options, job.plan, job.share, scene.frame_count(),
                        provenance_of(scene, 0, context.renderers.backend()));
  context.warnings.print(scene.warnings());
  order.for_each_file([&](const auto& path) { context.writer.inputs().protect_from(path); });
  const auto stale = stale_frames_of(job.plan, scene.frame_count(), context);
  note_leftovers(order, context);
  const JobResult result = run_frames({job.name(), scene, job.plan, order}, memory, context);
  remove_stale_frames(stale);
  return result;
}

}  // namespace rc::cli
