// What a program drew in a frame, in a few bytes that show where two frames part.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

// The digests of a call's vertices, matrices and uniforms, state and shaders, and textures.
using CallDigest = std::array<std::uint16_t, 4>;

struct DigestedCall {
  std::string_view name;
  CallDigest digest;
};

// A line with the scheme, the number of calls and the calls to a group; then one for each group.
std::string digests_text(std::span<const DigestedCall> calls);

struct CallDifference {
  std::array<std::size_t, 2> call_counts{};
  std::size_t first = 0;  // these two bound the first group that differs
  std::size_t last = 0;
  std::string name;                     // of its call in the second frame, if it has only one
  std::vector<std::string_view> parts;  // in words; empty if no group differs
};

// Nothing unless both are digests of one scheme.
std::optional<CallDifference> compare_digests(const std::string& before, const std::string& after);

}  // namespace rc
