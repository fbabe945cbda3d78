#include "models/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <utility>

#include "base/errors.h"
#include "base/limits.h"

namespace rc::models {
namespace {

// By its name, or else by its index.
template <class Item, class Name, class Describe>
std::optional<std::size_t> chosen_among(const std::vector<Item>& items, Name name,
                                        const std::optional<std::string>& wanted,
                                        std::string_view kind, Describe describe) {
  if (!wanted) return std::nullopt;
  const auto named = std::ranges::find(items, *wanted, name);
  if (named != items.end()) return named - items.begin();
  std::string list;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (std::to_string(i) == *wanted) return i;
    list += fmt::format("{}{} {}", i == 0 ? "" : ", ", i, describe(items[i]));
  }
  throw InputError(fmt::format("there is no {} \"{}\"; {}", kind, *wanted,
                               items.empty() ? fmt::format("the model has no {}s", kind)
                                             : fmt::format("its {}s are {}", kind, list)));
}

}  // namespace

void ModelSource::set_only_mesh(std::vector<Primitive> primitives, const dvec3& origin) {
  meshes.push_back(std::move(primitives));
  placements.emplace_back();
  rig.nodes.push_back({.translation = origin});
}

std::optional<std::filesystem::path> find_side_file(Assets& assets, std::string_view name,
                                                    const std::filesystem::path& named_by,
                                                    bool has_tails) {
  auto as_written = assets.locate(name, named_by);
  if (as_written && assets.may_read(*as_written)) return as_written;
  if (has_tails || name.starts_with('/') || name.starts_with("\\\\") || name.find(':') == 1) {
    for (auto cut = name.find_first_of("/\\"); cut != std::string_view::npos;
         cut = name.find_first_of("/\\", cut + 1)) {
      auto found = assets.locate(name.substr(cut + 1), named_by);
      if (found && assets.may_read(*found)) return found;
    }
  }
  return as_written;
}

std::string without_percent_escapes(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    name += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return name;
}

std::string missing_file_text(std::string_view kind, std::string_view name,
                              const std::filesystem::path& named_by, const Reading& reading) {
  const std::string who = named_by == reading.path ? "" : named_by.string() + " ";
  return fmt::format("{}names the {} \"{}\", which does not exist", who, kind, name);
}

std::optional<std::size_t> chosen_clip(const std::vector<Clip>& clips,
                                       const ModelOptions& options) {
  return chosen_among(clips, &Clip::name, options.clip, "clip", [](const Clip& clip) {
    return fmt::format("\"{}\" ({:.3g} s)", clip.name, clip.seconds);
  });
}

std::optional<std::size_t> chosen_variant(const std::vector<std::string>& names,
                                          const ModelOptions& options) {
  return chosen_among(names, std::identity(), options.variant, "variant",
                      [](const std::string& name) { return fmt::format("\"{}\"", name); });
}

void check_element_count(std::int64_t count) {
  if (count <= limits::triangles) return;
  throw InputError(fmt::format(
      "has more triangles, lines or points than the limit of {}; decimate it", limits::triangles));
}

void check_part_count(std::int64_t count) {
  if (count <= limits::draws) return;
  throw InputError(fmt::format("has more parts than the limit of {}; join some", limits::draws));
}

void refuse_empty_model() {
  throw InputError(
      "the file has no triangles, lines or points; export it again with a mesh selected");
}

void refuse_short_file() {
  throw InputError("the file holds less than its header claims; copy or export it again");
}

}  // namespace rc::models
