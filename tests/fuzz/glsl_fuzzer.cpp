// libFuzzer's entry points for the GLSL compiler and linker. An InputError is the right answer to a
// bad shader; anything else is a finding, and so is code that fails its validation.
#include <cstdint>

#include "tests/glsl/mutations.h"
#include "tests/glsl/programs.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  const std::string text = rc::test::mutated(std::string(data, data + size), random);
  return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::test::error_of(std::string(data, data + size), {}, {.is_lenient = size % 2 == 1});
  return 0;
}
