// Finding vertices that are equal.
#pragma once

#include <bit>
#include <functional>
#include <utility>

#include "models/meshes/primitive.h"

namespace rc::models {

// Its upper half is the well-mixed one.
inline std::uint64_t hash_of_words(std::uint64_t first, std::uint64_t second = 0) {
  return (std::rotl(first * 0x9E3779B97F4A7C15, 29) ^ second) * 0xBF58476D1CE4E5B9;
}

// Of a vector of floats. Adding zero makes -0 and +0 alike, as they are to ==.
template <class Vector>
std::uint64_t hash_of(const Vector& vector, std::uint64_t hash = 0) {
  for (int i = 0; i < Vector::length(); ++i) {
    hash =
        std::rotl((hash ^ std::bit_cast<std::uint32_t>(vector[i] + 0.0F)) * 0x9E3779B97F4A7C15, 29);
  }
  return hash * 0xBF58476D1CE4E5B9;
}

// Numbers distinct keys in the order in which they come. It is a hash table whose user picks each
// key's slot: the index of its position if the file has one, and otherwise some bits of a hash.
template <class Key>
class Welder {
 public:
  struct Entry {
    Key key;
    std::uint32_t slot;
    std::uint32_t earlier;  // in the same slot
  };

  explicit Welder(std::size_t slots) : latest_(slots, no_index) {}

  void reserve(std::size_t count) { entries_.reserve(count); }
  const Key& operator[](std::uint32_t number) const { return entries_[number].key; }

  // The time must stay linear where very many keys share a slot, as at the apex of a cone. So only
  // the latest are searched, and equal keys may then stay apart.
  template <class AreEqual = std::equal_to<>>
  std::uint32_t add(std::uint32_t slot, const Key& key, AreEqual are_equal = {}) {
    std::uint32_t found = latest_[slot];
    for (int tries = 0; found != no_index && tries < 32; ++tries) {
      if (are_equal(entries_[found].key, key)) return found;
      found = entries_[found].earlier;
    }
    entries_.push_back({key, slot, latest_[slot]});
    return latest_[slot] = entries_.size() - 1;
  }

  // The next key starts another mesh.
  LargeVector<Entry> take() {
    for (const Entry& entry : entries_) latest_[entry.slot] = no_index;
    return std::exchange(entries_, {});
  }

 private:
  Indices latest_;
  LargeVector<Entry> entries_;
};

// For each item, the first that is equal to it.
Indices first_equal(const std::vector<vec3>& positions);
Indices first_equal(const std::vector<std::uint64_t>& keys);

// Merges the vertices that are equal in every attribute. Facets keep their own.
void weld(Primitive& mesh);

}  // namespace rc::models
