#pragma once

#include <memory>
#include <unordered_map>

namespace rc::gl {

// The GL objects that were made from things which the backend must not keep alive.
template <class Objects>
class ObjectCache {
 public:
  Objects& operator[](const std::shared_ptr<const void>& source) {
    const auto [entry, is_new] = entries_.try_emplace(source.get());
    if (is_new) entry->second.source = source;
    return entry->second.objects;
  }

  // Call before each frame: a new source may have the address of one that has died.
  template <class Delete>
  void drop_dead(Delete delete_objects) {
    std::erase_if(entries_, [&](const auto& entry) {
      const bool is_dead = entry.second.source.expired();
      if (is_dead) delete_objects(entry.second.objects);
      return is_dead;
    });
  }

 private:
  struct Entry {
    std::weak_ptr<const void> source;
    Objects objects{};
  };

  std::unordered_map<const void*, Entry> entries_;
};

}  // namespace rc::gl
