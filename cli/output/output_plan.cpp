#include "cli/output/output_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/output/destinations.h"

namespace rc::cli {
namespace {

struct Extension {
  std::string_view text;
  FileFormat format;
};

constexpr auto color_extensions = std::to_array<Extension>({{".jpg", FileFormat::jpeg},
                                                            {".jpeg", FileFormat::jpeg},
                                                            {".webp", FileFormat::webp},
                                                            {".mp4", FileFormat::mp4},
                                                            {".webm", FileFormat::webm},
                                                            {".gif", FileFormat::gif}});

FileFormat format_of(std::string_view option, Content content, const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().native());
  if (content != Content::color) {
    if (extension == ".npy") return FileFormat::npy;
    if (extension == ".png") return FileFormat::png;
    throw InputError(fmt::format("{} {}: end the name in .npy or .png", option, path.string()));
  }
  const auto* known = std::ranges::find(color_extensions, extension, &Extension::text);
  if (known != color_extensions.end()) return known->format;
  if (!promises_another_format(path)) return FileFormat::png;
  throw InputError(
      fmt::format("{} {}: cannot write this format; end the name in .png, .jpg or .webp, or for a "
                  "video in .mp4, .webm or .gif",
                  option, path.string()));
}

void require_frame_number(const Output& output, std::size_t frame_count) {
  if (frame_count == 1 || output.path.has_frame_number()) return;
  const std::filesystem::path& path = output.as_typed;
  std::error_code ignored;
  const bool is_folder = !path.has_filename() || is_directory(path, ignored);
  const std::string stem = path == "-" ? "out" : path.stem().string();
  const std::string extension = path.has_extension() ? path.extension() : ".png";
  const auto example =
      is_folder ? path / "####.png" : path.parent_path() / (stem + "-####" + extension);
  throw InputError(
      fmt::format("{} frames cannot all go to {}; put # where the frame number belongs, as in "
                  "{} {}, {}or choose one with --frames",
                  frame_count, path.string(), output.option, shell_quote(example.native()),
                  output.content == Content::color ? "name a video (.mp4), " : ""));
}

}  // namespace

const Output* OutputPlan::video() const {
  return !outputs.empty() && outputs.front().is_video() ? &outputs.front() : nullptr;
}

std::span<const Output> OutputPlan::each_frame() const {
  return std::span(outputs).subspan(video() != nullptr ? 1 : 0);
}

RenderOptions with_values_in_outputs(RenderOptions options) {
  const auto lacks_values = [](const std::filesystem::path& path) {
    return path.native().find(values_placeholder) == std::string::npos;
  };
  const auto add_values = [&](std::filesystem::path& path) {
    if (!lacks_values(path) || path == "-" || is_stream(path)) return;
    require_not_folder(path);
    path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), values_placeholder,
                                      path.extension().string()));
  };
  add_values(options.output);
  for (auto* path : {&options.depth, &options.normals, &options.ids, &options.save_cameras}) {
    if (*path) add_values(**path);
  }
  if (options.dump_passes && lacks_values(*options.dump_passes))
    *options.dump_passes /= values_placeholder;
  return options;
}

OutputPlan plan_outputs(const RenderOptions& options, const SceneFile& input,
                        std::string_view values) {
  OutputPlan plan;
  if (options.no_output) return plan;
  const std::string file = input.file();
  const auto add = [&](std::string_view option, Content content, const auto& pattern) {
    const PathPattern path(pattern, input.name, file, values);
    plan.outputs.push_back(
        {option, content, format_of(option, content, path.text()), path, pattern});
  };
  add("-o", Content::color, options.output);
  if (options.depth) add("--depth", Content::depth, *options.depth);
  if (options.normals) add("--normals", Content::normals, *options.normals);
  if (options.ids) add("--ids", Content::ids, *options.ids);
  if (options.save_cameras) {
    plan.cameras = expand_names(options.save_cameras->native(), input.name, file, values);
    require_json_destination("--save-cameras", *plan.cameras);
  }
  if (options.dump_passes) {
    plan.passes = expand_names(options.dump_passes->native(), input.name, file, values);
  }
  if (const Output* video = plan.video(); video != nullptr && video->path.has_frame_number()) {
    throw InputError(fmt::format("-o {}: a video holds all the frames; leave out the #",
                                 options.output.string()));
  }
  return plan;
}

void require_room_for(const OutputPlan& plan, std::span<const int> frames) {
  for (const Output& output : plan.each_frame()) require_frame_number(output, frames.size());
  for (const Output& output : plan.outputs) require_not_folder(output.path.text());
  if (plan.cameras) require_not_folder(*plan.cameras);
  if (!plan.outputs.empty()) require_not_terminal("-o", plan.outputs.front().path.text());
  // Patterns that differ may still meet, as #.png and ##.png do at frame 10.
  for (std::size_t a = 1; a < plan.outputs.size(); ++a) {
    for (const Output& other : std::span(plan.outputs).first(a)) {
      const std::filesystem::path path = other.path.of_frame(frames.back());
      if (path != plan.outputs[a].path.of_frame(frames.back())) continue;
      throw InputError(fmt::format("{} and {} would both write {}", other.option,
                                   plan.outputs[a].option, path.string()));
    }
  }
}

}  // namespace rc::cli
