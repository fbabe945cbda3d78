#include "base/call_digests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <sstream>

namespace rc {
namespace {

// To be raised whenever the same calls get other digests, or `compare` would blame the program.
constexpr int digest_scheme = 1;

constexpr std::size_t most_groups = 128;
constexpr std::array<std::string_view, 4> digest_parts{"vertices", "matrices or uniforms",
                                                       "state or shaders", "textures"};

// A group has a power of two of calls, and the sums of their digests. So two frames can be brought
// to the same groups, whatever their numbers of calls.
struct CallGroups {
  std::size_t calls = 0;
  std::size_t calls_per_group = 1;
  std::vector<CallDigest> digests;
  std::vector<std::string> names;  // while a group is one call

  void join_pairs() {
    std::vector<CallDigest> sums((digests.size() + 1) / 2);
    for (std::size_t i = 0; i < digests.size(); ++i) {
      for (std::size_t part = 0; part < digest_parts.size(); ++part) {
        sums[i / 2][part] += digests[i][part];
      }
    }
    *this = {calls, 2 * calls_per_group, std::move(sums)};
  }
};

std::optional<CallGroups> parse_groups(const std::string& text) {
  std::istringstream words(text);
  int scheme = 0;
  CallGroups groups;
  words >> scheme >> groups.calls >> groups.calls_per_group >> std::hex;
  if (!words || scheme != digest_scheme || !std::has_single_bit(groups.calls_per_group)) {
    return std::nullopt;
  }
  for (CallDigest digest{}; words >> digest[0] >> digest[1] >> digest[2] >> digest[3];) {
    groups.digests.push_back(digest);
    if (groups.calls_per_group == 1) words >> groups.names.emplace_back();
  }
  return groups;
}

}  // namespace

std::string digests_text(std::span<const DigestedCall> calls) {
  CallGroups groups{calls.size(), 1, std::vector<CallDigest>(calls.size())};
  std::ranges::transform(calls, groups.digests.begin(), &DigestedCall::digest);
  while (groups.digests.size() > most_groups) groups.join_pairs();
  std::string text = fmt::format("{} {} {}\n", digest_scheme, calls.size(), groups.calls_per_group);
  for (std::size_t i = 0; i < groups.digests.size(); ++i) {
    text += fmt::format("{:04x}", fmt::join(groups.digests[i], " "));
    text += groups.calls_per_group == 1 ? fmt::format(" {}\n", calls[i].name) : "\n";
  }
  return text;
}

std::optional<CallDifference> compare_digests(const std::string& before, const std::string& after) {
  std::optional<CallGroups> a = parse_groups(before);
  std::optional<CallGroups> b = parse_groups(after);
  if (!a || !b) return std::nullopt;
  while (a->calls_per_group < b->calls_per_group) a->join_pairs();
  while (b->calls_per_group < a->calls_per_group) b->join_pairs();

  const auto [in_a, in_b] = std::ranges::mismatch(a->digests, b->digests);
  const std::size_t group = in_a - a->digests.begin();
  CallDifference difference{{a->calls, b->calls}, std::min(group * a->calls_per_group, b->calls)};
  if (in_a == a->digests.end() || in_b == b->digests.end()) return difference;
  difference.last = std::min(difference.first + b->calls_per_group, b->calls) - 1;
  if (group < b->names.size()) difference.name = b->names[group];
  for (std::size_t part = 0; part < digest_parts.size(); ++part) {
    if ((*in_a)[part] != (*in_b)[part]) difference.parts.push_back(digest_parts[part]);
  }
  return difference;
}

}  // namespace rc
