// The variants, uniforms and tables of physically based shading.
#include "frame/pbr/pbr.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>

#include "base/errors.h"
#include "base/limits.h"
#include "frame/pbr/albedo.h"
#include "gl_backend/glsl/pbr_brdf_glsl.h"
#include "gl_backend/glsl/pbr_glsl.h"
#include "gl_backend/glsl/pbr_output_glsl.h"
#include "gl_backend/glsl/programs.h"
#include "gl_backend/state/texture_state.h"

namespace rc::gl {
namespace {

// The maps that a material has are numbered in the order of their roles.
constexpr int environment_unit = 0;
constexpr int albedo_unit = 1;
constexpr int behind_unit = 2;

int unit_of_map(int number) {
  const int unit = behind_unit + 1 + number;
  return unit < first_shadow_unit ? unit : unit + limits::lights;
}

std::string texel_macros(const PbrMaps& maps) {
  std::string text;
  int number = 0;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const PbrMap& map = maps.at(i);
    text += fmt::format("#define {}_texel ", names_of<PbrRole>()[i]);
    text +=
        map ? fmt::format("texture2D(maps[{0}], (uv_transforms[{0}] * vec3(uvs.{1}, 1.0)).xy)\n",
                          number++, map.uv_set == 0 ? "xy" : "zw")
            : "vec4(1.0)\n";
  }
  return text + fmt::format("#define MAPS {}\n", std::max(number, 1));
}

// A source is known by its address.
const char* fragment_source() {
  static const std::string text = std::string(pbr_brdf_glsl) + pbr_material_glsl + pbr_output_glsl;
  return text.c_str();
}

void upload_floats(const Api& gl, ivec2 size, const vec3* texels) {
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, size.x, size.y, 0, GL_RGB, GL_FLOAT, texels);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// The levels' sides do not halve as mipmaps' do, so they stand one above the other in an atlas.
ivec2 atlas_size(const Environment& environment) {
  ivec2 size(0);
  for (int level = 0; level < Environment::level_count; ++level) {
    const int stride = environment.specular(level).stride();
    size = {std::max(size.x, stride), size.y + stride};
  }
  return size;
}

void upload_atlas(const Api& gl, const Environment& environment) {
  const ivec2 size = atlas_size(environment);
  std::vector<vec3> atlas(static_cast<std::size_t>(size.x) * size.y);
  auto row = atlas.begin();
  for (int level = 0; level < Environment::level_count; ++level) {
    const OctahedralMap& map = environment.specular(level);
    for (int y = -1; y <= map.side; ++y, row += size.x)
      std::copy_n(&map.at(-1, y), map.stride(), row);
  }
  upload_floats(gl, size, atlas.data());
}

void set_environment(const Pbr& pbr, Program& program, TextureState& textures) {
  const Environment& environment = *pbr.environment;
  textures.bind(environment_unit, pbr.environment,
                [&](const Api& gl) { upload_atlas(gl, environment); });
  program.set("environment", environment_unit);
  program.set("eye_to_environment", pbr.eye_to_environment);
  const vec2 size = atlas_size(environment);
  vec2 corner(0);
  for (int level = 0; level < Environment::level_count; ++level) {
    const vec2 half(static_cast<float>(environment.specular(level).side) / 2);
    program.set("level_places", level, vec4((corner + 1.0F + half) / size, half / size));
    corner.y += 2 * (half.y + 1);
  }
}

void set_factors(const PbrFactors& factors, Program& program) {
  program.set("base_color", factors.base_color);
  program.set("metallic", factors.metallic);
  program.set("roughness", factors.roughness);
  program.set("occlusion_strength", factors.occlusion_strength);
  program.set("emission", factors.emission);
  program.set("ior", factors.ior);
  program.set("specular", factors.specular);
  program.set("specular_color", factors.specular_color);
  program.set("clearcoat", factors.clearcoat);
  program.set("clearcoat_roughness", factors.clearcoat_roughness);
  program.set("sheen_color", factors.sheen_color);
  program.set("sheen_roughness", factors.sheen_roughness);
  program.set("transmission", factors.transmission);
  program.set("thickness", factors.thickness);
  program.set("attenuation_color", factors.attenuation_color);
  program.set("attenuation_rate", 1 / std::max(factors.attenuation_distance, 1e-30F));
  program.set("dispersion", factors.dispersion);
  program.set("iridescence", factors.iridescence);
  program.set("iridescence_ior", factors.iridescence_ior);
  program.set("iridescence_range",
              vec2(factors.iridescence_thickness_min, factors.iridescence_thickness));
  program.set("anisotropy", factors.anisotropy);
  program.set("anisotropy_rotation", factors.anisotropy_rotation);
}

void set_glass(const Pbr& pbr, Program& program, TextureState& textures) {
  const Refraction& refraction = pbr.refraction;
  program.set("alpha_cutoff", pbr.alpha_cutoff.value_or(0));
  program.set("eye_to_volume", refraction.eye_to_volume);
  if (!refraction.behind) return;
  textures.bind(behind_unit, *refraction.behind, Encoding::srgb);
  program.set("behind", behind_unit);
  program.set("behind_size", vec2(refraction.behind->size()));
  program.set("eye_to_behind", refraction.eye_to_behind);
}

vec3 limits_of(const Light& light) {
  const bool has_inner = light.spot && light.spot->inner;
  return {light.range ? 1 / *light.range : 0, has_inner,
          has_inner ? cos_degrees(*light.spot->inner) : 0};
}

}  // namespace

ShaderSource shader_of(const Pbr& pbr, const Draw& /*draw*/) {
  if (pbr.lights->sources.size() > limits::lights) {
    throw BackendError(
        fmt::format("the OpenGL backends take {} lights, and with the models' own there are {}; "
                    "use --backend raster",
                    limits::lights, pbr.lights->sources.size()));
  }
  ShaderSource source{.common = pbr_common_glsl,
                      .vertex = pbr_vertex_glsl,
                      .fragment = fragment_source(),
                      .macros = texel_macros(pbr.maps),
                      .lights = pbr.lights.get()};
  source.define("LEVELS", Environment::level_count);
  source.define("ALBEDO_SIDE", albedo_table_side);
  source.define("UNLIT", PbrOutput::unlit);
  source.define("BACKDROP", PbrOutput::backdrop);
  source.define("GLASS_FILTER", PbrOutput::glass_filter);
  source.define("GLASS_TINT", PbrOutput::glass_tint);
  source.define("GLASS_LIGHT", PbrOutput::glass_light);
  source.define("REFRACTED", PbrOutput::refracted);
  source.define("OUTPUT", pbr.output);
  source.define("NEUTRAL", pbr.tone_map == ToneMap::neutral);
  source.define("ENVIRONMENT", pbr.environment != nullptr);
  source.define("LOCAL_VIEWER", pbr.local_viewer);
  source.define("SHEEN", pbr.factors.sheen_color != vec3(0));
  source.define("CLEARCOAT", pbr.factors.clearcoat > 0);
  source.define("GLASS", pbr.factors.transmission > 0);
  source.define("BEHIND", pbr.refraction.behind != nullptr);
  source.define("DISPERSION", pbr.factors.dispersion > 0);
  source.define("IRIDESCENCE", pbr.factors.iridescence > 0);
  source.define("ANISOTROPY", pbr.factors.anisotropy > 0);
  source.define("ANISOTROPY_MAP", pbr.maps[PbrRole::anisotropy].texture != nullptr);
  source.define("NORMAL_MAP", pbr.maps[PbrRole::normal].texture != nullptr);
  source.define("COAT_NORMAL_MAP", pbr.maps[PbrRole::clearcoat_normal].texture != nullptr);
  source.define("FLIP_GREEN", pbr.flip_green);
  source.define("VERTEX_COLORS", pbr.vertex_colors);
  source.define("TWO_SIDE", pbr.two_side);
  source.define("OPAQUE", pbr.is_opaque);
  source.define("CUT_OUT", pbr.alpha_cutoff.has_value());
  if (pbr.refraction.behind) source.macros += "#extension GL_ARB_shader_texture_lod : require\n";
  return source;
}

void set_uniforms(const Pbr& pbr, Program& program, TextureState& textures) {
  set_factors(pbr.factors, program);
  program.set("exposure", pbr.exposure);
  for (int i = 0; i < std::ssize(pbr.lights->sources); ++i) {
    program.set("light_limits", i, limits_of(pbr.lights->sources[i]));
  }
  for (int i = 0, number = 0; i < std::ssize(pbr.maps); ++i) {
    const auto role = static_cast<PbrRole>(i);
    const PbrMap& map = pbr.maps[role];
    if (!map) continue;
    const int unit = unit_of_map(number);
    textures.bind(unit, *map.texture, is_srgb(role) ? Encoding::srgb : Encoding::linear);
    program.set("maps", number, unit);
    program.set("uv_transforms", number++, map.transform);
  }
  set_glass(pbr, program, textures);
  if (pbr.environment) set_environment(pbr, program, textures);

  static const std::shared_ptr<const void> table(&albedo_table(), [](const void*) {});
  textures.bind(albedo_unit, table, [](const Api& gl) {
    upload_floats(gl, ivec2(albedo_table_side), albedo_table()[0].data());
  });
  program.set("albedos", albedo_unit);
}

}  // namespace rc::gl
