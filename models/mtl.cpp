// MTL files: the materials of an OBJ.
#include "models/source.h"
#include "models/text.h"

namespace rc::models {
namespace {

// Takes up to three numbers; `values` has the defaults for the rest.
void take_numbers(std::string_view& text, dvec3& values) {
  for (int i = 0; i < 3; ++i) {
    std::string_view rest = text;
    if (!as_number(take_word(rest))) break;
    values[i] = to_number(take_word(text));
  }
}

// One number stands for a grey.
vec3 to_color(std::string_view text) {
  dvec3 color(to_number(take_word(text)));
  if (trimmed(text).empty() || trimmed(text).starts_with('#')) return color;
  color.g = to_number(take_word(text));
  color.b = to_number(take_word(text));
  return color;
}

// Options, then a file's name, which may have spaces in it.
std::optional<MapSource> to_map(std::string_view text, const std::filesystem::path& path,
                                std::optional<float>* bump_scale = nullptr) {
  MapSource map{.named_by = path};
  dvec3 offset(0);
  dvec3 scale(1);
  while ((text = trimmed(text)).starts_with('-') && text.find(' ') != std::string_view::npos) {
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
  // Some exporters put the bump multiplier last.
  if (const auto last = text.rfind(" -bm "); last != std::string_view::npos) {
    if (bump_scale != nullptr) *bump_scale = to_number(trimmed(text.substr(last + 5)));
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
  std::optional<MapSource> emission_map;

  void read(const std::string& keyword, std::string_view rest, const std::filesystem::path& path) {
    ModelMaterial& values = source.values;
    if (keyword == "ka") values.ambient = to_color(rest);
    if (keyword == "kd") diffuse = to_color(rest);
    if (keyword == "ks") values.specular = to_color(rest);
    if (keyword == "ke") values.emission = to_color(rest);
    if (keyword == "ns") values.shininess = std::max(0.0, to_number(take_word(rest)));
    if (keyword == "d") dissolve = to_number(take_word(rest));
    if (keyword == "tr") transparency = to_number(take_word(rest));
    if (keyword == "map_kd") source.base = to_map(rest, path);
    if (keyword == "map_d") source.opacity = to_map(rest, path);
    if (keyword == "map_ke") emission_map = to_map(rest, path);
    if (keyword == "norm" || keyword == "map_kn") source.normal = to_map(rest, path);
    if (keyword == "map_bump" || keyword == "bump") {
      source.bump = to_map(rest, path, &values.bump_scale);
    }
  }

  // Reads exporters' habits as they were meant.
  MaterialSource finish() && {
    ModelMaterial& values = source.values;
    if (source.base && diffuse.value_or(vec3(0)) == vec3(0)) diffuse = vec3(1);
    // Exporters disagree on which way Tr runs, but none means that the surface is invisible.
    if (transparency == 1.0F) transparency = 0;
    const float alpha = glm::clamp(dissolve.value_or(1 - transparency.value_or(0)), 0.0F, 1.0F);
    if (diffuse || alpha < 1) values.diffuse = vec4(diffuse.value_or(vec3(0.8F)), alpha);
    // Blender writes a white Ka for every material, which would turn each colour pale.
    if (values.ambient.value_or(vec3(1)) == vec3(1)) values.ambient = diffuse;
    if (values.shininess == 0.0F) values.specular = vec3(0);
    if (emission_map) {
      if (values.emission.value_or(vec3(0)) == vec3(0)) values.emission = vec3(1);
      source.set_emission_map(*emission_map);
    }
    return std::move(source);
  }
};

}  // namespace

std::map<std::string, MaterialSource> read_mtl(std::string bytes,
                                               const std::filesystem::path& path) try {
  std::map<std::string, MtlMaterial> read;
  MtlMaterial* current = nullptr;
  for_each_statement(to_utf8(std::move(bytes)), [&](std::string_view word, std::string_view rest) {
    const std::string keyword = lower_case(word);
    if (keyword == "newmtl") {
      current = &read[std::string(rest)];
    } else if (current != nullptr) {
      current->read(keyword, rest, path);
    }
  });
  std::map<std::string, MaterialSource> materials;
  for (auto& [name, material] : read) materials[name] = std::move(material).finish();
  return materials;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace rc::models
