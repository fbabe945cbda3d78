#include "cli/batch/shards.h"

namespace rc::cli {

std::optional<Shard> share_of_input(Shard shard, std::size_t input, std::size_t input_count) {
  const auto [index, count] = shard;
  const int inputs = static_cast<int>(input_count);
  const int place = static_cast<int>(input);
  if (count <= inputs) return place % count == index ? std::optional(Shard()) : std::nullopt;
  if (index % inputs != place) return std::nullopt;
  return Shard{index / inputs, (count - 1 - place) / inputs + 1};
}

std::vector<int> frames_of_share(Shard share, std::span<const int> frames, bool is_video) {
  std::vector<int> taken;
  if (is_video && share.index > 0) return taken;
  const std::size_t step = is_video ? 1 : share.count;
  for (std::size_t i = share.index; i < frames.size(); i += step) taken.push_back(frames[i]);
  return taken;
}

}  // namespace rc::cli
