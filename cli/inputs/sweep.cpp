#include "cli/inputs/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <set>

#include "base/errors.h"
#include "base/text.h"

namespace rc::cli {
namespace {

constexpr std::size_t most_combinations = 100'000;

std::string without_outer_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return std::string(text);
}

std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values;
  std::size_t start = 0;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    const char c = text[i];
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if (c == ',' && depth == 0) {
      values.push_back(without_outer_spaces(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  if (depth != 0 || is_quoted)
    throw InputError(fmt::format("the brackets or quotes in {} don't pair up", shell_quote(text)));
  values.push_back(without_outer_spaces(text.substr(start)));
  return values;
}

// "objects[0].scale" as ".objects.0.scale".
std::string with_dots(std::string path) {
  std::erase(path, ']');
  std::ranges::replace(path, '[', '.');
  return '.' + path;
}

// The end of the path: enough of it to start with a word, and to differ from the other sweeps'.
std::string short_path(const Sweep& sweep, std::span<const Sweep> sweeps) {
  const std::string path = with_dots(sweep.path);
  for (std::size_t dot = path.rfind('.'); dot > 0; dot = path.rfind('.', dot - 1)) {
    const std::string end = path.substr(dot);
    const auto ends_so = [&](const Sweep& other) { return with_dots(other.path).ends_with(end); };
    if (std::isdigit(static_cast<unsigned char>(end[1])) == 0 &&
        std::ranges::count_if(sweeps, ends_so) == 1) {
      return end.substr(1);
    }
  }
  return path.substr(1);
}

// "[1, 0, 0]" as "1,0,0", "#ff0000" as "ff0000", and "../maps/oak.png" as "maps_oak.png".
std::string file_name_of(const std::string& value) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c >= 0x80; };
  std::string name;
  bool has_gap = false;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (is_word(c) || c == '-' || c == ',' || (c == '.' && is_word(value[i + 1]))) {
      if (has_gap && !name.empty() && !name.ends_with(',') && c != ',') name += '_';
      name += c;
      has_gap = false;
    } else {
      has_gap = true;
    }
  }
  return name.starts_with('.') ? '0' + name : name;  // or the file would be hidden
}

// Values that make no short and distinct names are numbered.
std::vector<std::string> file_names_of(const Sweep& sweep) {
  constexpr std::size_t longest = 48;
  std::vector<std::string> names(sweep.values.size());
  std::ranges::transform(sweep.values, names.begin(), file_name_of);
  std::set<std::string> seen;
  const auto is_usable = [&](const std::string& name) {
    return !name.empty() && name.size() <= longest && seen.insert(lower_case(name)).second;
  };
  if (std::ranges::all_of(names, is_usable)) return names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::to_string(i);
  return names;
}

std::string assignment_of(const Sweep& sweep, const std::string& value) {
  return fmt::format("{}={}", sweep.path, value);
}

// Empty for a scene that doesn't open, which will say why in its turn.
std::string hash_of_scene(const SceneRequest& request) try {
  return OpenScene(request).hash();
} catch (const InputError&) {
  return "";
}

}  // namespace

SceneRequest SweptValues::applied_to(SceneRequest request) const {
  request.overrides.insert(request.overrides.end(), assignments.begin(), assignments.end());
  return request;
}

Sweep parse_sweep(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos)
    throw InputError("write PATH=A,B,C, such as objects.0.material.roughness=0.2,0.5,0.8");
  Sweep sweep{std::string(text.substr(0, equals)), split_values(text.substr(equals + 1))};
  std::set<std::string_view> seen;
  for (const std::string& value : sweep.values) {
    if (value.empty()) throw InputError(fmt::format("{} has an empty value", shell_quote(text)));
    if (seen.insert(value).second) continue;
    throw InputError(
        fmt::format("{} has the value {} twice; a list needs brackets, as in '{}=[1,0,0],[0,1,0]'",
                    shell_quote(text), value, sweep.path));
  }
  return sweep;
}

std::vector<SweptValues> combinations_of(std::span<const Sweep> sweeps) {
  std::size_t count = 1;
  std::set<std::string> paths;
  for (const Sweep& sweep : sweeps) {
    if (!paths.insert(with_dots(sweep.path)).second)
      throw InputError(fmt::format("--sweep: {} is swept twice; give one list", sweep.path));
    count *= sweep.values.size();
    if (count <= most_combinations) continue;
    throw InputError(fmt::format("--sweep: the values make more than {} combinations; give fewer",
                                 most_combinations));
  }
  std::vector<SweptValues> combinations(count);
  std::size_t stride = count;
  for (const Sweep& sweep : sweeps) {
    stride /= sweep.values.size();
    const std::string key = short_path(sweep, sweeps);
    const std::vector<std::string> names = file_names_of(sweep);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t chosen = i / stride % sweep.values.size();
      SweptValues& values = combinations[i];
      values.assignments.push_back(assignment_of(sweep, sweep.values[chosen]));
      values.labels.push_back(fmt::format("{} = {}", key, sweep.values[chosen]));
      if (!values.name.empty()) values.name += '_';
      values.name += names[chosen];
    }
  }
  return combinations;
}

void require_effect(std::span<const Sweep> sweeps, const SceneRequest& request) {
  SweptValues first;
  first.assignments.reserve(sweeps.size());
  for (const Sweep& sweep : sweeps)
    first.assignments.push_back(assignment_of(sweep, sweep.values[0]));
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    SweptValues tried = first;
    std::map<std::string, std::string_view> values_by_hash;
    for (const std::string& value : sweeps[i].values) {
      tried.assignments[i] = assignment_of(sweeps[i], value);
      const std::string hash = hash_of_scene(tried.applied_to(request));
      const auto [earlier, is_new] = values_by_hash.emplace(hash, value);
      if (is_new || hash.empty()) continue;
      throw InputError(fmt::format(
          "--sweep {}: {} and {} give the same scene; leave out one, or the option that sets "
          "this value too",
          sweeps[i].path, earlier->second, value));
    }
  }
}

}  // namespace rc::cli
