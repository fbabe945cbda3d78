#pragma once

#include <unordered_map>

#include "frame/draw.h"

namespace rc {

// Makes a state that comes back the same object, which a backend plans once.
class StateCache {
 public:
  Shared<DrawState> share(DrawState&& state);
  void clear() { states_.clear(); }

 private:
  std::unordered_multimap<std::uint64_t, Shared<DrawState>> states_;  // by their hashes
};

}  // namespace rc
