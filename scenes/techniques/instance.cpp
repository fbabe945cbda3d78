#include "scenes/techniques/instance.h"

#include <algorithm>

#include "scenes/meshes/tangents.h"

namespace rc {

TextureUnit combining(TextureHandle texture, CombineFunc func, CombineSource first,
                      CombineSource second) {
  TextureUnit unit{.texture = std::move(texture), .env = TextureEnv::combine};
  unit.rgb.combine = func;
  unit.rgb.sources = {first, second, CombineSource::constant};
  unit.alpha.combine = CombineFunc::replace;
  unit.alpha.sources[0] = CombineSource::previous;
  return unit;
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

TechniquePass& Instance::add(Shading&& shading) {
  return passes.emplace_back(mesh, std::move(shading));
}

TechniquePass& Instance::add_blended(Shading&& shading, BlendFactor src, BlendFactor dst) {
  TechniquePass& pass = add(std::move(shading));
  pass.state.ops.blend = Blend{src, dst};
  return pass;
}

TechniquePass::TechniquePass(const MeshHandle& mesh, Shading&& shading)
    : primitives(primitives_of(mesh)), state{std::move(shading)} {}

Primitives& TechniquePass::own_primitives() {
  const std::shared_ptr<Primitives> variant = variant_of(primitives);
  primitives = variant;
  return *variant;
}

}  // namespace rc
