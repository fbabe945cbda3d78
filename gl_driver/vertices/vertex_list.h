// Vertices that arrive one at a time, on their way to becoming Primitives.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gl_driver/vertices/arena.h"
#include "gl_driver/vertices/assembly.h"
#include "gl_driver/vertices/attributes.h"

namespace rc::gl {

// An attribute is kept for every vertex only once it has been seen to vary.
class VertexList {
 public:
  // Values that are not in `touched` are those of the vertex before.
  void add(const AttributeValues& values, AttributeSet touched) {
    if (count_ == capacity_ || count_ == 0 || (touched & ~varying_) != 0) prepare(values, touched);
    for_each_attribute(varying_, [&](int which) { columns_[which][count_] = values[which]; });
    ++count_;
  }

  std::uint32_t size() const { return count_; }
  void clear() { count_ = 0; }

  // Good until the list next changes.
  Attribute view(int which) const;

  // The distinct vertices that `elements` uses. Its indices are changed to match.
  VertexList welded(Elements& elements) const;

  // A copy, with only the `wanted` attributes, and with bounds. It is in `memory`.
  PrimitivesHandle primitives(Topology topology, const Elements& elements, AttributeSet wanted,
                              Arena& memory) const;
  PrimitivesHandle owned_primitives(Topology topology, const Elements& elements,
                                    AttributeSet wanted) const;

 private:
  void prepare(const AttributeValues& values, AttributeSet touched);

  std::uint32_t count_ = 0;
  std::uint32_t capacity_ = 0;  // of the columns that vary
  AttributeSet varying_ = 0;
  AttributeValues constants_{};
  std::array<std::vector<vec4>, attribute::count> columns_;
};

// Of the first `count` positions. There are none if any is not finite, or has a w.
std::optional<Bounds> bounds_of(const Attribute& positions, std::uint32_t count);

}  // namespace rc::gl
