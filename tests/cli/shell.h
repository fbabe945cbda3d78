// A user's shell in an empty folder, with the real program on its PATH.
#pragma once

#include <string>
#include <vector>

#include "images/image.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

struct Outcome {
  int code = -1;
  std::string out;
  std::string err;
  long peak_megabytes = 0;
};

using Names = std::vector<std::string>;

class Shell : public ScratchFolder {
 public:
  Outcome run(const std::string& command) const;

  // Both check the exit code. The second also looks for `message` on standard error.
  Outcome succeed(const std::string& command) const { return expect(0, command); }
  Outcome expect(int code, const std::string& command, const std::string& message = "") const;

  std::string read(const std::string& name) const;
  Image picture(const std::string& name) const;

  // Every file under a folder, hidden ones too, sorted.
  Names files(const std::string& folder = ".") const;
};

// A 40x40 scene in which a plane covers the 20x20 pixels from 10,10. `object` holds the plane's
// keys, and `more` further keys of the scene, each followed by a comma.
std::string card_scene(const std::string& object = R"("passes": [{"color": "#ff0000"}])",
                       const std::string& more = "");

// The card slides right by one pixel a frame.
std::string sliding_card_scene(const std::string& more = "");

// The card shows the file tex.png.
std::string textured_card_scene();

// An OBJ file of one triangle.
std::string triangle_model();

// The rasterizer, and those of OpenGL that this system has.
Names all_backends();

std::string plain_png(ivec2 size, Rgba8 color);

}  // namespace rc::test
