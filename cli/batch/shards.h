// Which shard does what. It follows from the command line alone, so shards need no coordination.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cli/options.h"

namespace rc::cli {

// A shard's share of one input, if it has any. Whole inputs are dealt out in turn, so that each is
// loaded once. If the shards are more, they are dealt to the inputs, and divide their frames.
std::optional<Shard> share_of_input(Shard shard, std::size_t input, std::size_t input_count);

// Every Nth frame. A video cannot be divided, so the first share has them all.
std::vector<int> frames_of_share(Shard share, std::span<const int> frames, bool is_video);

}  // namespace rc::cli
