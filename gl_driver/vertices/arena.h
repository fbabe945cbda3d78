#pragma once

#include <memory>
#include <memory_resource>
#include <span>

namespace rc::gl {

// Memory that is freed all at once. Nothing in it is destroyed, so nothing in it may own anything.
using Arena = std::pmr::monotonic_buffer_resource;

// Numbers are left uninitialised.
template <class T>
T* make_in(Arena& arena, std::size_t count = 1) {
  T* items = std::pmr::polymorphic_allocator<T>(&arena).allocate(count);
  std::uninitialized_default_construct_n(items, count);
  return items;
}

template <class T>
std::span<const T> copy_in(Arena& arena, std::span<const T> items) {
  if (items.empty()) return {};
  T* copy = make_in<T>(arena, items.size());
  std::uninitialized_copy(items.begin(), items.end(), copy);
  return {copy, items.size()};
}

}  // namespace rc::gl
