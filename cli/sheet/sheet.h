// --sheet: pictures side by side in one, each with its label.
#pragma once

#include <string>
#include <vector>

#include "cli/sheet/grid.h"
#include "cli/sheet/lettering.h"
#include "images/image.h"
#include "images/scene_values.h"

namespace rc::cli {

struct Cell {
  Image picture;                   // as its own PNG would hold it
  Rgba8 background{0};             // the scene's
  std::vector<std::string> label;  // its lines
  std::string scene;               // a hash
  int frame = 0;
};

struct Sheet {
  Image picture;
  bool is_opaque = true;

  // For its record.
  std::string cells;   // where each one is, and what it shows
  SceneValues values;  // by which compare names the cells that changed
};

// Each picture is copied as it is, alpha too, and then let go of. All else is opaque.
Sheet compose_sheet(std::vector<Cell> cells, const Grid& grid, Lettering& lettering);

}  // namespace rc::cli
