#include "models/formats/mtl.h"

#include "base/text.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

// From a '#' that follows a space. One within a word may be part of a file's name.
std::string_view before_comment(std::string_view text) {
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    if (at == 0 || is_space(text[at - 1])) return trimmed(text.substr(0, at));
  }
  return text;
}

// Takes up to three numbers; `values` has the defaults for the rest.
void take_numbers(std::string_view& text, dvec3& values) {
  for (int i = 0; i < 3; ++i) {
    std::string_view rest = text;
    if (!as_number(take_word(rest))) break;
    values[i] = to_number(take_word(text));
  }
}

// One number stands for a grey. After "xyz" they are CIE's.
vec3 to_color(std::string_view text) {
  const bool is_xyz = text.starts_with("xyz");
  if (is_xyz) take_word(text);
  dvec3 color(to_number(take_word(text)));
  if (trimmed(text).empty()) return color;
  color.g = to_number(take_word(text));
  color.b = to_number(take_word(text));
  const glm::dmat3 rows(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570);
  return is_xyz ? glm::clamp(color * rows, 0.0, 1.0) : color;
}

// Options, then a file's name, which may have spaces in it.
std::optional<MapSource> to_map(std::string_view text, const std::filesystem::path& path,
                                std::optional<float>* bump_scale = nullptr) {
  MapSource map{.named_by = path};
  dvec3 offset(0);
  dvec3 scale(1);
  while ((text = trimmed(text)).starts_with('-') && text.find_first_of(" \t") != text.npos) {
    const std::string_view option = take_word(text);
    dvec3 unused(0);
    if (option == "-o" || option == "-s" || option == "-t" || option == "-mm") {
      take_numbers(text, option == "-o" ? offset : option == "-s" ? scale : unused);
      continue;
    }
    const std::string_view value = take_word(text);
    if (option == "-bm" && bump_scale != nullptr) *bump_scale = to_number(value);
    if (option == "-clamp" && value == "on") map.sampler.wrap.fill(Wrap::clamp_to_edge);
  }
  if (before_comment(text) != text && !Assets::find(unquoted(text), path))
    text = before_comment(text);
  // Some exporters put the bump multiplier last.
  if (const auto last = text.rfind("-bm");
      last != text.npos && last > 0 && is_space(text[last - 1])) {
    if (bump_scale != nullptr) *bump_scale = to_number(trimmed(text.substr(last + 3)));
    text = trimmed(text.substr(0, last));
  }
  if (text.empty()) return std::nullopt;
  map.name = unquoted(text);
  map.uv_transform = {scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1};
  return map;
}

struct MtlMaterial {
  MaterialSource source;
  std::optional<vec3> diffuse;
  std::optional<float> dissolve;
  std::optional<float> transparency;

  void read_value(const std::string& keyword, std::string_view rest) {
    ModelMaterial& values = source.values;
    const auto number = [&] { return to_number(take_word(rest)); };
    const auto share = [&] { return std::clamp(number(), 0.0, 1.0); };
    if (rest.starts_with("-halo")) take_word(rest);
    if (keyword == "ka") values.ambient = to_color(rest);
    if (keyword == "kd") diffuse = to_color(rest);
    if (keyword == "ks") values.specular = to_color(rest);
    if (keyword == "ke") values.emission = to_color(rest);
    if (keyword == "ns") values.shininess = std::max(0.0, number());
    if (keyword == "d") dissolve = number();
    if (keyword == "tr") transparency = number();
    if (keyword == "pr") values.physical.roughness = share();
    if (keyword == "pm") values.physical.metallic = share();
    if (keyword == "pc") values.physical.clearcoat = share();
    if (keyword == "pcr") values.physical.clearcoat_roughness = share();
  }

  void read_map(const std::string& keyword, std::string_view rest,
                const std::filesystem::path& path) {
    if (keyword == "map_kd") source.set(PbrRole::base, to_map(rest, path));
    if (keyword == "map_ke") source.set(PbrRole::emission, to_map(rest, path));
    if (keyword == "norm" || keyword == "map_kn") source.set(PbrRole::normal, to_map(rest, path));
    if (keyword == "map_d") source.opacity = to_map(rest, path);
    if (keyword == "map_pr") source.roughness = to_map(rest, path);
    if (keyword == "map_pm") source.metallic = to_map(rest, path);
    if (keyword == "map_bump" || keyword == "bump") {
      source.bump = to_map(rest, path, &source.values.bump_scale);
    }
  }

  void read(const std::string& keyword, std::string_view rest, const std::filesystem::path& path) {
    read_map(keyword, rest, path);
    try {
      read_value(keyword, before_comment(rest));
    } catch (const InputError& error) {
      source.warnings.push_back(fmt::format("{}: material \"{}\": {} is left out: {}",
                                            path.string(), source.values.name, keyword,
                                            error.what()));
    }
  }

  // Reads exporters' habits as they were meant.
  MaterialSource finish() && {
    ModelMaterial& values = source.values;
    if (source.maps.contains(PbrRole::base) && diffuse.value_or(vec3(0)) == vec3(0))
      diffuse = vec3(1);
    // Exporters disagree on which way Tr runs, but none means that the surface is invisible.
    if (transparency == 1.0F) transparency = 0;
    const float alpha = glm::clamp(dissolve.value_or(1 - transparency.value_or(0)), 0.0F, 1.0F);
    if (diffuse || alpha < 1) values.diffuse = vec4(diffuse.value_or(vec3(0.8F)), alpha);
    // Blender writes a white Ka for every material, which would turn each colour pale.
    if (values.ambient.value_or(vec3(1)) == vec3(1)) values.ambient = diffuse;
    if (values.shininess == 0.0F) values.specular = vec3(0);
    if (source.maps.contains(PbrRole::emission) && values.emission.value_or(vec3(0)) == vec3(0)) {
      values.emission = vec3(1);
    }
    source.derive_physical();
    return std::move(source);
  }
};

std::map<std::string, MaterialSource> read_mtl(const FileBytes& bytes,
                                               const std::filesystem::path& path) try {
  std::map<std::string, MtlMaterial> read;
  MtlMaterial* current = nullptr;
  for_each_statement(to_utf8(bytes).view(), [&](std::string_view word, std::string_view rest) {
    const std::string keyword = lower_case(word);
    if (keyword == "newmtl") {
      current = &read[std::string(rest)];
      current->source.values.name = rest;
    } else if (current != nullptr) {
      current->read(keyword, rest, path);
    }
  });
  std::map<std::string, MaterialSource> materials;
  for (auto& [name, material] : read) materials[name] = std::move(material).finish();
  // "Material #25" is a name, so what looks like a comment goes only if nothing is named by the
  // rest.
  for (const auto& entry : read) {
    materials.try_emplace(std::string(before_comment(entry.first)), materials[entry.first]);
  }
  return materials;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace

void MtlLibraries::read(std::string_view names) {
  const bool is_one_file = reading_.assets.locate(names, reading_.path).has_value();
  if (!is_one_file) names = before_comment(names);
  std::string_view rest = names;
  if (is_one_file || !lower_case(take_word(rest)).ends_with(".mtl")) {
    if (!names.empty()) read_library(names);
    return;
  }
  while (!names.empty()) read_library(take_word(names));
}

void MtlLibraries::read_library(std::string_view name) {
  const auto& [path, assets, options, warnings] = reading_;
  name = unquoted(name);
  // Renaming a model and its material file leaves the old name inside the model.
  const std::string namesake = path.stem().string() + ".mtl";
  if (!assets.locate(name, path) && assets.locate(namesake, path)) {
    warnings.insert(fmt::format("there is no \"{}\", so {} is used", name, namesake));
    name = namesake;
  }
  if (const auto file = find_side_file(assets, name, path)) {
    if (files_.insert(*file).second) defined_.merge(read_mtl(assets.open(*file), *file));
    return;
  }
  const std::string text = missing_file_text("material file", name, path, reading_);
  if (assets.rules().needs_material_files && !assets.rules().allow_missing) {
    throw InputError(text + "; put it there, correct the name, or give --allow-missing");
  }
  warnings.insert(text + ", so its faces are plain");
  lacks_a_file_ = true;
}

std::optional<std::size_t> MtlLibraries::use(const std::string& name) {
  const auto [known, is_new] = numbers_.try_emplace(name);
  if (!is_new) return known->second;
  auto found = defined_.find(name);
  if (found == defined_.end() && name.find("# ") != std::string::npos) {
    found = defined_.find(std::string(before_comment(name)));
  }
  if (found != defined_.end()) {
    known->second = used_.size();
    used_.emplace_back(found->second).values.number = known->second;
  } else if (!lacks_a_file_) {
    reading_.warnings.insert(
        fmt::format("no material file defines \"{}\", so its faces are plain", name));
  }
  return known->second;
}

}  // namespace rc::models
