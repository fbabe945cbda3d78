#include "golden/provenance.h"

#include <fmt/core.h>

#include <charconv>
#include <sstream>

#include "golden/text.h"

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

void add_asset_causes(const AssetHashes& before, const AssetHashes& after,
                      std::vector<Cause>& causes) {
  const auto add = [&](const std::string& name, const char* what) {
    causes.push_back({CauseKind::asset, fmt::format("the asset {} {}", name, what), name});
  };
  for (const auto& [name, hash] : after) {
    const auto old = before.find(name);
    if (old == before.end()) {
      add(name, "is new");
    } else if (old->second != hash) {
      add(name, "changed");
    }
  }
  for (const auto& [name, hash] : before) {
    if (!after.contains(name)) add(name, "is no longer used");
  }
}

}  // namespace

PngText to_png_text(const Provenance& provenance) {
  return {{"Software", "render-cube"},
          {"render-cube:format", record_format},
          {"render-cube:version", provenance.version},
          {"render-cube:scene", provenance.scene},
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
                        .version = text["render-cube:version"]};
  const std::string& frame = text["render-cube:frame"];
  std::from_chars(frame.data(), frame.data() + frame.size(), provenance.frame);
  return provenance;
}

std::vector<Cause> find_causes(const std::optional<Provenance>& before,
                               const std::optional<Provenance>& after) {
  if (!before || !after) {
    return {{CauseKind::unknown, fmt::format("the {} picture has no record of what made it",
                                             before ? "actual" : "expected")}};
  }
  std::vector<Cause> causes;
  const auto compare = [&](CauseKind kind, const char* what, const auto& from, const auto& to) {
    if (from == to) return;
    causes.push_back({kind, fmt::format("{} changed from {} to {}", what, from, to)});
  };
  if (before->scene != after->scene) causes.push_back({CauseKind::scene, "the scene changed"});
  // A record holds names in their printable form, so compare them in it.
  add_asset_causes(parse_assets(list_assets(before->assets)),
                   parse_assets(list_assets(after->assets)), causes);
  compare(CauseKind::frame, "the frame", before->frame, after->frame);
  compare(CauseKind::backend, "the backend", before->backend, after->backend);
  if (before->backend == after->backend && after->backend != "raster") {
    compare(CauseKind::driver, "the GL driver", before->renderer, after->renderer);
  }
  compare(CauseKind::program, "the program", before->version, after->version);
  if (causes.empty()) {
    causes.push_back({CauseKind::program,
                      "the recorded inputs are the same, so the program changed within its "
                      "version, or a picture was edited"});
  }
  return causes;
}

}  // namespace rc
