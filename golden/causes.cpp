#include "golden/causes.h"

#include <fmt/format.h>

#include "base/text.h"

namespace rc {
namespace {

using AssetHashes = std::map<std::string, std::string>;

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

}  // namespace

std::vector<Cause> find_causes(const std::optional<Provenance>& before,
                               const std::optional<Provenance>& after) {
  if (!before || !after) {
    return {{CauseKind::unknown, fmt::format("the {} picture has no record of what made it",
                                             before ? "actual" : "expected")}};
  }
  std::vector<Cause> causes;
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
