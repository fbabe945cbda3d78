#include "scenes/document/overrides.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "base/errors.h"
#include "base/limits.h"
#include "scenes/blame.h"

namespace rc {
namespace {

// "a.0.b" and "a[0].b" both give a, 0, b.
std::vector<std::string> steps_of(std::string_view path) {
  std::vector<std::string> steps(1);
  for (const char letter : path) {
    if (letter == '.' || letter == '[') {
      steps.emplace_back();
    } else if (letter != ']') {
      steps.back() += letter;
    }
  }
  if (std::ranges::count(steps, "") > 0 || steps.size() > limits::json_depth) {
    throw InputError("write the path like objects.0.scale or objects[0].scale");
  }
  return steps;
}

// People type .5 for 0.5.
std::string with_leading_zeros(std::string_view text) {
  std::string numbers;
  for (const char letter : text) {
    if (letter == '.' && (numbers.empty() || numbers.back() < '0' || numbers.back() > '9')) {
      numbers += '0';
    }
    numbers += letter;
  }
  return numbers;
}

std::optional<std::size_t> as_index(std::string_view step) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  if (error != std::errc() || end != step.data() + step.size()) return std::nullopt;
  return index;
}

Json& step_into(Json& parent, const std::string& parent_name, const std::string& step) {
  const auto index = as_index(step);
  if (parent_name == "mesh" && parent.is_string()) {
    parent = step == "file" || step == "positions" ? Json() : Json::object({{"shape", parent}});
  }
  if (parent.is_boolean() &&
      (parent_name == "edges" || parent_name == "shadow" || parent_name == "floor"))
    parent = nullptr;
  if (parent.is_null()) parent = index ? Json::array() : Json::object();
  if (parent.is_object()) return parent[step];
  if (!parent.is_array()) {
    throw InputError(fmt::format("{} has no parts; set it as a whole", parent_name));
  }
  if (!index || *index > parent.size()) {
    throw InputError(fmt::format(
        "{} is a list of {}, counted from 0, and has no \"{}\"; index {} would add to it",
        parent_name, parent.size(), step, parent.size()));
  }
  return parent[*index];
}

// The keys that cannot stand beside one.
struct Rivals {
  std::string_view key;
  std::array<std::string_view, 8> others;
};

constexpr Rivals camera_rivals[] = {
    {"fov", {"ortho", "intrinsics"}},
    {"ortho", {"fov", "intrinsics", "distortion"}},
    {"intrinsics", {"fov", "ortho"}},
    {"distortion", {"ortho"}},
    {"distance", {"position", "pose", "from_model", "file"}},
    {"position", {"azimuth", "elevation", "distance", "pose", "from_model", "file"}},
    {"azimuth", {"position", "pose", "from_model", "file"}},
    {"elevation", {"position", "pose", "from_model", "file"}},
    {"pose",
     {"position", "target", "up", "azimuth", "elevation", "distance", "from_model", "file"}},
    {"from_model",
     {"position", "target", "up", "azimuth", "elevation", "distance", "pose", "file"}},
    {"file",
     {"position", "target", "up", "azimuth", "elevation", "distance", "pose", "from_model"}},
};

constexpr Rivals other_rivals[] = {
    {"technique", {"passes", "shader"}},
    {"passes", {"technique", "shader", "cull"}},
    {"shader", {"technique", "passes", "lighting", "units"}},
    {"matrix", {"translate", "rotate", "scale"}},
    {"frames", {"views", "seed", "elevations", "duration"}},
    {"views", {"frames", "duration"}},
    {"duration", {"frames", "views", "seed", "elevations"}},
    {"texture", {"map"}},
    {"map", {"texture"}},
    {"file", {"pattern", "size", "faces", "render", "shape", "segments"}},
    {"pattern", {"file", "faces", "render"}},
    {"faces", {"file", "pattern", "size", "render"}},
    {"render", {"file", "pattern", "size", "faces"}},
    {"shape", {"file"}},
};

void remove_rivals(Json& parent, std::string_view parent_name, std::string_view key) {
  if (!parent.is_object()) return;
  using Table = std::span<const Rivals>;
  for (const Rivals& row : parent_name == "camera" ? Table(camera_rivals) : Table(other_rivals)) {
    for (const std::string_view rival : row.others) {
      if (row.key == key && !rival.empty()) parent.erase(std::string(rival));
    }
  }
}

void assign(Json& root, const std::vector<std::string>& steps, Json value) {
  Json* parent = nullptr;
  Json* target = &root;
  std::string name = "the scene";
  std::string kind;  // of the parent: its name, unless the scene chose that
  bool has_free_names = false;
  for (const std::string& step : steps) {
    parent = target;
    const bool turns_off =
        value.is_null() || (&step == &steps.back() && value.is_boolean() && !value.get<bool>());
    has_free_names = has_free_names || kind == "uniforms" || kind == "defines";
    if (!turns_off && kind != "textures" && !has_free_names) remove_rivals(*parent, kind, step);
    target = &step_into(*parent, name, step);
    name = step;
    kind = kind == "textures" ? "texture" : step;
  }
  if (!value.is_null()) {
    *target = std::move(value);
  } else if (target->is_null()) {
    throw InputError("the scene has no such value to remove");
  } else if (parent->is_object()) {
    parent->erase(name);
  } else {
    parent->erase(static_cast<std::size_t>(target - &parent->front()));
  }
}

}  // namespace

Json typed_value(const std::string& text) {
  if (text.starts_with('[') || text.starts_with('{') || is_json(text)) return parse_json(text);
  const std::string numbers = with_leading_zeros(text);
  if (is_json(numbers)) return parse_json(numbers);
  const std::string list = '[' + numbers + ']';
  return !text.empty() && is_json(list) ? parse_json(list) : Json(text);
}

void set_value(Json& root, const char* section, const char* key, Json value) {
  if (root.contains(section) && !root[section].is_object()) return;
  if (section != std::string_view("textures")) remove_rivals(root[section], section, key);
  root[section][key] = std::move(value);
}

void apply_override(Json& root, std::string_view assignment) {
  blame_place(fmt::format("-D {}", assignment), [&] {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("write PATH=VALUE, such as objects.0.material.emboss=0.02");
    }
    const std::vector<std::string> steps = steps_of(assignment.substr(0, equals));
    assign(root, steps, typed_value(std::string(assignment.substr(equals + 1))));
  });
}

}  // namespace rc
