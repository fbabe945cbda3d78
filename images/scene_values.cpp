#include "images/scene_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <set>

#include "base/files.h"

namespace rc {
namespace {

constexpr std::size_t section_bytes = 16 << 10;
constexpr std::size_t deepest_path = 8;
constexpr char digest_mark = '#';
constexpr char merged_mark = '~';

// The first `depth` steps of a path.
std::string ancestor(const std::string& path, std::size_t depth) {
  std::size_t end = 0;
  for (; depth > 0 && end != std::string::npos; --depth) end = path.find_first_of(".[", end + 1);
  return path.substr(0, end);
}

// A merged value is the sum of those it replaces. So two records can be compared at any path,
// however much of each was merged.
std::uint32_t summand(const std::string& path, const std::string& value) {
  const std::string hex =
      value.starts_with(merged_mark) ? value.substr(1) : content_hash(path + value).substr(0, 8);
  std::uint32_t number = 0;
  std::from_chars(hex.data(), hex.data() + hex.size(), number, 16);
  return number;
}

std::string lines_to_depth(const SceneValues& values, std::size_t depth) {
  std::string lines;
  std::map<std::string, std::uint32_t> sums;
  for (const auto& [path, value] : values) {
    if (const std::string parent = ancestor(path, depth); parent != path) {
      sums[parent] += summand(path, value);
    } else {
      lines += fmt::format("{}={}\n", path, value);
    }
  }
  for (const auto& [path, sum] : sums)
    lines += fmt::format("{}={}{:08x}\n", path, merged_mark, sum);
  return lines;
}

// What a record holds at and below one path.
struct Branch {
  int lines = 0;
  std::uint32_t sum = 0;
  std::optional<std::string> value;  // if the record goes no deeper
};

std::map<std::string, Branch> branches_of(std::string_view record) {
  std::map<std::string, Branch> branches;
  while (!record.empty()) {
    const std::string_view line = record.substr(0, record.find('\n'));
    record.remove_prefix(std::min(line.size() + 1, record.size()));
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string path(line.substr(0, equals));
    const std::string value(line.substr(equals + 1));
    const std::uint32_t term = summand(path, value);
    std::string prefix;
    for (std::size_t depth = 1; prefix != path; ++depth) {
      prefix = depth <= deepest_path ? ancestor(path, depth) : path;
      ++branches[prefix].lines;
      branches[prefix].sum += term;
    }
    branches[path].value = value;
  }
  return branches;
}

std::optional<std::string> spelling(const Branch& branch) {
  if (branch.lines == 0) return std::nullopt;
  const std::string value = branch.value.value_or("");
  return value.starts_with(digest_mark) || value.starts_with(merged_mark) ? "" : value;
}

}  // namespace

std::string value_digest(std::string_view bytes) { return digest_mark + content_hash(bytes); }

std::string record_values(const SceneValues& values) {
  std::map<std::string, SceneValues> sections;
  for (const auto& line : values) sections[ancestor(line.first, 1)].insert(line);
  std::string record;
  for (const auto& [name, section] : sections) {
    std::string lines = lines_to_depth(section, 1);
    for (std::size_t depth = 2; depth <= deepest_path; ++depth) {
      std::string deeper = lines_to_depth(section, depth);
      if (deeper.size() > section_bytes) break;
      lines = std::move(deeper);
    }
    record += lines;
  }
  return record;
}

std::vector<ValueChange> changed_values(std::string_view before, std::string_view after) {
  std::map<std::string, Branch> old_branches = branches_of(before);
  std::map<std::string, Branch> new_branches = branches_of(after);
  for (const auto& [path, branch] : old_branches) new_branches.try_emplace(path);
  std::vector<ValueChange> changes;
  std::set<std::string> settled;  // nothing below these is looked at
  for (const auto& [path, now] : new_branches) {
    bool is_settled = false;
    for (std::size_t depth = 1; depth <= deepest_path; ++depth) {
      is_settled |= settled.contains(ancestor(path, depth));
    }
    const Branch& then = old_branches[path];
    // What is on one side only is named as a whole, unless it has a single value to name.
    const bool is_one_sided = std::min(then.lines, now.lines) == 0 && then.lines + now.lines > 1;
    if (is_settled || !(then.value || now.value || is_one_sided)) continue;
    settled.insert(path);
    if (then.sum != now.sum) changes.push_back({path, spelling(then), spelling(now)});
  }
  return changes;
}

}  // namespace rc
