#include "golden/results.h"

#include <algorithm>

namespace rc {

Status FrameResult::status() const {
  if (!is_sound()) return Status::failed;
  if (golden && golden->written) return Status::updated;
  return !golden || golden->state == GoldenState::equal ? Status::passed : Status::failed;
}

Status SceneResult::status() const {
  Status worst = error.empty() ? Status::passed : Status::error;
  for (const FrameResult& frame : frames) worst = std::max(worst, frame.status());
  return worst;
}

bool SceneResult::awaits_acceptance() const {
  return std::ranges::any_of(frames, [](const FrameResult& frame) {
    return frame.is_sound() && frame.status() == Status::failed;
  });
}

bool CheckResults::awaits_acceptance() const {
  return std::ranges::any_of(scenes, &SceneResult::awaits_acceptance);
}

int CheckResults::count(Status status) const {
  return static_cast<int>(std::ranges::count(scenes, status, &SceneResult::status));
}

}  // namespace rc
