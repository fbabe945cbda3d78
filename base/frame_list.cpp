#include "base/frame_list.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>
#include <optional>

#include "base/errors.h"

namespace rc {
namespace {

// Consumes `token`, and the spaces before it, if it comes next.
bool take(std::string_view& text, std::string_view token) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (!text.starts_with(token)) return false;
  text.remove_prefix(token.size());
  return true;
}

std::optional<std::uint32_t> take_number(std::string_view& text) {
  take(text, "");
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

}  // namespace

std::vector<int> parse_frame_list(std::string_view list, int frame_count) {
  const auto malformed = [&] {
    return InputError(fmt::format(
        "\"{}\" is not a list of frames; write it like 7, 0..59, 0..59:2 or 1,5,9", list));
  };
  std::vector<bool> chosen(frame_count);
  std::string_view rest = list;
  do {
    const auto first = take_number(rest);
    const bool is_range = take(rest, "..");
    const auto last = is_range ? take_number(rest) : first;
    const auto step = is_range && take(rest, ":") ? take_number(rest) : 1;
    if (!first || !last || !step || *step == 0 || *last < *first) throw malformed();
    for (std::int64_t frame = *first; frame <= *last; frame += *step) {
      if (frame >= frame_count) {
        throw InputError(fmt::format("there is no frame {}: the scene's frames are 0..{}", frame,
                                     frame_count - 1));
      }
      chosen[frame] = true;
    }
  } while (take(rest, ","));
  if (!rest.empty()) throw malformed();

  std::vector<int> frames;
  for (int frame = 0; frame < frame_count; ++frame) {
    if (chosen[frame]) frames.push_back(frame);
  }
  return frames;
}

}  // namespace rc
