#include "models/meshes/welding.h"

#include <algorithm>
#include <numeric>

#include "models/parallel.h"

namespace rc::models {
namespace {

struct HashedItem {
  std::uint32_t index;
  std::uint32_t hash;
};

// One table of all the items would be too large for the cache, and could not be shared by threads.
// So each piece of the list is sorted into buckets by its hashes, and each bucket gets a table.
class Buckets {
 public:
  template <class HashAt>
  Buckets(std::size_t items, HashAt hash_at)
      : count_(std::min<std::size_t>(items / 8192 + 1, 512)),
        items_(items),
        starts_(piece_count(items), Indices(count_ + 1)) {
    in_pieces(items, [&](Piece piece) {
      Indices hashes(piece.end - piece.begin);
      for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_at(piece.begin + i) >> 32;
      sort_piece(piece, hashes);
    });
  }

  std::size_t count() const { return count_; }

  // Sets first[i] for each item of the bucket that is equal to an earlier one.
  template <class AreEqual>
  void find_first(std::size_t bucket, AreEqual are_equal, Indices& first) const {
    std::size_t size = 0;
    for (const Indices& starts : starts_) size += starts[bucket + 1] - starts[bucket];
    const std::size_t slots = std::bit_ceil(2 * size);
    Welder<HashedItem> welder(slots);
    welder.reserve(size);
    const auto are_alike = [&](const HashedItem& a, const HashedItem& b) {
      return a.hash == b.hash && are_equal(a.index, b.index);
    };
    for (const Indices& starts : starts_) {
      for (std::size_t i = starts[bucket]; i < starts[bucket + 1]; ++i) {
        const HashedItem item = items_[i];
        const HashedItem& found = welder[welder.add(item.hash & (slots - 1), item, are_alike)];
        if (found.index != item.index) first[item.index] = found.index;
      }
    }
  }

 private:
  void sort_piece(Piece piece, const Indices& hashes) {
    const auto bucket_of = [&](std::uint64_t hash) { return hash * count_ >> 32; };
    Indices& starts = starts_[piece.number];
    starts[0] = piece.begin;
    for (const std::uint32_t hash : hashes) ++starts[bucket_of(hash)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = hashes.size(); i-- > 0;) {
      items_[--starts[bucket_of(hashes[i])]] = {static_cast<std::uint32_t>(piece.begin + i),
                                                hashes[i]};
    }
  }

  std::size_t count_;
  LargeVector<HashedItem> items_;
  std::vector<Indices> starts_;  // of each piece's buckets
};

template <class HashAt, class AreEqual>
Indices first_equal_items(std::size_t count, HashAt hash_at, AreEqual are_equal) {
  const Buckets buckets(count, hash_at);
  Indices first = first_indices(count);
  side_by_side(buckets.count(), [&](std::size_t i) { buckets.find_first(i, are_equal, first); });
  return first;
}

}  // namespace

Indices first_equal(const std::vector<std::uint64_t>& keys) {
  return first_equal_items(
      keys.size(), [&](std::size_t i) { return hash_of_words(keys[i]); },
      [&](std::size_t a, std::size_t b) { return keys[a] == keys[b]; });
}

Indices first_equal(const std::vector<vec3>& positions) {
  return first_equal_items(
      positions.size(), [&](std::size_t i) { return hash_of(positions[i]); },
      [&](std::size_t a, std::size_t b) { return positions[a] == positions[b]; });
}

void weld(Primitive& mesh) {
  if (mesh.is_faceted) return;
  const auto hash_at = [&](std::size_t i) {
    std::uint64_t hash = hash_of(mesh.positions[i]);
    if (!mesh.normals.empty()) hash ^= hash_of(mesh.normals[i], 1);
    if (!mesh.uvs.empty()) hash ^= hash_of(mesh.uvs[i], 2);
    if (!mesh.uvs2.empty()) hash ^= hash_of(mesh.uvs2[i], 3);
    if (!mesh.colors.empty()) hash ^= hash_of(mesh.colors[i], 4);
    if (!mesh.tangents.empty()) hash ^= hash_of(mesh.tangents[i], 5);
    return hash;
  };
  const auto are_equal = [&](std::size_t a, std::size_t b) {
    bool equal = true;
    for_each_attribute(mesh, [&](const auto& list) { equal = equal && list[a] == list[b]; });
    return equal;
  };
  Indices numbers = first_equal_items(mesh.positions.size(), hash_at, are_equal);
  std::uint32_t next = 0;
  if (std::ranges::all_of(numbers, [&](std::uint32_t first) { return first == next++; })) return;
  Indices kept;
  kept.reserve(numbers.size());
  for (std::uint32_t i = 0; i < numbers.size(); ++i) {
    const bool is_first = numbers[i] == i;
    numbers[i] = is_first ? kept.size() : numbers[numbers[i]];
    if (is_first) kept.push_back(i);
  }
  for (std::uint32_t& index : mesh.indices) index = numbers[index];
  keep_vertices(mesh, kept);
}

}  // namespace rc::models
