#pragma once

#include <string>
#include <type_traits>
#include <utility>

namespace rc::models {

// Carries values between two processes of this program. One function, transfer(Channel&, T&), lists
// a type's members for both directions.
class Channel {
 public:
  Channel() = default;
  explicit Channel(std::string received) : bytes_(std::move(received)), receiving_(true) {}

  std::string take_bytes() && { return std::move(bytes_); }

  template <class... Values>
  void operator()(Values&... values) {
    (carry(values), ...);
  }

 private:
  template <class T>
  void carry(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof(T));
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t count = value.size();
      carry(count);
      value.resize(count);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        if (count != 0) copy(value.data(), count * sizeof(value[0]));
      } else {
        for (auto& element : value) carry(element);
      }
    } else {
      transfer(*this, value);
    }
  }

  void copy(void* data, std::size_t size) {
    if (receiving_) {
      position_ += bytes_.copy(static_cast<char*>(data), size, position_);
    } else {
      bytes_.append(static_cast<const char*>(data), size);
    }
  }

  std::string bytes_;
  std::size_t position_ = 0;
  bool receiving_ = false;
};

}  // namespace rc::models
