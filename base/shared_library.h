#pragma once

#include <string>

namespace rc {

// A library loaded on demand, so that the program starts fast and runs without it. It is never
// unloaded: drivers leave threads and exit handlers behind.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* soname);

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& error() const { return error_; }

  // Null if there is no such symbol.
  template <class Pointer>
  Pointer find(const char* name) const {
    return reinterpret_cast<Pointer>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_;
  std::string error_;
};

}  // namespace rc
