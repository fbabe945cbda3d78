#include "cli/batch/resume.h"

#include <atomic>

#include "base/errors.h"
#include "cli/batch/workers.h"

namespace rc::cli {

// An earlier output names the assets, and if none of them has changed, nor has the list. That holds
// only where each was found under its exact name, and any other record fails to match.
std::optional<WorkOrder> finished_order(const Job& job, const OpenScene& scene,
                                        const JobContext& context) try {
  const std::optional<int> frame_count = scene.frame_count();
  if (!frame_count) return std::nullopt;
  const Backend& backend = context.renderers.backend();
  Provenance origin{
      .scene = scene.hash(), .backend = backend.name(), .renderer = backend.renderer()};
  const auto make_order = [&] {
    return WorkOrder(context.options, job.plan, job.share, *frame_count, origin);
  };
  const std::vector<int> frames = make_order().frames();
  if (frames.empty()) return std::nullopt;
  const auto recorded = recorded_assets(job.plan.outputs.front().path.of_frame(frames.back()));
  if (!recorded) return std::nullopt;
  const std::filesystem::path root = job.input.path.parent_path();
  Assets assets(root, scene.request().asset_rules);
  for (const auto& asset : *recorded) assets.open(root / asset.first);
  origin.assets = assets.hashes();

  WorkOrder order = make_order();
  std::atomic<bool> is_finished = order.has_video() && order.has_cameras();
  run_on_idle_workers(thread_count(context.options.engine), frames.size(),
                      [&](int /*worker*/, std::size_t i) {
                        if (is_finished && !order.has_frame(frames[i])) is_finished = false;
                      });
  return is_finished ? std::optional(std::move(order)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;  // loading it will say why, if it still matters
}

}  // namespace rc::cli
