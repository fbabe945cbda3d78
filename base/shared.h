#pragma once

#include <memory>
#include <utility>

namespace rc {

// A value whose copies share one immutable object until they are edited. Equal addresses mean equal
// values, so work on it can be done once.
template <class T>
class Shared {
 public:
  Shared() : value_(default_value()) {}
  Shared(T value) : value_(std::make_shared<T>(std::move(value))) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  const T* get() const { return value_.get(); }

  // The reference is good until this is next copied.
  T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    return *value_;
  }

 private:
  static const std::shared_ptr<T>& default_value() {
    static const auto value = std::make_shared<T>();
    return value;
  }

  std::shared_ptr<T> value_;
};

}  // namespace rc
