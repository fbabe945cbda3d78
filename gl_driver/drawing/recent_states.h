#pragma once

#include <cstddef>
#include <vector>

#include "frame/draw.h"

namespace rc::gl {

// Makes a state that comes back the same object, which the rasterizer plans once.
class RecentStates {
 public:
  Shared<DrawState> share(DrawState state);
  void clear();

 private:
  std::vector<std::size_t> hashes_;
  std::vector<Shared<DrawState>> states_;
  std::size_t oldest_ = 0;
};

}  // namespace rc::gl
