#include "cli/batch/job.h"

#include <algorithm>
#include <atomic>
#include <optional>

#include "base/errors.h"
#include "cli/batch/frame_run.h"
#include "cli/batch/work_order.h"
#include "cli/batch/workers.h"
#include "cli/extensions.h"
#include "cli/inputs/scene_access.h"
#include "cli/output/console.h"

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

// A warning may be of a missing file, whose coming no asset's hash would show. A record that counts
// warnings never matches the one that finished_order() expects, so such an input is loaded again.
std::size_t warnings_to_record(const Scene& scene, const AssetRules& rules) {
  const auto may_lack_materials = [](const auto& asset) {
    return has_extension(asset.first, {".obj"});
  };
  const bool may_lack_a_file =
      rules.allow_missing || std::ranges::any_of(scene.asset_hashes(), may_lack_materials);
  return may_lack_a_file ? scene.warnings().size() : 0;
}

void prepare_files(const WorkOrder& order, JobContext& context) {
  // Listing a large folder would slow a single picture down.
  const bool is_batch =
      context.options.resume || context.is_one_of_many || order.chosen_frames().size() > 1;
  order.for_each_file([&](const std::filesystem::path& path) {
    context.writer.inputs().protect_from(path);
    if (is_batch) context.leftovers.look_beside(path);
  });
}

// The order, if all of it is up to date. No model is loaded: an earlier output names the assets,
// and if none of them has changed, nor has the list. Throws InputError.
std::optional<WorkOrder> finished_order(const SceneRequest& request, const OutputPlan& plan,
                                        Shard share, const JobContext& context) {
  const SceneOutline outline = outline_scene(request);
  if (!outline.frame_count) return std::nullopt;
  const Backend& backend = context.renderers.backend();
  Provenance origin{
      .scene = outline.hash, .backend = backend.name(), .renderer = backend.renderer()};
  const auto make_order = [&] {
    return WorkOrder(context.options, plan, share, *outline.frame_count, origin, 0);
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

std::optional<JobResult> resume_quickly(const SceneFile& input, const OutputPlan& plan, Shard share,
                                        JobContext& context) {
  MemoryBudget::Reservation memory(context.memory);
  try {
    const auto order =
        finished_order(watched_request(input, context, memory), plan, share, context);
    if (!order) return std::nullopt;
    prepare_files(*order, context);
    return JobResult{.skipped = static_cast<int>(order->frames().size())};
  } catch (const InputError&) {
    return std::nullopt;  // loading it will say why, if it still matters
  }
}

bool could_be_a_texture(const std::filesystem::path& path, const SceneFile& input,
                        MayReplace may_replace) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return false;
  if (may_replace == MayReplace::nothing) return true;
  if (has_extension(path, {".npy", ".json"})) return false;
  const auto assets = recorded_assets(path);
  return !assets || std::ranges::count(*assets, input.path.filename().native()) == 0;
}

bool must_wait(const WorkOrder& order, const OutputPlan& plan, const SceneFile& input,
               MayReplace may_replace) {
  if (may_replace == MayReplace::anything) return false;
  std::error_code ignored;
  bool waits = plan.passes && exists(*plan.passes, ignored);
  order.for_each_file([&](const std::filesystem::path& path) {
    waits = waits || could_be_a_texture(path, input, may_replace);
  });
  return waits;
}

}  // namespace

JobResult run_job(const SceneFile& input, Shard share, MayReplace may_replace,
                  JobContext& context) {
  const OutputPlan plan = plan_outputs(context.options, input);
  if (context.options.resume) {
    if (const auto result = resume_quickly(input, plan, share, context)) return *result;
  }
  MemoryBudget::Reservation memory(context.memory);
  const Scene scene = load_scene(watched_request(input, context, memory));
  const WorkOrder order(context.options, plan, share, scene.frame_count(),
                        provenance_of(scene, 0, context.renderers.backend()),
                        warnings_to_record(scene, context.options.scene.asset_rules));
  if (must_wait(order, plan, input, may_replace)) return {.is_postponed = true};
  for (const std::string& warning : scene.warnings()) print_warning(warning);
  prepare_files(order, context);
  return run_frames({input, scene, plan, order}, memory, context);
}

}  // namespace rc::cli
