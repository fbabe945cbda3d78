#include "scenes/techniques/technique.h"

#include <algorithm>
#include <map>

#include "scenes/meshes/tangents.h"
#include "scenes/scene.h"

namespace rc {

// Each is defined in techniques/.
using Prepare = Effect(Surface&);
Prepare prepare_unlit, prepare_lambert, prepare_blinn_phong_vertex;
Prepare prepare_emboss, prepare_emboss_3pass, prepare_emboss_1pass, prepare_emboss_only;
Prepare prepare_object_linear, prepare_eye_linear, prepare_sphere_map;
Prepare prepare_dot3;
Prepare prepare_phong_vertex, prepare_phong, prepare_blinn_phong, prepare_cook_torrance,
    prepare_color_shift, prepare_normal_map;
Prepare prepare_pbr;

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

const Technique& unlit_technique() { return techniques()[0]; }

std::vector<std::string_view> technique_names() { return names_in(techniques()); }

std::string_view builtin_scene(const Technique& technique) {
  const std::map<std::string_view, std::string_view> scenes{
#include "builtin_scenes.inc"
  };
  return scenes.at(technique.name);
}

Lighting Instance::lighting() const {
  return {view.lights, factors, !mesh->colors.empty(), two_side};
}

FixedFunction Instance::unlit(std::initializer_list<TextureUnit> units) const {
  FixedFunction shading{.color = factors.has_diffuse ? factors.diffuse : vec4(1)};
  std::ranges::copy_if(units, std::back_inserter(shading.units),
                       [](const TextureUnit& unit) { return unit.texture != nullptr; });
  return shading;
}

FixedFunction Instance::lambert(std::initializer_list<TextureUnit> units) const {
  FixedFunction shading = unlit(units);
  shading.lighting = lighting();
  shading.lighting->material.specular = vec3(0);
  shading.lighting->material.shininess = 0;
  return shading;
}

std::vector<vec3> Instance::light_in_tangent_space() const {
  const dvec4 light = glm::inverse(pose.mesh_to_eye) * dvec4(view.lights->sources[0].position);
  const Mesh& m = *mesh;
  std::vector<vec3> directions(m.positions.size());
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const dvec3 normal = unit_or(m.normals[i], {0, 0, 1});
    const dvec3 tangent(m.tangents[i]);
    const dvec3 bitangent = glm::cross(normal, tangent) * double{m.tangents[i].w};
    const dvec3 toward = unit_or(dvec3(light) - dvec3(m.positions[i]) * light.w, normal);
    directions[i] = toward * glm::dmat3(tangent, bitangent, normal);
  }
  return directions;
}

TechniquePass& Instance::add(Shading shading) {
  return passes.emplace_back(TechniquePass{primitives_of(mesh), {std::move(shading)}});
}

TechniquePass& Instance::add_blended(Shading shading, BlendFactor src, BlendFactor dst) {
  TechniquePass& pass = add(std::move(shading));
  pass.state.ops.blend = Blend{src, dst};
  return pass;
}

Primitives& TechniquePass::own_primitives() {
  const std::shared_ptr<Primitives> variant = variant_of(primitives);
  primitives = variant;
  return *variant;
}

}  // namespace rc
