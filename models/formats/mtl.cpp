#include "models/formats/mtl.h"

#include <algorithm>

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

std::optional<ImageChannel> to_channel(std::string_view letter) {
  constexpr std::string_view letters = "rgbml";  // as ImageChannel; m is for matte
  const std::size_t index = letter.size() == 1 ? letters.find(lower_case(letter)) : letters.npos;
  return index == letters.npos ? std::nullopt : std::optional(static_cast<ImageChannel>(index));
}

// Options, then a file's name, which may have spaces in it. Each kind of map heeds only some.
enum class MapKind { color, scalar, bump };
std::optional<MapSource> to_map(std::string_view text, const std::filesystem::path& path,
                                MapKind kind) {
  MapSource map{.named_by = path};
  dvec3 offset(0);
  dvec3 scale(1);
  dvec3 levels(0, 1, 0);
  dvec3 turbulence(0);
  const std::map<std::string_view, dvec3*> lists{
      {"-o", &offset}, {"-s", &scale}, {"-mm", &levels}, {"-t", &turbulence}};
  while ((text = trimmed(text)).starts_with('-') && text.find_first_of(" \t") != text.npos) {
    const std::string option = lower_case(take_word(text));
    if (lists.contains(option)) {
      take_numbers(text, *lists.at(option));
      continue;
    }
    const std::string value = lower_case(take_word(text));
    if (option == "-bm" && kind == MapKind::bump) map.scale = to_number(value);
    if (option == "-imfchan" && kind != MapKind::color) map.channel = to_channel(value);
    if (option == "-clamp" && value == "on") map.sampler.wrap.fill(Wrap::clamp_to_edge);
  }
  if (before_comment(text) != text && !Assets::find(unquoted(text), path))
    text = before_comment(text);
  // Some exporters put the bump multiplier last.
  if (const auto last = text.rfind("-bm");
      last != text.npos && last > 0 && is_space(text[last - 1])) {
    if (kind == MapKind::bump) map.scale = to_number(trimmed(text.substr(last + 3)));
    text = trimmed(text.substr(0, last));
  }
  if (text.empty()) return std::nullopt;
  map.name = unquoted(text);
  map.uv_transform = {scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1};
  if (kind == MapKind::bump) {
    map.scale *= levels.y;  // a bias makes no slope
  } else {
    map.bias = levels.x;
    map.gain = levels.y;
  }
  return map;
}

struct MtlMaterial {
  MaterialSource source;
  std::optional<vec3> diffuse;
  std::optional<float> dissolve;
  std::optional<float> transparency;
  std::optional<vec3> transmission;
  std::optional<float> ior;
  std::optional<double> illumination_model;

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
    if (keyword == "pr") values.physical.set_roughness(share());
    if (keyword == "pm") values.physical.metallic = share();
    if (keyword == "ps") values.physical.sheen_color = vec3(static_cast<float>(share()));
    if (keyword == "pc") values.physical.clearcoat = share();
    if (keyword == "pcr") values.physical.clearcoat_roughness = share();
    // Most materials have no use for these, so a fault in one is not worth a warning.
    if (std::string_view words = rest; !as_number(take_word(words))) return;
    if (keyword == "tf") transmission = to_color(rest);
    if (keyword == "ni") ior = number();
    if (keyword == "illum") illumination_model = number();
  }

  void read_map(const std::string& keyword, std::string_view rest,
                const std::filesystem::path& path) {
    const auto color = [&] { return to_map(rest, path, MapKind::color); };
    const auto scalar = [&] { return to_map(rest, path, MapKind::scalar); };
    if (keyword == "map_kd") source.set(PbrRole::base, color());
    if (keyword == "map_ke") source.set(PbrRole::emission, color());
    if (keyword == "map_ps") source.set(PbrRole::sheen_color, color());
    if (keyword == "map_d") source.opacity = scalar();
    if (keyword == "map_pr") source.roughness = scalar();
    if (keyword == "map_pm") source.metallic = scalar();
    if (keyword == "map_bump" || keyword == "bump") source.bump = to_map(rest, path, MapKind::bump);
    if (keyword == "norm" || keyword == "map_kn") {
      std::optional<MapSource> normals = to_map(rest, path, MapKind::bump);
      if (normals) normals->channel.reset();
      source.set(PbrRole::normal, std::move(normals));
    }
    if (keyword == "map_orm" || keyword == "map_rma") read_packed_map(keyword.substr(4), scalar());
  }

  // `letters` says which channel has the occlusion ('o' or 'a'), the roughness and the metallic.
  void read_packed_map(std::string_view letters, const std::optional<MapSource>& map) {
    if (!map) return;
    const auto channel = [&](const char* names) {
      MapSource one = *map;
      one.channel = static_cast<ImageChannel>(letters.find_first_of(names));
      return one;
    };
    source.set(PbrRole::occlusion, channel("oa"));
    source.roughness = channel("r");
    source.metallic = channel("m");
  }

  void read(const std::string& keyword, std::string_view rest, const std::filesystem::path& path) {
    try {
      read_map(keyword, rest, path);
      read_value(keyword, before_comment(rest));
    } catch (const InputError& error) {
      source.warnings.push_back(fmt::format("{}: material \"{}\": {} is left out: {}",
                                            path.string(), source.values.name, keyword,
                                            error.what()));
    }
  }

  // These three read exporters' habits as they were meant.
  float settle_opacity() {
    if (source.opacity) {
      if (dissolve == 0.0F) dissolve = 1;  // in Blender 2.7, the map takes the value's place
      const MapSource* base = source.find(PbrRole::base);
      if (base != nullptr && base->name == source.opacity->name && !source.opacity->channel) {
        source.opacity->channel = ImageChannel::alpha;
      }
    }
    // Exporters disagree on which way Tr runs, but none means that the surface is invisible.
    if (transparency == 1.0F) transparency = 0;
    return glm::clamp(dissolve.value_or(1 - transparency.value_or(0)), 0.0F, 1.0F);
  }

  void settle_classic() {
    ModelMaterial& values = source.values;
    if (source.maps.contains(PbrRole::base) && diffuse.value_or(vec3(0)) == vec3(0))
      diffuse = vec3(1);
    const float alpha = settle_opacity();
    if (diffuse || alpha < 1) values.diffuse = vec4(diffuse.value_or(vec3(0.8F)), alpha);
    // Blender writes a white Ka for every material, which would turn each colour pale.
    if (values.ambient.value_or(vec3(1)) == vec3(1)) values.ambient = diffuse;
    if (values.shininess == 0.0F || illumination_model == 1.0) values.specular = vec3(0);
    if (source.maps.contains(PbrRole::emission) && values.emission.value_or(vec3(0)) == vec3(0)) {
      values.emission = vec3(1);
    }
    if (source.bump) values.bump_scale = source.bump->scale;
    if (illumination_model == 0.0 && values.diffuse) values.physical.unlit = true;
  }

  void settle_physical() {
    PhysicalMaterial& physical = source.values.physical;
    // With the PBR extension, Ni and Tf mean what they do in glTF. Beside Ns they are often
    // placeholders: Ni 1 would take every reflection away, and Tf 1 make everything glass.
    if ((physical.has_roughness || source.roughness) && !source.values.shininess) {
      if (ior > 1.0F) physical.ior = std::min(*ior, 1000.0F);
      const vec3 through = glm::clamp(transmission.value_or(vec3(0)), 0.0F, 1.0F);
      physical.transmission = (through.r + through.g + through.b) / 3;
    }
    // A map multiplies its value, but a zero beside a map is one more placeholder.
    const PhysicalMaterial given = physical;
    source.derive_physical();
    if (given.metallic > 0) physical.metallic = given.metallic;
    if (given.has_roughness && given.roughness > 0) physical.set_roughness(given.roughness);
    if (source.maps.contains(PbrRole::sheen_color) && given.sheen_color == vec3(0)) {
      physical.sheen_color = vec3(1);
    }
    if (physical.sheen_color != vec3(0)) physical.sheen_roughness = 0.5F;  // MTL has no word for it
  }

  MaterialSource finish() && {
    settle_classic();
    settle_physical();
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
