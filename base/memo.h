#pragma once

#include <any>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

namespace rc {

// Values derived from an object on first use, and kept with it. The object need not know
// their types. Only the latest few are kept, so a key that keeps changing costs no memory.
class Memo {
 public:
  // Makes Value(source, key) unless it is there.
  template <class Value, class Source, class Key>
  std::shared_ptr<const Value> get(const Source& source, const Key& key) const {
    const std::lock_guard lock(mutex_);
    for (const std::any& any : entries_) {
      const auto* entry = std::any_cast<Entry<Value, Key>>(&any);
      if (entry != nullptr && entry->first == key) return entry->second;
    }
    auto value = std::make_shared<Value>(source, key);
    if (entries_.size() == most_entries) entries_.pop_front();
    entries_.emplace_back(Entry<Value, Key>(key, value));
    return value;
  }

  // Calls update(value) for each Value that is kept, after the object has changed. Nothing else may
  // be using the object or its values.
  template <class Value, class Key, class Update>
  void update(const Update& update) {
    for (const std::any& any : entries_) {
      if (const auto* entry = std::any_cast<Entry<Value, Key>>(&any)) update(*entry->second);
    }
  }

 private:
  template <class Value, class Key>
  using Entry = std::pair<Key, std::shared_ptr<Value>>;

  static constexpr std::size_t most_entries = 8;

  mutable std::mutex mutex_;
  mutable std::deque<std::any> entries_;
};

}  // namespace rc
