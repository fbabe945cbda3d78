#pragma once

#include <cstdint>

namespace rc::gl {

// While it lives, the thread rounds to nearest, keeps subnormal numbers and traps on nothing,
// whatever the host has chosen. <cfenv> would cost more than the commands that this guards.
class StandardFloatMode {
 public:
  StandardFloatMode() : host_(read()) {
    if (is_unusual()) write(standard);
  }
  ~StandardFloatMode() {
    if (is_unusual()) write(host_);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#if defined(__x86_64__)
  using Word = std::uint32_t;  // MXCSR
  static constexpr Word standard = 0x1F80;
  static constexpr Word status_flags = 0x3F;
  static Word read() { return __builtin_ia32_stmxcsr(); }
  static void write(Word word) { asm volatile("ldmxcsr %0" : : "m"(word) : "memory"); }
#elif defined(__aarch64__)
  using Word = std::uint64_t;  // FPCR
  static constexpr Word standard = 0;
  static constexpr Word status_flags = 0;
  static Word read() {
    Word word = 0;
    asm volatile("mrs %0, fpcr" : "=r"(word));
    return word;
  }
  static void write(Word word) { asm volatile("msr fpcr, %0" : : "r"(word) : "memory"); }
#else
#error "The driver needs to know this processor's floating-point control register"
#endif

  bool is_unusual() const { return (host_ & ~status_flags) != standard; }

  Word host_;
};

}  // namespace rc::gl
