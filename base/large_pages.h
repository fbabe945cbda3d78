// Memory for big buffers. First touching a megabyte of small pages takes as long as shading it, and
// a tile's rows would each be on a page of their own.
#pragma once

#include <cstddef>
#include <vector>

namespace rc {

// Aligned to a cache line, and on huge pages if it is big enough. Throws bad_alloc.
void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes) noexcept;

// For memory that another allocator gave, before it is first touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

template <class T>
struct LargeAllocator {
  using value_type = T;
  LargeAllocator() = default;
  template <class Other>
  explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_large(count * sizeof(T))); }
  void deallocate(T* items, std::size_t count) { free_large(items, count * sizeof(T)); }
  bool operator==(const LargeAllocator&) const = default;

  // resize() leaves new items unset, so the threads that fill them are the first to touch them.
  void construct(T* /*item*/) {}
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace rc
