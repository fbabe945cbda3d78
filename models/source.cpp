#include "models/source.h"

#include <fmt/core.h>

#include <utility>

#include "base/errors.h"
#include "base/limits.h"

namespace rc::models {

// Scans are often saved as a black surface that glows with the photograph, and that can be drawn.
void MaterialSource::set_emission_map(MapSource map) {
  const vec3 factor = std::exchange(values.emission, std::nullopt).value_or(vec3(0));
  if (factor == vec3(0)) return;
  if (base || !values.diffuse || vec3(*values.diffuse) != vec3(0)) {
    warnings.emplace_back("emission maps are not applied");
    return;
  }
  base = std::move(map);
  values.diffuse = vec4(factor, values.diffuse->a);
  unlit = true;
}

std::filesystem::path find_side_file(std::string_view kind, std::string_view name,
                                     const std::filesystem::path& named_by) {
  if (const auto found = Assets::find(name, named_by)) return *found;
  // An absolute path is one on the author's machine, and the file has come along beside the model.
  if (name.starts_with('/') || name.starts_with("\\\\") || name.find(':') == 1) {
    for (auto cut = name.find_first_of("/\\"); cut != std::string_view::npos;
         cut = name.find_first_of("/\\", cut + 1)) {
      if (const auto found = Assets::find(name.substr(cut + 1), named_by)) return *found;
    }
  }
  throw InputError(
      fmt::format("{} names the {} \"{}\", which does not exist; put it there or correct the name",
                  named_by.string(), kind, name));
}

void check_triangle_count(std::int64_t count) {
  if (count <= limits::triangles) return;
  throw InputError(
      fmt::format("has more triangles than the limit of {}; decimate it", limits::triangles));
}

void refuse_no_triangles(bool has_points_or_lines) {
  throw InputError(has_points_or_lines
                       ? "the file has no triangles, only points or lines; export a surface"
                       : "the file has no triangles; export it again with a mesh selected");
}

}  // namespace rc::models
