#pragma once

#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "frame/render_pass.h"
#include "raster/plan/state_planner.h"
#include "raster/threads.h"

namespace rc::raster {

// Keeps its allocations from pass to pass.
class PassPlanner {
 public:
  explicit PassPlanner(Threads& threads) : threads_(threads) {}

  // The plan points into `pass`, and is good until the next call. It changes no buffer.
  const PassPlan& plan(const RenderPass& pass, const PlanContext& context);

  // How many states the last pass had to plan.
  std::size_t state_count() const { return sources_.size(); }

 private:
  struct StateSource {
    const DrawState* state;
    DrawSignature signature;
    const Clear* clear;
    bool operator==(const StateSource&) const = default;
  };

  struct ClearingDraw {
    Draw draw;
    const Clear* clear;
  };

  struct HashOfSource {
    std::size_t operator()(const StateSource& source) const noexcept {
      return std::hash<const DrawState*>()(source.state);
    }
  };

  void list_draws(const RenderPass& pass);
  void plan_draws(ivec2 size);
  const StatePlan* plan_for(const StateSource& source);
  void number_draws();
  void plan_attachments(const RenderPass& pass, const PlanContext& context);

  Threads& threads_;
  PassPlan plan_;
  std::vector<ProgramCache> programs_;  // one for each worker, so that none waits for another
  std::deque<ClearingDraw> clears_;
  std::vector<const Draw*> draws_;
  std::vector<StateSource> sources_;
  std::vector<std::unique_ptr<StatePlan>> states_;  // of the sources, and then spare ones
  std::unordered_map<StateSource, const StatePlan*, HashOfSource> plan_of_;
};

}  // namespace rc::raster
