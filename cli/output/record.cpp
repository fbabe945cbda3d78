#include "cli/output/record.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "base/errors.h"
#include "base/files.h"

namespace rc::cli {
namespace {

constexpr std::string_view seal_label = "render-cube:seal ";
constexpr std::string_view blank_digits = "0000000000000000";
constexpr std::string_view assets_label = "\nrender-cube:assets\n";
constexpr const char* assets_key = "render-cube:assets";

// What decides a file's content. A record's other keys follow from these.
std::string essentials(const Record& record) {
  std::string text;
  for (const char* key : {"format", "version", "scene", "assets", "inexact", "frame", "backend",
                          "renderer", "draw", "content"}) {
    const auto found = record.find(fmt::format("render-cube:{}", key));
    if (found != record.end()) text += fmt::format("{}={}\n", key, found->second);
  }
  return text;
}

Pieces followed_by(Pieces body, std::string_view tail) {
  return [body = std::move(body), tail](const auto& take) {
    body(take);
    take(tail);
  };
}

// Fills in the seal, and returns whether it was right already. `file` may be only the end of one,
// behind `body`.
bool renew_seal(std::string& file, const Record& record, const Pieces& body = one_piece({})) {
  const std::size_t label = file.find(seal_label);
  if (label == std::string::npos) return false;
  const std::size_t digits = label + seal_label.size();
  const std::string before = file.substr(digits, blank_digits.size());
  file.replace(digits, blank_digits.size(), blank_digits);
  const std::string hash = content_hash(essentials(record) + content_hash(followed_by(body, file)));
  file.replace(digits, hash.size(), hash);
  return before == hash;
}

std::string bytes_or_nothing(const std::filesystem::path& path) {
  try {
    std::error_code ignored;
    return exists(path, ignored) ? read_file(path, std::numeric_limits<std::int64_t>::max()) : "";
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

std::string blank_seal() { return fmt::format("{}{}", seal_label, blank_digits); }

std::string note_of(const Record& record) {
  constexpr std::size_t longest = 60'000;
  const std::string& assets = record.at(assets_key);
  return assets.size() > longest ? blank_seal()
                                 : fmt::format("{}{}{}\n", blank_seal(), assets_label, assets);
}

bool has_seal(std::string_view file) { return file.find(seal_label) != std::string_view::npos; }

std::string seal(std::string file, const Record& record) {
  renew_seal(file, record);
  return file;
}

Pieces seal(Pieces body, std::string tail, const Record& record) {
  renew_seal(tail, record, body);
  return [body = std::move(body), tail = std::move(tail)](const auto& take) {
    followed_by(body, tail)(take);
  };
}

bool is_up_to_date(const std::filesystem::path& path, const Record& record) {
  std::string file = bytes_or_nothing(path);
  const std::optional<PngText> text = read_png_text(file);
  return text ? essentials(*text) == essentials(record) : renew_seal(file, record);
}

std::optional<AssetHashes> recorded_assets(const std::filesystem::path& path) {
  const std::string file = bytes_or_nothing(path);
  if (const auto provenance = read_provenance(file)) return provenance->assets;
  const std::size_t label = file.find(assets_label);
  if (label == std::string::npos) return std::nullopt;
  const std::size_t start = label + assets_label.size();
  return parse_assets(file.substr(start, file.find("\n\n", start - 1) + 1 - start));
}

}  // namespace rc::cli
