#pragma once

#include <any>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

namespace rc {

// Values derived from an immutable object on first use, and kept with it. The object need not know
// their types. Only the latest few are kept, so a key that keeps changing costs no memory.
class Memo {
 public:
  // Makes Value(source, key) unless it is there.
  template <class Value, class Source, class Key>
  std::shared_ptr<const Value> get(const Source& source, const Key& key) const {
    using Entry = std::pair<Key, std::shared_ptr<const Value>>;
    const std::lock_guard lock(mutex_);
    for (const std::any& any : entries_) {
      const auto* entry = std::any_cast<Entry>(&any);
      if (entry != nullptr && entry->first == key) return entry->second;
    }
    auto value = std::make_shared<const Value>(source, key);
    if (entries_.size() == most_entries) entries_.pop_front();
    entries_.emplace_back(Entry(key, value));
    return value;
  }

 private:
  static constexpr std::size_t most_entries = 8;

  mutable std::mutex mutex_;
  mutable std::deque<std::any> entries_;
};

}  // namespace rc
