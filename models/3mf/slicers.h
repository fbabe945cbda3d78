// A slicer's project holds shapes that are not printed: modifiers, support blockers and enforcers,
// and negative parts. Only its own settings tell them from the model.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "models/3mf/package.h"
#include "models/meshes/steps.h"

namespace rc::models {

struct SlicerObject {
  std::string name;
  std::map<std::int64_t, std::int64_t> unprinted_triangles;  // the last of each run, and its first
  std::set<std::int64_t> unprinted_components;
  std::map<std::int64_t, std::string> component_names;

  bool prints_triangle(std::int64_t index) const {
    const auto run = unprinted_triangles.lower_bound(index);
    return run == unprinted_triangles.end() || run->second > index;
  }
};

// By their ids in the root model file.
using SlicerObjects = std::map<std::int64_t, SlicerObject>;

SlicerObjects read_slicer_settings(const Package& package, Warnings& warnings);

// Cura has its settings in an object's metadata.
bool is_cura_modifier(std::string_view key, std::string_view value);

}  // namespace rc::models
