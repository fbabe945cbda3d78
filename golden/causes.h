// Why two pictures differ.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/enum.h"
#include "images/provenance.h"
#include "images/scene_values.h"

namespace rc {

RC_ENUM(CauseKind, scene, asset, model, frame, backend, driver, program, command, draws, unknown)

struct Cause {
  CauseKind kind = CauseKind::unknown;
  std::string message;
  std::string asset;                // its name, if that or a model is the kind
  std::vector<ValueChange> values;  // of the scene, if that is the kind and both record them
};

// How the models' bounds and clips have changed, where both pictures record them.
std::vector<Cause> model_causes(const Provenance& before, const Provenance& after);

// Why two pictures that differ do so, as far as their records tell. Never empty.
std::vector<Cause> find_causes(const std::optional<Provenance>& before,
                               const std::optional<Provenance>& after);

}  // namespace rc
