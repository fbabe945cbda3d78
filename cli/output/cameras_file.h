#pragma once

#include <span>
#include <string>

#include "cli/output/output_plan.h"
#include "scenes/scene.h"

namespace rc::cli {

// NeRF's transforms.json for these frames, with a blank seal. The plan has `cameras`.
std::string cameras_file(const Scene& scene, std::span<const int> frames, const OutputPlan& plan);

// As that file names an output.
std::string path_from_cameras(const std::filesystem::path& output, const OutputPlan& plan);

}  // namespace rc::cli
