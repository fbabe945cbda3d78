#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/output/output_plan.h"
#include "scenes/scene.h"

namespace rc::cli {

struct CamerasFile {
  std::string text;  // NeRF's transforms.json, with a blank seal
  std::vector<int> frames;
  std::string warning;  // empty if there is none
};

// Of the `chosen` frames, and of the others that the file at the plan's `cameras` has now. Throws
// an InputError if replacing that file would lose anything else.
CamerasFile cameras_file(const Scene& scene, std::span<const int> chosen, const OutputPlan& plan,
                         double depth_scale);

// As that file names an output.
std::string path_from_cameras(const std::filesystem::path& output, const OutputPlan& plan);

}  // namespace rc::cli
