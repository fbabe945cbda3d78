#pragma once

#include <memory>
#include <mutex>

namespace rc {

// A value derived from an immutable object on first use, and kept as long as that object. The
// object need not know the value's type, but every caller must ask for the same one.
class Memo {
 public:
  template <class Value, class Source>
  const Value& get(const Source& source) const {
    const std::lock_guard lock(mutex_);
    if (!value_) value_ = std::make_shared<Value>(source);
    return *static_cast<const Value*>(value_.get());
  }

 private:
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const void> value_;
};

}  // namespace rc
