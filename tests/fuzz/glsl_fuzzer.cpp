// libFuzzer's entry point for the GLSL compiler and linker. An InputError is the right answer to a
// bad shader; anything else is a finding, and so is code that fails its validation.
#include <cstdint>

#include "tests/glsl/programs.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::test::error_of(std::string(data, data + size), {}, {.is_lenient = size % 2 == 1});
  return 0;
}
