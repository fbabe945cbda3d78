#include "models/3mf/properties.h"

#include <algorithm>
#include <charconv>

#include "models/formats/text.h"
#include "models/materials/color.h"

namespace rc::models {
namespace {

// "#RRGGBB" or "#RRGGBBAA".
vec4 to_3mf_color(std::string_view text, Warnings& warnings) {
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) ||
      std::from_chars(&text[1], text.end(), bits, 16).ptr != text.end()) {
    warnings.insert(broken_colors_warning);
    return vec4(1);
  }
  if (text.size() == 7) bits = bits << 8 | 255;
  return vec4(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0F;
}

}  // namespace

bool Properties3mf::read(std::string_view name, const XmlTag& tag) {
  const auto add = [&](const Property3mf& property) { groups_[group_["id"]].push_back(property); };
  if (name == "color") {
    add({Property3mf::painted, to_3mf_color(tag["color"], reading_.warnings)});
  } else if (name == "tex2coord") {
    std::string_view u = tag["u"];
    std::string_view v = tag["v"];
    add({.material = textures_.try_emplace(group_["texid"], no_index).first->second,
         .uv = vec2(take_number_or_nan(u), take_number_or_nan(v))});
  } else if (name == "base") {
    add(base(tag));
  } else if (name == "composite") {
    add(composite(tag["values"]));
  } else if (name == "multi") {
    add(layered(tag["pindices"]));
  } else if (name == "texture2d") {
    add_texture(tag);
  } else if (name == "pbmetallic") {
    const auto share = [&](const char* key, double otherwise) -> float {
      return tag[key].empty() ? otherwise : std::clamp(to_number(tag[key]), 0.0, 1.0);
    };
    finishes_[group_["id"]].push_back(
        {.metallic = share("metallicness", 0), .roughness = share("roughness", 1)});
  } else if (name == "basematerials" || name == "colorgroup" || name == "texture2dgroup" ||
             name == "compositematerials" || name == "multiproperties" ||
             name == "pbmetallicdisplayproperties") {
    for (const char* key :
         {"id", "texid", "matid", "matindices", "pids", "blendmethods", "displaypropertiesid"}) {
      group_[key] = tag[key];
      // Each member of the group goes through these lists.
      if (group_[key].size() > 1000)
        throw InputError(fmt::format("{} lists too many; mix fewer", key));
    }
    const std::string& finish = group_["displaypropertiesid"];
    if (!finish.empty() && (name != "basematerials" || !finishes_.contains(finish))) {
      reading_.warnings.insert("display properties are left out, but for metallic base materials");
    }
  } else {
    return false;
  }
  return true;
}

Property3mf Properties3mf::at(std::string_view group, std::string_view index) const {
  if (group.empty()) return {};
  const auto known = groups_.find(group);
  const auto place = static_cast<std::size_t>(index.empty() ? 0 : to_integer(index));
  if (known != groups_.end() && place < known->second.size()) return known->second[place];
  reading_.warnings.insert("materials that the file doesn't define are left out");
  return {};
}

std::uint32_t Properties3mf::add_material(std::string_view name, const vec4& color) {
  const std::uint32_t number = materials_.size();
  MaterialSource& material = materials_.emplace_back();
  material.values = {
      .number = number, .name = std::string(name), .ambient = color, .diffuse = color};
  material.derive_physical();
  return number;
}

vec4 Properties3mf::color_of(const Property3mf& property) const {
  if (property.color) return *property.color;
  if (property.material >= materials_.size()) return vec4(1);
  return materials_[property.material].values.diffuse.value_or(vec4(1));
}

void Properties3mf::add_texture(const XmlTag& tag) {
  const auto wrap = [&](const char* key) {
    if (tag[key] == "mirror") return Wrap::mirrored_repeat;
    return tag[key] == "clamp" || tag[key] == "none" ? Wrap::clamp_to_edge : Wrap::repeat;
  };
  const auto [image, is_new] = images_.try_emplace(Package::key_of(tag["path"]));
  if (is_new) image->second = package_.read(tag["path"]);
  MapSource map{.name = std::string(tag["path"]),
                .named_by = reading_.path,
                .embedded = image->second,
                .sampler = {.wrap = {wrap("tilestyleu"), wrap("tilestylev")}}};
  if (tag["filter"] == "nearest") {
    map.sampler.min_filter = MinFilter::nearest;
    map.sampler.mag_filter = MagFilter::nearest;
  }
  textures_[std::string(tag["id"])] = add_material(map.name, vec4(1));
  materials_.back().set(PbrRole::base, map);
  materials_.back().values.alpha_mode = AlphaMode::opaque;
}

Property3mf Properties3mf::base(const XmlTag& tag) {
  vec4 color = to_3mf_color(tag["displaycolor"], reading_.warnings);
  if (color.a == 0) color.a = 1;  // some writers' word for no transparency
  const std::uint32_t material = add_material(tag["name"], color);
  const std::vector<PbrFactors>& finishes = finishes_[group_["displaypropertiesid"]];
  if (const std::size_t place = groups_[group_["id"]].size(); place < finishes.size()) {
    materials_.back().values.physical.metallic = finishes[place].metallic;
    materials_.back().values.physical.set_roughness(finishes[place].roughness);
  }
  return {material};
}

// Base materials in given shares, or in equal ones if all are zero.
Property3mf Properties3mf::composite(std::string_view shares) {
  vec4 weighted(0);
  vec4 equal(0);
  std::string_view indices = group_["matindices"];
  while (!indices.empty()) {
    const vec4 color(vec3(linear_of(color_of(at(group_["matid"], take_word(indices))))), 1);
    if (!shares.empty()) weighted += color * std::max<float>(to_number(take_word(shares)), 0);
    equal += color;
  }
  const vec4 sum = weighted.a > 0 ? weighted : equal;
  return sum.a > 0 ? Property3mf{Property3mf::painted, encode_srgb(sum / sum.a)} : Property3mf{};
}

// Layers are blended in linear light. Of textures only the last is drawn, and hides what it is
// mixed with.
Property3mf Properties3mf::layered(std::string_view indices) {
  std::string_view groups = group_["pids"];
  std::string_view methods = group_["blendmethods"];
  Property3mf result{Property3mf::painted};
  vec3 color(1);
  for (int i = 0; !groups.empty(); ++i) {
    const Property3mf layer = at(take_word(groups), take_word(indices));
    const vec4 own = linear_of(color_of(layer));
    // What lies on a base material is always mixed with it.
    const bool multiplies =
        i > 0 && take_word(methods) == "multiply" && (result.color || result.uv);
    if (layer.uv ? result.uv || (i > 0 && !multiplies) : result.uv && !multiplies) {
      reading_.warnings.insert("layers are not mixed with a texture; it is drawn opaque");
      if (!layer.uv) continue;
    }
    color = multiplies ? color * vec3(own) : glm::mix(color, vec3(own), i == 0 ? 1 : own.a);
    if (layer.uv || !result.uv) result = layer;
  }
  if (!result.uv) result.material = Property3mf::painted;
  result.color = vec4(encode_srgb(color), 1);
  return result;
}

}  // namespace rc::models
