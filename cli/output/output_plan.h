// Which files a render writes for one input.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/enum.h"
#include "cli/inputs/scene_search.h"
#include "cli/options.h"
#include "cli/output/path_pattern.h"

namespace rc::cli {

RC_ENUM(Content, color, depth, normals, ids)
RC_ENUM(FileFormat, png, jpeg, webp, npy, mp4, webm, gif)

struct Output {
  std::string_view option;
  Content content = Content::color;
  FileFormat format = FileFormat::png;
  PathPattern path;
  std::filesystem::path as_typed;

  bool is_video() const {
    return format == FileFormat::mp4 || format == FileFormat::webm || format == FileFormat::gif;
  }
};

struct OutputPlan {
  std::vector<Output> outputs;  // the colours' comes first; none under --no-output
  std::optional<std::filesystem::path> cameras;
  std::optional<std::filesystem::path> passes;  // a folder

  const Output* video() const;
  std::span<const Output> each_frame() const;
};

// For a sweep: each output that lacks {values} gets it, as out.png becomes out-{values}.png.
RenderOptions with_values_in_outputs(RenderOptions options);

// Throws an InputError for a format that is not written.
OutputPlan plan_outputs(const RenderOptions& options, const SceneFile& input,
                        std::string_view values = values_placeholder);

// Throws unless each of these frames has files of its own, and none is a folder or a terminal.
void require_room_for(const OutputPlan& plan, std::span<const int> frames);

}  // namespace rc::cli
