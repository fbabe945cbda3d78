#include "images/provenance.h"

#include <fmt/format.h>

#include <charconv>
#include <sstream>

#include "base/text.h"

namespace rc {
namespace {

using AssetHashes = std::map<std::string, std::string>;

// Raised only if a key changes its meaning.
constexpr const char* record_format = "1";

// One line each, as sha256sum prints them.
std::string list_assets(const AssetHashes& assets) {
  std::string list;
  for (const auto& [name, hash] : assets) list += fmt::format("{}  {}\n", hash, printable(name));
  return list;
}

AssetHashes parse_assets(const std::string& list) {
  AssetHashes assets;
  std::istringstream lines(list);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t gap = line.find("  ");
    if (gap != std::string::npos) assets[line.substr(gap + 2)] = line.substr(0, gap);
  }
  return assets;
}

}  // namespace

PngText to_png_text(const Provenance& provenance) {
  return {{"Software", "render-cube"},
          {"render-cube:format", record_format},
          {"render-cube:version", provenance.version},
          {"render-cube:scene", provenance.scene},
          {"render-cube:values", provenance.values},
          {"render-cube:assets", list_assets(provenance.assets)},
          {"render-cube:frame", std::to_string(provenance.frame)},
          {"render-cube:backend", provenance.backend},
          {"render-cube:renderer", provenance.renderer}};
}

std::optional<Provenance> read_provenance(std::string_view file) {
  PngText text = read_png_text(file).value_or(PngText());
  if (text["render-cube:format"] != record_format) return std::nullopt;
  Provenance provenance{.scene = text["render-cube:scene"],
                        .assets = parse_assets(text["render-cube:assets"]),
                        .backend = text["render-cube:backend"],
                        .renderer = text["render-cube:renderer"],
                        .version = text["render-cube:version"],
                        .values = text["render-cube:values"]};
  const std::string& frame = text["render-cube:frame"];
  std::from_chars(frame.data(), frame.data() + frame.size(), provenance.frame);
  return provenance;
}

}  // namespace rc
