#include "golden/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace rc {
namespace {

// A record holds names in their printable form.
AssetHashes as_recorded(const AssetHashes& assets) {
  AssetHashes recorded;
  for (const auto& [name, hash] : assets) recorded[printable(name)] = hash;
  return recorded;
}

void add_asset_causes(const AssetHashes& before, const AssetHashes& after,
                      std::vector<Cause>& causes) {
  const auto add = [&](const std::string& name, const char* what) {
    causes.push_back({CauseKind::asset, fmt::format("the asset {} {}", name, what), name});
  };
  for (const auto& [name, hash] : after) {
    const auto old = before.find(name);
    if (old == before.end()) {
      add(name, "is new");
    } else if (old->second != hash) {
      add(name, "changed");
    }
  }
  for (const auto& [name, hash] : before) {
    if (!after.contains(name)) add(name, "is no longer used");
  }
}

std::string describe_change(const ValueChange& change) {
  const auto& [path, before, after] = change;
  if (!after) return path + " is gone";
  if (!before) return path + (after->empty() ? " is new" : " is now " + *after);
  if (before->empty() || after->empty()) return path + " differs";
  return fmt::format("{} went from {} to {}", path, *before, *after);
}

Cause scene_cause(const Provenance& before, const Provenance& after) {
  constexpr std::size_t most_named = 5;
  Cause cause{CauseKind::scene, "the scene changed"};
  if (before.values.empty() || after.values.empty()) {
    cause.message += fmt::format("; the {} picture is from before PNGs recorded the scene's values",
                                 before.values.empty() ? "expected" : "actual");
    return cause;
  }
  cause.values = changed_values(before.values, after.values);
  for (std::size_t i = 0; i < cause.values.size(); ++i) {
    cause.message += i == 0 ? ": " : "; ";
    if (i == most_named) {
      cause.message += fmt::format("and {} more", cause.values.size() - i);
      break;
    }
    cause.message += describe_change(cause.values[i]);
  }
  return cause;
}

// Exporters round differently from one version to the next.
constexpr double measure_tolerance = 1e-4;

bool have_same_bounds(const ModelMeasures& before, const ModelMeasures& after) {
  const auto largest = [](const dvec3& v) { return std::max({v.x, v.y, v.z}); };
  const dvec3 shift =
      glm::max(glm::abs(after.lower - before.lower), glm::abs(after.upper - before.upper));
  return largest(shift) <= measure_tolerance * largest(before.upper - before.lower);
}

std::string describe_bounds(const ModelMeasures& model) {
  const auto point = [](const dvec3& p) {
    return fmt::format("[{:g}, {:g}, {:g}]", p.x, p.y, p.z);
  };
  return point(model.lower) + ".." + point(model.upper);
}

std::vector<std::string> clip_changes(const ModelMeasures& before, const ModelMeasures& after) {
  std::multimap<std::string, double> old(before.clips.begin(), before.clips.end());
  std::vector<std::string> changes;
  for (const auto& [own_name, seconds] : after.clips) {
    const std::string name = printable(own_name);
    const auto [was, end] = old.equal_range(name);
    if (was == end) {
      changes.push_back(fmt::format("has a new clip \"{}\"", name));
      continue;
    }
    if (std::abs(seconds - was->second) > measure_tolerance * was->second) {
      changes.push_back(fmt::format("changed the length of its clip \"{}\" from {:g} s to {:g} s",
                                    name, was->second, seconds));
    }
    old.erase(was);
  }
  for (const auto& clip : old) changes.push_back(fmt::format("lost its clip \"{}\"", clip.first));
  return changes;
}

// The model of that name or, if it was renamed or converted, the one that had its place.
const ModelMeasures* predecessor(const Provenance& before, const Provenance& after, std::size_t i) {
  const auto named =
      std::ranges::find(before.models, printable(after.models[i].asset), &ModelMeasures::asset);
  if (named != before.models.end()) return &*named;
  return before.models.size() == after.models.size() ? &before.models[i] : nullptr;
}

}  // namespace

std::vector<Cause> model_causes(const Provenance& before, const Provenance& after) {
  std::vector<Cause> causes;
  for (std::size_t i = 0; i < after.models.size(); ++i) {
    const ModelMeasures& model = after.models[i];
    const ModelMeasures* old = predecessor(before, after, i);
    if (old == nullptr) continue;
    const auto add = [&](const std::string& change) {
      const std::string name = printable(model.asset);
      causes.push_back({CauseKind::model, fmt::format("the model {} {}", name, change), name});
    };
    if (!have_same_bounds(*old, model)) {
      add(fmt::format("changed its bounds from {} to {}", describe_bounds(*old),
                      describe_bounds(model)));
    }
    for (const std::string& change : clip_changes(*old, model)) add(change);
  }
  return causes;
}

std::vector<Cause> find_causes(const std::optional<Provenance>& before,
                               const std::optional<Provenance>& after) {
  if (!before || !after) {
    return {{CauseKind::unknown, fmt::format("the {} picture has no record of what made it",
                                             before ? "actual" : "expected")}};
  }
  std::vector<Cause> causes = model_causes(*before, *after);
  const auto compare = [&](CauseKind kind, const char* what, const auto& from, const auto& to) {
    if (from == to) return;
    causes.push_back({kind, fmt::format("{} changed from {} to {}", what, from, to)});
  };
  if (before->scene != after->scene) causes.push_back(scene_cause(*before, *after));
  add_asset_causes(as_recorded(before->assets), as_recorded(after->assets), causes);
  compare(CauseKind::frame, "the frame", before->frame, after->frame);
  compare(CauseKind::backend, "the backend", before->backend, after->backend);
  if (before->backend == after->backend && after->backend != "raster") {
    compare(CauseKind::driver, "the GL driver", before->renderer, after->renderer);
  }
  compare(CauseKind::program, "the program", before->version, after->version);
  if (causes.empty()) {
    causes.push_back({CauseKind::program,
                      "the recorded inputs are the same, so the program changed within its "
                      "version, or a picture was edited"});
  }
  return causes;
}

}  // namespace rc
