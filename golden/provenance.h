// What made a picture, as its PNG records it. docs/batches.md lists the text chunks.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/enum.h"
#include "core/png.h"

namespace rc {

struct Provenance {
  std::string scene;                          // a hash
  std::map<std::string, std::string> assets;  // name to hash
  int frame = 0;
  std::string backend;
  std::string renderer;
  std::string version = RENDER_CUBE_VERSION;
};

PngText to_png_text(const Provenance& provenance);

// Nothing unless the file is a whole PNG that this program wrote.
std::optional<Provenance> read_provenance(std::string_view file);

RC_ENUM(CauseKind, scene, asset, frame, backend, driver, program, unknown)

struct Cause {
  CauseKind kind = CauseKind::unknown;
  std::string message;
  std::string asset;  // its name, if that is the kind
};

// Why two pictures that differ do so, as far as their records tell. Never empty.
std::vector<Cause> find_causes(const std::optional<Provenance>& before,
                               const std::optional<Provenance>& after);

}  // namespace rc
