#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace rc::raster {

// Uninitialised, aligned storage, on huge pages if it is big enough: first touching a megabyte in
// small pages takes as long as shading it.
template <class T>
class LargeArray {
 public:
  // The contents are lost if it has to grow.
  void reserve(std::size_t count) {
    if (count <= capacity_) return;
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t alignment = count * sizeof(T) >= huge_page / 4 ? huge_page : 64;
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    *this = {};
    items_.reset(static_cast<T*>(std::aligned_alloc(alignment, bytes)));
    if (!items_) throw std::bad_alloc();
    if (alignment == huge_page) madvise(items_.get(), bytes, MADV_HUGEPAGE);
    capacity_ = bytes / sizeof(T);
  }

  std::size_t capacity() const { return capacity_; }
  T* data() const { return items_.get(); }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  std::unique_ptr<T, Free> items_;
  std::size_t capacity_ = 0;
};

}  // namespace rc::raster
