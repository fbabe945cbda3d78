// A scene's values as a PNG records them, so that a failed check can name those that changed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

// From a path such as objects[0].scale, which has no "=", to its value. Each is one line.
using SceneValues = std::map<std::string, std::string>;

// Stands for a value that is too long to record, or that must not be.
std::string value_digest(std::string_view bytes);

// A line of PATH=VALUE for each. A section of the scene gets 16 KiB at most: beyond that, its
// deepest values are merged into one digest for each parent, level by level, until it fits.
std::string record_values(const SceneValues& values);

struct ValueChange {
  std::string path;
  // Nothing if there is no such value, and empty if the record doesn't spell it out.
  std::optional<std::string> before;
  std::optional<std::string> after;
};

// Between two records, in the order of the paths.
std::vector<ValueChange> changed_values(std::string_view before, std::string_view after);

}  // namespace rc
