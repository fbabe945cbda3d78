// A model's materials, each in two forms: for the classic techniques, and for physical shading.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "frame/pbr/pbr.h"
#include "frame/texture.h"
#include "images/image_decoder.h"

namespace rc {

struct ModelMap {
  // Shared by all that use one file. Its rows run from the bottom and its format is applied, so
  // that Texels need no copy of it.
  std::shared_ptr<const DecodedImage> image;
  Sampler sampler;

  // The lookup is at uv_transform * (u, v, 1), of the mesh's `uvs` (0) or `uvs2` (1), which it is
  // sure to have. Under MapChoice::classic, these two are always as they are here.
  int uv_set = 0;
  glm::dmat3 uv_transform{1};
};

enum class AlphaMode {
  from_colors,  // the file doesn't say: translucent if the diffuse colour or the base map is
  opaque,
  cut_out,
  blended,
};

// glTF's metallic-roughness material and its extensions, in linear light. Other formats' materials
// are converted to it.
struct PhysicalMaterial : PbrFactors {
  void set_base_color(std::optional<vec4> color) {
    has_base_color = color.has_value();
    base_color = color.value_or(vec4(1));
  }
  void set_roughness(float value) {
    has_roughness = true;
    roughness = value;
  }

  bool has_base_color = false;  // not if the file has none, or the mesh's colours replace it
  bool has_roughness = false;
  bool unlit = false;

  // Empty unless the model was loaded with MapChoice::all. A normal map has the file's scale
  // applied.
  std::map<PbrRole, ModelMap> maps;
};

// Colours are sRGB, as a scene's are. So are a mesh's colours, whatever the format, and they have
// the diffuse colour multiplied in and replace it. What the file leaves out is empty.
struct ModelMaterial {
  std::optional<std::size_t> number;  // among those of the file; empty if the file gives none
  std::string name;
  std::optional<vec3> ambient;
  std::optional<vec4> diffuse;
  std::optional<vec3> specular;
  std::optional<vec3> emission;
  std::optional<float> shininess;
  std::optional<float> roughness;
  std::optional<float> bump_scale;
  std::optional<ModelMap> base_map;  // with any separate opacity map as its alpha
  std::optional<ModelMap> height_map;
  std::optional<ModelMap> normal_map;
  bool flip_green = false;
  bool unlit = false;  // no light can show it: the classic techniques draw it as `unlit` does

  // These three hold for both forms.
  AlphaMode alpha_mode = AlphaMode::from_colors;
  float alpha_cutoff = 0.5F;
  bool double_sided = true;  // if not, its back faces are culled

  PhysicalMaterial physical;
};

// Which of a model's images are read and decoded.
enum class MapChoice {
  none,
  classic,
  all,
  as_needed,  // `classic`, unless that form would leave something out. Not for glTF
};

}  // namespace rc
