// Rendering, encoding and writing many frames at once, or just one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/options.h"
#include "cli/output/file_writer.h"

namespace rc::cli {

struct BatchResult {
  std::string backend;
  ivec2 size{0};  // if any frame was rendered
  int rendered = 0;
  int skipped = 0;
  std::vector<int> blank;  // the frames in which nothing shows, in order
};

BatchResult render_batch(const Scene& scene, std::span<const int> frames,
                         const RenderOptions& options, const FileWriter& writer);

}  // namespace rc::cli
