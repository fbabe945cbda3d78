#include "scenes/techniques/technique.h"

#include <stdexcept>
#include <utility>

#include "scenes/document/document.h"
#include "scenes/scene.h"

namespace rc {

// Each is defined in this folder.
using Prepare = Effect(PartResources&);
Prepare prepare_unlit, prepare_lambert, prepare_blinn_phong_vertex;
Prepare prepare_emboss, prepare_emboss_3pass, prepare_emboss_1pass, prepare_emboss_only;
Prepare prepare_object_linear, prepare_eye_linear, prepare_sphere_map;
Prepare prepare_dot3;
Prepare prepare_phong_vertex, prepare_phong, prepare_blinn_phong, prepare_cook_torrance,
    prepare_color_shift, prepare_normal_map;
Prepare prepare_pbr, prepare_shader;

std::span<const Technique> techniques() {
  static constexpr Technique table[] = {
      {"unlit", prepare_unlit},
      {"lambert", prepare_lambert},
      {"emboss", prepare_emboss, 2},
      {"emboss-3pass", prepare_emboss_3pass, 3},
      {"emboss-1pass", prepare_emboss_1pass},
      {"emboss-only", prepare_emboss_only},
      {"object-linear", prepare_object_linear},
      {"eye-linear", prepare_eye_linear},
      {"sphere-map", prepare_sphere_map},
      {"dot3", prepare_dot3},
      {"blinn-phong-vertex", prepare_blinn_phong_vertex},
      {"phong-vertex", prepare_phong_vertex},
      {"phong", prepare_phong},
      {"blinn-phong", prepare_blinn_phong},
      {"cook-torrance", prepare_cook_torrance},
      {"color-shift", prepare_color_shift},
      {"normal-map", prepare_normal_map},
      {"pbr", prepare_pbr, 1, true},
  };
  return table;
}

const Technique& technique_named(std::string_view name) {
  return techniques()[choose(name, technique_names())];
}

const Technique& shader_technique() {
  static constexpr Technique technique{"shader", prepare_shader};
  return technique;
}

std::vector<std::string_view> technique_names() { return names_in(techniques()); }

std::string_view builtin_scene(const Technique& technique) {
  static constexpr std::pair<std::string_view, std::string_view> scenes[] = {
#include "builtin_scenes.inc"
  };
  for (const auto& [name, text] : scenes) {
    if (name == technique.name) return text;
  }
  throw std::logic_error("a technique lacks its scene in scenes/builtin/");
}

}  // namespace rc
