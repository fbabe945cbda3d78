// --sweep: the same scene, once for each of several values.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.h"

namespace rc::cli {

// One value of each sweep.
struct SweptValues {
  std::vector<std::string> assignments;  // as -D takes them
  std::vector<std::string> labels;       // such as "roughness = 0.2"
  std::string name;                      // for a file

  SceneRequest applied_to(SceneRequest request) const;
};

// From PATH=A,B,C. A comma within brackets, braces or double quotes is part of a value. Throws an
// InputError, to follow the option's name.
Sweep parse_sweep(std::string_view text);

// The last sweep changes fastest. Without sweeps there is one, which sets nothing. Throws an
// InputError if there are too many.
std::vector<SweptValues> combinations_of(std::span<const Sweep> sweeps);

// Throws an InputError if two values give one scene, as they do when an option overrules them.
void require_effect(std::span<const Sweep> sweeps, const SceneRequest& request);

}  // namespace rc::cli
