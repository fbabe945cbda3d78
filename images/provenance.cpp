#include "images/provenance.h"

#include <fmt/format.h>

#include <charconv>
#include <iterator>
#include <sstream>

#include "base/text.h"

namespace rc {
namespace {

// Raised only if a key changes its meaning.
constexpr const char* record_format = "1";

// One line each, as sha256sum prints them.
std::string list_assets(const AssetHashes& assets) {
  std::string list;
  for (const auto& [name, hash] : assets) list += fmt::format("{}  {}\n", hash, printable(name));
  return list;
}

// Each line has numbers, two spaces and a name: a model's bounds, then the length of each clip.
std::string list_models(const std::vector<ModelMeasures>& models) {
  std::string list;
  for (const auto& [asset, lower, upper, clips] : models) {
    list += fmt::format("{} {} {} {} {} {}  {}\n", lower.x, lower.y, lower.z, upper.x, upper.y,
                        upper.z, printable(asset));
    for (const auto& [name, seconds] : clips) {
      list += fmt::format("{}  {}\n", seconds, printable(name));
    }
  }
  return list;
}

std::vector<ModelMeasures> parse_models(const std::string& list) {
  std::vector<ModelMeasures> models;
  std::istringstream lines(list);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t gap = line.find("  ");
    if (gap == std::string::npos) continue;
    std::istringstream words(line.substr(0, gap));
    const std::vector<double> n(std::istream_iterator<double>(words), {});
    const std::string name = line.substr(gap + 2);
    if (n.size() == 6) models.push_back({name, {n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
    if (n.size() == 1 && !models.empty()) models.back().clips.emplace_back(name, n[0]);
  }
  return models;
}

}  // namespace

std::string asset_name(const std::filesystem::path& path) {
  const bool is_outside = path.is_absolute() || path.native().starts_with("../");
  return is_outside ? ".../" + path.filename().string() : path.string();
}

AssetHashes parse_assets(const std::string& list) {
  AssetHashes assets;
  std::istringstream lines(list);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t gap = line.find("  ");
    if (gap != std::string::npos) assets[asset_name(line.substr(gap + 2))] = line.substr(0, gap);
  }
  return assets;
}

PngText to_png_text(const Provenance& provenance) {
  PngText text{{"Software", "render-cube"},
               {"render-cube:format", record_format},
               {"render-cube:version", provenance.version},
               {"render-cube:scene", provenance.scene},
               {"render-cube:values", provenance.values},
               {"render-cube:assets", list_assets(provenance.assets)},
               {"render-cube:frame", std::to_string(provenance.frame)},
               {"render-cube:backend", provenance.backend},
               {"render-cube:renderer", provenance.renderer}};
  if (provenance.has_inexact_names) text["render-cube:inexact"] = "1";
  if (!provenance.models.empty()) text["render-cube:models"] = list_models(provenance.models);
  return text;
}

std::optional<Provenance> read_provenance(std::string_view file) {
  PngText text = read_png_text(file).value_or(PngText());
  if (text["render-cube:format"] != record_format) return std::nullopt;
  Provenance provenance{.scene = text["render-cube:scene"],
                        .assets = parse_assets(text["render-cube:assets"]),
                        .has_inexact_names = text.contains("render-cube:inexact"),
                        .models = parse_models(text["render-cube:models"]),
                        .backend = text["render-cube:backend"],
                        .renderer = text["render-cube:renderer"],
                        .version = text["render-cube:version"],
                        .values = text["render-cube:values"]};
  const std::string& frame = text["render-cube:frame"];
  std::from_chars(frame.data(), frame.data() + frame.size(), provenance.frame);
  return provenance;
}

}  // namespace rc
