// Changes to bytes seldom leave a model that can be read, so most mutations of text change a whole
// number, word or line instead.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <string>

#include "tests/support/random.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace rc::test {
namespace {

constexpr auto telling_numbers = std::to_array<std::string_view>(
    {"-1",         "-0",         "0.5",        "16",
     "255",        "256",        "65535",      "65536",
     "2147483647", "4294967295", "4294967296", "999999999999999",
     "1e-45",      "1e-30",      "1e-300",     "1e19",
     "3e38",       "-3e38",      "1e39",       "1e308",
     "5120",       "5121",       "5122",       "5123",
     "5125",       "5126",       "nan",        "9223372036854775807"});

class TextMutator {
 public:
  TextMutator(std::string& text, std::uint32_t seed) : text_(text), random_(seed) {}

  void mutate() {
    const int kind = random_.integer(0, 9);
    if (kind < 3) return replace(any_run(is_in_number), std::to_string(random_.integer(0, 9)));
    if (kind < 6) return replace(any_run(is_in_number), telling_numbers[any(telling_numbers)]);
    if (kind < 8) return replace(any_run(is_in_word), std::string(any_run(is_in_word)));
    const std::string_view line = any_run(is_in_line);
    replace(line, kind == 8 ? "" : std::string(any_run(is_in_line)) + '\n' + std::string(line));
  }

 private:
  static bool is_in_number(unsigned char c) { return std::isdigit(c) != 0 || c == '.' || c == '-'; }
  static bool is_in_word(unsigned char c) { return std::isalpha(c) != 0 || c == '_'; }
  static bool is_in_line(unsigned char c) { return c != '\n'; }

  template <class List>
  std::size_t any(const List& list) {
    return random_.integer(0, static_cast<int>(list.size()) - 1);
  }

  std::string_view any_run(bool (*belongs)(unsigned char)) {
    auto start = std::find_if(text_.begin() + static_cast<int>(any(text_)), text_.end(), belongs);
    while (start != text_.begin() && belongs(start[-1])) --start;
    return {start, std::find_if_not(start, text_.end(), belongs)};
  }

  void replace(std::string_view part, std::string_view by) {
    text_.replace(part.data() - text_.data(), part.size(), by);
  }

  std::string& text_;
  Random random_;
};

// Its JSON is changed as text, and the header's two lengths follow.
void mutate_glb(std::string& glb, std::uint32_t seed) {
  std::uint32_t size = 0;
  std::memcpy(&size, &glb[12], 4);
  if (size == 0) return;
  std::string json = glb.substr(20, size);
  TextMutator(json, seed).mutate();
  glb.replace(20, size, json);
  const std::array<std::uint32_t, 2> sizes{static_cast<std::uint32_t>(glb.size()),
                                           static_cast<std::uint32_t>(json.size())};
  std::memcpy(&glb[8], sizes.data(), sizeof sizes);
}

}  // namespace
}  // namespace rc::test

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  std::string bytes(reinterpret_cast<const char*>(data), size);
  const bool is_glb = size > 20 && bytes.starts_with("glTF");
  const bool is_text = size > 0 && bytes.find('\0') >= std::min<std::size_t>(size, 90);
  if (seed % 3 == 0 || (!is_glb && !is_text)) return LLVMFuzzerMutate(data, size, most);
  is_glb ? rc::test::mutate_glb(bytes, seed) : rc::test::TextMutator(bytes, seed).mutate();
  return bytes.copy(reinterpret_cast<char*>(data), most);
}
