#include "gl_driver/api/requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "gl_driver/capture/capture.h"

namespace rc::gl {
namespace {

bool config_meets(const ConfigTable& table, int name, int wanted) {
  if (wanted == dont_care) return true;
  const ConfigAttribute* row = find_attribute(table, name);
  if (row == nullptr) return wanted == 0;
  switch (row->match) {
    case Match::at_least: return row->value >= wanted;
    case Match::exact: return row->value == wanted;
    case Match::mask: return (row->value & wanted) == wanted;
    default: return true;
  }
}

// A door's configs have every combination of their values, so one attribute is always to blame.
std::string why_no_config(std::span<const ConfigTable> tables, const Attributes& wanted) {
  for (const auto& pair : wanted) {
    const auto meets = [&](const auto& t) { return config_meets(t, pair.first, pair.second); };
    if (tables.empty() || std::ranges::any_of(tables, meets)) continue;
    const auto [name, value] = pair;
    const ConfigAttribute* row = find_attribute(tables[0], name);
    if (row == nullptr) return fmt::format("the unknown attribute {:#x} was asked for", name);
    if (row->match != Match::at_least) {
      return fmt::format("{} {:#x} was asked for, and {}", row->label, value, row->lack);
    }
    int most = 0;
    for (const ConfigTable& table : tables) most = std::max(most, table[row - &tables[0][0]].value);
    return fmt::format("{} {} was asked for, and the most is {}", row->label, value, most);
  }
  return "there is no such screen";
}

}  // namespace

const ConfigAttribute* find_attribute(const ConfigTable& table, int name) {
  const auto row = std::ranges::find(table, name, &ConfigAttribute::name);
  return row != table.end() ? &*row : nullptr;
}

std::vector<std::size_t> matching_tables(std::span<const ConfigTable> tables,
                                         const Attributes& wanted) {
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const auto is_met = [&](const auto& pair) {
      return config_meets(tables[i], pair.first, pair.second);
    };
    if (std::ranges::all_of(wanted, is_met)) matches.push_back(i);
  }
  if (matches.empty()) announce_refusal("no visual fits: " + why_no_config(tables, wanted));
  return matches;
}

std::optional<Api> granted(const ContextRequest& request) {
  const auto [profile, major, minor, is_forward_compatible, is_debug] = request;
  Grant answer{.refusal = fmt::format("there is no OpenGL {}.{}", major, minor)};
  if (std::min(major, minor) >= 0 && std::max(major, minor) <= 9) {
    answer = grant({profile, major * 10 + minor, is_forward_compatible, is_debug});
  }
  if (answer) return answer.api;
  announce_refusal(answer.refusal);
  return std::nullopt;
}

}  // namespace rc::gl
