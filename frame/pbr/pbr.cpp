#include "frame/pbr/pbr.h"

#include <fmt/format.h>

#include "base/errors.h"

namespace rc {
namespace {

void validate_map(const PbrMap& map, PbrRole role, const Primitives& primitives) {
  const auto require = [&](bool condition, std::string_view what) {
    if (!condition) throw InputError(fmt::format("the {} map needs {}", name_of(role), what));
  };
  require(map.texture->target == TextureTarget::texture_2d && !map.texture->is_depth(),
          "a 2D texture of colours");
  require((map.uv_set == 0 || map.uv_set == 1) &&
              primitives.attributes[attribute::texcoord + map.uv_set],
          "UVs, and the mesh has none");
  require(is_finite(map.transform), "a finite transform");
  if (role == PbrRole::normal || role == PbrRole::clearcoat_normal) {
    require(static_cast<bool>(primitives.attributes[attribute::tangent]), "a mesh with tangents");
  }
}

}  // namespace

void validate_pbr(const Pbr& pbr, const Primitives& primitives) {
  if (pbr.vertex_colors && !primitives.attributes[attribute::color])
    throw InputError("the mesh has no colours");
  if (pbr.factors.anisotropy > 0 && !primitives.attributes[attribute::tangent])
    throw InputError("anisotropy needs a mesh with tangents");
  for (std::size_t i = 0; i < pbr_role_count; ++i) {
    if (pbr.maps.at(i)) validate_map(pbr.maps.at(i), static_cast<PbrRole>(i), primitives);
  }
}

}  // namespace rc
