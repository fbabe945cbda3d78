// Work shared among threads. How it is cut up never depends on their number.
#pragma once

#include <cstddef>
#include <functional>

namespace rc::models {

// Calls work(0) to work(count - 1). If some throw, what the lowest of them threw is thrown.
void side_by_side(std::size_t count, const std::function<void(std::size_t)>& work);

struct Piece {
  std::size_t number;
  std::size_t begin;
  std::size_t end;
};

// For loops over vertices or triangles.
std::size_t piece_count(std::size_t items);
void in_pieces(std::size_t items, const std::function<void(Piece)>& work);

}  // namespace rc::models
