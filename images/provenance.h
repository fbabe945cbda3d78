// What made a picture, as its PNG records it. docs/batches.md lists the text chunks.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "images/png.h"

namespace rc {

struct Provenance {
  std::string scene;                          // a hash
  std::map<std::string, std::string> assets;  // name to hash
  int frame = 0;
  std::string backend;
  std::string renderer;
  std::string version = RENDER_CUBE_VERSION;
  std::string values;  // as record_values() lists them; empty in older files
};

PngText to_png_text(const Provenance& provenance);

// Nothing unless the file is a whole PNG that this program wrote.
std::optional<Provenance> read_provenance(std::string_view file);

}  // namespace rc
