#pragma once

#include <string_view>
#include <vector>

namespace rc {

// The frames that a list such as "0..59:2,7" chooses out of `frame_count`, in order, each once.
// Throws an InputError, for the caller to say where the list came from.
std::vector<int> parse_frame_list(std::string_view list, int frame_count);

}  // namespace rc
