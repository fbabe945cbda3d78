#include "cli/arguments/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/errors.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "base/text.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

std::optional<int> whole_number(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<double> real_number(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<ivec2> number_pair(std::string_view text, std::string_view separator) {
  const std::size_t split = text.find(separator);
  if (split == std::string_view::npos) return std::nullopt;
  const auto first = whole_number(text.substr(0, split));
  const auto second = whole_number(text.substr(split + separator.size()));
  if (!first || !second) return std::nullopt;
  return ivec2(*first, *second);
}

std::size_t index_of_name(std::string_view text, std::span<const std::string_view> names,
                          std::string_view what) {
  const auto found = std::ranges::find(names, lower_case(text), lower_case);
  if (found == names.end()) {
    throw InputError(fmt::format("\"{}\" is not {}; {}", text, what, suggest(text, names)));
  }
  return found - names.begin();
}

}  // namespace

int parse_integer(std::string_view text, int least, int most) {
  const auto number = whole_number(text);
  if (!number || *number < least || *number > most) {
    throw InputError(fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most));
  }
  return *number;
}

double parse_number(std::string_view text) {
  if (const auto number = real_number(text)) return *number;
  throw InputError(fmt::format("\"{}\" is not a number", text));
}

double parse_positive(std::string_view text) {
  const double number = real_number(text).value_or(0);
  if (number <= 0) throw InputError(fmt::format("\"{}\" is not a number above 0", text));
  return number;
}

int parse_msaa(std::string_view text) {
  const int samples = whole_number(text).value_or(0);
  if (samples != 1 && samples != 4) {
    throw InputError(fmt::format("cannot use \"{}\"; use 1 or 4, and --samples for more", text));
  }
  return samples;
}

glm::dvec2 parse_view(std::string_view text) {
  const std::size_t comma = text.find(',');
  const auto azimuth = real_number(text.substr(0, comma));
  const auto elevation = real_number(comma == std::string_view::npos ? "" : text.substr(comma + 1));
  if (!azimuth || !elevation) {
    throw InputError(fmt::format(
        "\"{}\" is not an azimuth and an elevation in degrees; write it like 30,20", text));
  }
  return {*azimuth, *elevation};
}

int parse_samples(std::string_view text) {
  const int samples = whole_number(text).value_or(0);
  if (samples != 1 && samples != 4 && samples != 9 && samples != 16) {
    throw InputError(fmt::format("\"{}\" is not a square grid; use 1, 4, 9 or 16", text));
  }
  return samples;
}

ivec2 parse_size(std::string_view text) {
  auto size = number_pair(lower_case(text), "x");
  if (!size) size = number_pair(text, "\u00D7");
  if (!size || std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > limits::image_side) {
    throw InputError(fmt::format(
        "cannot use \"{}\"; write it like 1920x1080, with each side from 1 to the limit of {}",
        text, limits::image_side));
  }
  return *size;
}

ivec2 parse_pixel(std::string_view text) {
  const auto pixel = number_pair(text, ",");
  if (!pixel) throw InputError(fmt::format("\"{}\" is not a pixel; write it like 320,240", text));
  return *pixel;
}

Shard parse_shard(std::string_view text) {
  const auto pair = number_pair(text, "/");
  if (!pair || pair->y < 1) {
    throw InputError(fmt::format("\"{}\" is not a shard; write it like 0/4", text));
  }
  if (pair->x < 0 || pair->x >= pair->y) {
    throw InputError(
        fmt::format("there is no shard {0}; they count from 0, so use 0/{1} to {2}/{1}", text,
                    pair->y, pair->y - 1));
  }
  return {pair->x, pair->y};
}

BackendName parse_backend(std::string_view text) {
  return static_cast<BackendName>(index_of_name(text, names_of<BackendName>(), "a backend"));
}

std::string parse_simd(std::string_view text) {
  const std::vector<std::string> targets = raster::simd_targets();
  const std::vector<std::string_view> names(targets.begin(), targets.end());
  return targets[index_of_name(text, names, "a SIMD target that this CPU can run")];
}

std::filesystem::path parse_path(std::string_view text) {
  if (text.empty()) throw InputError("the path is empty");
  return text;
}

std::filesystem::path parse_folder(std::string_view text) {
  if (std::error_code ignored; !std::filesystem::is_directory(text, ignored)) {
    throw InputError(fmt::format("\"{}\" is not a folder", text));
  }
  return text;
}

}  // namespace rc::cli
