// Stream sockets in Linux's abstract namespace, which leave no file behind.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace rc {

// One that could not be opened is false, with the reason in errno.
class LocalSocket {
 public:
  // The kernel chooses its name.
  static LocalSocket listening();
  static LocalSocket connected_to(std::string_view name);

  LocalSocket(LocalSocket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~LocalSocket();

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  std::string name() const;
  pid_t peer() const;

  // Never waits. Such sockets have no permissions, so this turns other users away.
  LocalSocket accept() const;

  // All the bytes, or false. Neither raises SIGPIPE.
  bool send(std::span<const std::byte> bytes) const;
  bool receive(std::span<std::byte> bytes) const;

  // With its length, which must be below a gigabyte.
  bool send_text(std::string_view text) const;
  bool receive_text(std::string& text) const;

  bool send_value(const auto& value) const { return send(std::as_bytes(std::span(&value, 1))); }
  bool receive_value(auto& value) const {
    return receive(std::as_writable_bytes(std::span(&value, 1)));
  }

 private:
  explicit LocalSocket(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace rc
