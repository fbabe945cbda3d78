// What made a picture, as its PNG records it. docs/batches.md lists the text chunks.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/math.h"
#include "images/png.h"

namespace rc {

using AssetHashes = std::map<std::string, std::string>;  // by asset_name()

// What a fitted camera hides of a model, and a still of its clips.
struct ModelMeasures {
  std::string asset;
  dvec3 lower{0};
  dvec3 upper{0};
  std::vector<std::pair<std::string, double>> clips;  // names and seconds
};

struct Provenance {
  std::string scene;  // a hash
  AssetHashes assets;
  bool has_inexact_names = false;     // a file was not where its name says, or nowhere
  std::vector<ModelMeasures> models;  // only under a fitted camera
  int frame = 0;
  std::string backend;
  std::string renderer;
  std::string version = RENDER_CUBE_VERSION;
  std::string values;  // as record_values() lists them; empty in older files
};

// An asset's name, from its path from the input's folder. Pictures are shared, so the folders
// outside that one stay unnamed.
std::string asset_name(const std::filesystem::path& path);

// From the list that a record holds.
AssetHashes parse_assets(const std::string& list);

PngText to_png_text(const Provenance& provenance);

// Nothing unless the file is a whole PNG that this program wrote.
std::optional<Provenance> read_provenance(std::string_view file);

}  // namespace rc
