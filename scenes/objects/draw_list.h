#pragma once

#include <string>
#include <vector>

#include "frame/state_cache.h"

namespace rc {

// Collects the draws of a render pass. Those with equal state share it, and so are planned once.
class DrawList {
 public:
  // `prefix` goes before each label.
  explicit DrawList(std::size_t expected, std::string prefix = "") : prefix_(std::move(prefix)) {
    draws_.reserve(expected);
  }

  Draw& add(std::string label, PrimitivesHandle primitives, const mat4& modelview,
            const mat4& projection, DrawState&& state);

  // Makes it the first of all, with its label as it is.
  void put_behind(Draw draw);

  const std::vector<Draw>& draws() const { return draws_; }
  std::vector<Draw> take() { return std::move(draws_); }

 private:
  StateCache states_;
  std::string prefix_;
  std::vector<Draw> draws_;
};

}  // namespace rc
