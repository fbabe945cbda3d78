// Which shard does what. It follows from the command line alone, so shards need no coordination.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cli/options.h"

namespace rc::cli {

// A shard's part in one input, if it has any. Whole inputs are dealt out in turn, so that each is
// loaded once. If the shards are more, they are dealt to the inputs, and share their frames.
std::optional<Shard> part_in_input(Shard shard, std::size_t input, std::size_t input_count);

// Every Nth frame. A video cannot be shared, so the first part has them all.
std::vector<int> frames_of_part(Shard part, std::span<const int> frames, bool is_video);

}  // namespace rc::cli
