#include "gl_driver/vertices/vertex_list.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace rc::gl {
namespace {

using Bits = std::array<std::uint64_t, 2>;

}  // namespace

void VertexList::prepare(const AttributeValues& values, AttributeSet touched) {
  if (count_ == 0) {
    constants_ = values;
    varying_ = bit(attribute::position);
  }
  if (count_ == capacity_) {
    if (capacity_ > 1U << 29) throw std::bad_alloc();
    const std::uint32_t capacity = std::max(256U, 2 * capacity_);
    for_each_attribute(varying_, [&](int which) { columns_[which].resize(capacity); });
    capacity_ = capacity;
  }
  for_each_attribute(touched & ~varying_, [&](int which) {
    if (std::bit_cast<Bits>(values[which]) == std::bit_cast<Bits>(constants_[which])) return;
    columns_[which].resize(capacity_);
    std::fill_n(columns_[which].begin(), count_, constants_[which]);
    varying_ |= bit(which);
  });
}

Attribute VertexList::view(int which) const {
  if ((varying_ & bit(which)) != 0) return {&columns_[which][0].x, 4, 4};
  return {&constants_[which].x, 0, 4};
}

VertexList VertexList::welded(Elements& elements) const {
  const AttributeSet compared = varying_ & drawn_attributes;
  const auto bits = [&](int which, std::uint32_t vertex) {
    return std::bit_cast<Bits>(columns_[which][vertex]);
  };
  const auto hash = [&](std::uint32_t vertex) {
    std::uint64_t sum = 0;
    for_each_attribute(compared, [&](int which) {
      for (const auto word : bits(which, vertex))
        sum = (sum ^ sum >> 29 ^ word) * 0x9E3779B97F4A7C15;
    });
    return sum >> 32;
  };
  const auto are_equal = [&](std::uint32_t a, std::uint32_t b) {
    bool equal = true;
    for_each_attribute(compared, [&](int which) { equal &= bits(which, a) == bits(which, b); });
    return equal;
  };

  // An open hash table of places in `kept`. Vertices end up in the order of their first use.
  constexpr std::uint32_t empty = ~0U;
  std::vector<std::uint32_t> table(std::bit_ceil(std::size_t{count_} * 2), empty);
  std::vector<std::uint32_t> kept;
  for (std::uint32_t& index : elements.indices) {
    std::size_t slot = hash(index) & (table.size() - 1);
    while (table[slot] != empty && !are_equal(kept[table[slot]], index)) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == empty) {
      table[slot] = static_cast<std::uint32_t>(kept.size());
      kept.push_back(index);
    }
    index = table[slot];
  }

  VertexList result;
  result.count_ = result.capacity_ = static_cast<std::uint32_t>(kept.size());
  result.varying_ = compared;
  result.constants_ = constants_;
  for_each_attribute(compared, [&](int which) {
    for (const std::uint32_t i : kept) result.columns_[which].push_back(columns_[which][i]);
  });
  return result;
}

PrimitivesHandle VertexList::primitives(Topology topology, const Elements& elements,
                                        AttributeSet wanted, Arena& memory) const {
  auto result = make_primitives(wanted, memory);
  result->topology = topology;
  result->vertex_count = count_;
  result->indices = copy_in(memory, std::span(elements.indices));
  result->edge_flags = copy_in(memory, std::span(elements.edge_flags));

  const auto varies = [&](int which) { return (varying_ & bit(unaliased(which))) != 0; };
  const auto values_of = [&](int which) {
    return varies(which) ? std::span(columns_[unaliased(which)].data(), count_)
                         : std::span(&constants_[which], 1);
  };
  std::size_t floats = 0;
  for_each_attribute(wanted, [&](int which) {
    int size = 0;
    for (const vec4& value : values_of(which)) size = std::max(size, size_needed(which, value));
    view_in(*result, which).size = size;
    floats += size * values_of(which).size();
  });

  // Each value is copied whole, and the next overwrites the floats that it does not need.
  auto* next = make_in<float>(memory, floats + 4);
  for_each_attribute(wanted, [&](int which) {
    Attribute& packed = view_in(*result, which);
    packed.data = next;
    packed.stride = varies(which) ? packed.size : 0;
    for (const vec4& value : values_of(which)) {
      std::memcpy(next, &value, sizeof value);
      next += packed.size;
    }
  });
  result->bounds = bounds_of(result->attributes[attribute::position], count_);
  return result;
}

PrimitivesHandle VertexList::owned_primitives(Topology topology, const Elements& elements,
                                              AttributeSet wanted) const {
  const auto memory = std::make_shared<Arena>();
  const auto result =
      std::make_shared<Primitives>(*primitives(topology, elements, wanted, *memory));
  result->owners = {memory};
  return result;
}

std::optional<Bounds> bounds_of(const Attribute& positions, std::uint32_t count) {
  if (!positions || positions.size > 3 || count == 0) return std::nullopt;
  Bounds bounds{positions[0], positions[0]};
  float zero_if_finite = 0;
  for (std::uint32_t axis = 0; axis < positions.size; ++axis) {
    float lower = bounds.lower[axis];
    float upper = lower;
    for (std::size_t i = 0; i < count; ++i) {
      const float value = positions.at(i)[axis];
      lower = std::min(lower, value);
      upper = std::max(upper, value);
      zero_if_finite += value * 0;
    }
    bounds.lower[axis] = lower;
    bounds.upper[axis] = upper;
  }
  return zero_if_finite == 0 ? std::optional(bounds) : std::nullopt;
}

}  // namespace rc::gl
