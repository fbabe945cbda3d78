// A technique turns a part of an object into draws.
#pragma once

#include <functional>
#include <span>
#include <string_view>

namespace rc {

class PartResources;
struct Instance;

// A technique bound to one part's maps.
using Effect = std::function<void(Instance&)>;

struct Technique {
  std::string_view name;
  Effect (*prepare)(PartResources&);  // takes what the technique needs, once, while the scene loads
  int passes = 1;                     // at least
  bool is_physical = false;
};

std::span<const Technique> techniques();

// Spelled as choose() allows. Throws an InputError with a suggestion.
const Technique& technique_named(std::string_view name);

// What an object's `shader` starts from. It gives the shader's draws their sides and translucency.
const Technique& shader_technique();

// The JSON of scenes/builtin/<name>.json.
std::string_view builtin_scene(const Technique& technique);

}  // namespace rc
