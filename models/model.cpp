#include "models/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "models/foreign_formats.h"
#include "models/named_files.h"
#include "models/source.h"

namespace rc {
namespace {

struct ModelFormat {
  std::string_view extension;
  models::Reader* read;
  models::FileFinder* find_files = nullptr;  // unless it names none
  FormatTraits traits;
};

constexpr auto model_formats = std::to_array<ModelFormat>({
    {".obj", models::read_obj, models::files_of_obj},
    {".gltf", models::read_gltf, models::files_of_gltf, {.is_physical = true}},
    {".glb", models::read_gltf, models::files_of_gltf, {.is_physical = true}},
    {".ply", models::read_ply, models::files_of_ply},
    {".stl", models::read_stl},
    {".off", models::read_off},
    {".xyz", models::read_xyz},
    {".fbx", models::read_with_assimp, models::files_of_fbx, {.states_up_axis = true}},
    {".dae", models::read_with_assimp, models::files_of_collada, {.states_up_axis = true}},
    {".3mf", models::read_3mf, nullptr, {.states_up_axis = true}},
    {".3ds", models::read_with_assimp, models::files_of_3ds, {.states_up_axis = true}},
});

const ModelFormat* format_of(const std::filesystem::path& path) {
  const auto* found = std::ranges::find(model_formats, lower_case(path.extension().native()),
                                        &ModelFormat::extension);
  return found == model_formats.end() ? nullptr : found;
}

[[noreturn]] void refuse_format() {
  std::string list;
  for (const ModelFormat& format : model_formats) list += fmt::format(" {}", format.extension);
  throw InputError("a model's name must end in one of" + list);
}

ModelMeasures measures_of(const Model& model) {
  models::Extent extent;
  for (const auto& [mesh, transform] : pose_model(model, 0).parts) {
    if (transform == dmat4(1)) {
      extent.add(models::Extent{mesh->bounds().lower, mesh->bounds().upper});
      continue;
    }
    for (const vec3& position : mesh->positions) extent.add(dvec3(transform * dvec4(position, 1)));
  }
  ModelMeasures measures{.lower = model.origin + extent.lower,
                         .upper = model.origin + extent.upper};
  for (const Clip& clip : model.rig.clips) measures.clips.emplace_back(clip.name, clip.seconds);
  return measures;
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) { return format_of(path) != nullptr; }

FormatTraits traits_of_model(const std::filesystem::path& path) {
  const ModelFormat* format = format_of(path);
  return format != nullptr ? format->traits : FormatTraits();
}

std::vector<std::filesystem::path> files_named_by_model(const std::filesystem::path& model,
                                                        const AssetRules& rules) {
  const ModelFormat* format = format_of(model);
  if (format == nullptr || format->find_files == nullptr) return {};
  return format->find_files(model, rules);
}

Model load_model(const std::filesystem::path& path, Assets& assets, const ModelOptions& options) {
  refuse_foreign_model(path);
  Model model;
  assets.unless_changed([&] { model = parse_model(assets.open(path), path, assets, options); });
  assets.add_measures(path, model.measures);
  return model;
}

Model parse_model(FileBytes bytes, const std::filesystem::path& path, Assets& assets,
                  const ModelOptions& options) try {
  const ModelFormat* format = format_of(path);
  if (format == nullptr) refuse_format();
  if (bytes.view().empty()) models::refuse_empty_model();
  if (bytes.view().starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the model; run `git lfs pull`");
  }
  models::Warnings warnings;
  Assets own_assets = assets.of_model(path);
  const models::Reading reading{path, own_assets, options, warnings};
  models::ModelSource source = format->read(std::move(bytes), reading);
  Model model = models::assemble(std::move(source), reading);
  model.measures = measures_of(model);
  for (const std::string& warning : warnings) {
    model.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
  }
  return model;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace rc
