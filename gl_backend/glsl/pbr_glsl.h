// Physically based shading in GLSL 1.20. Each map has a macro such as base_texel, which is white if
// the material lacks that map.
#pragma once

namespace rc::gl {

inline constexpr const char* pbr_common_glsl = R"glsl(
varying vec4 uvs;  // both sets
varying vec3 tangent;
varying vec3 bitangent;
varying vec4 vertex_color;
)glsl";

inline constexpr const char* pbr_vertex_glsl = R"glsl(
void main() {
  transform_vertex();
  uvs = vec4(gl_MultiTexCoord0.st, gl_MultiTexCoord2.st);
  vec4 t = gl_MultiTexCoord1;
  tangent = unit(mat3(gl_ModelViewMatrix) * t.xyz);
  bitangent = unit(mat3(gl_ModelViewMatrix) * (t.w * cross(gl_Normal, t.xyz)));
  vertex_color = VERTEX_COLORS == 1 ? clamp(gl_Color, 0.0, 1.0) : vec4(1.0);
}
)glsl";

inline constexpr const char* pbr_material_glsl = R"glsl(
uniform vec4 base_color;
uniform vec3 emission, specular_color, sheen_color;
uniform float metallic, roughness, occlusion_strength, ior, specular;
uniform float clearcoat, clearcoat_roughness, sheen_roughness, transmission;
uniform float thickness, attenuation_rate, iridescence, iridescence_ior, anisotropy, anisotropy_rotation;
uniform vec3 attenuation_color;
uniform vec2 iridescence_range;
uniform mat3 eye_to_volume;
uniform sampler2D maps[MAPS];
uniform mat3 uv_transforms[MAPS];
uniform vec3 light_limits[8];  // 1 / range; and 1 with the cosine of an inner cone, or else 0

uniform sampler2D environment;
uniform vec4 level_places[LEVELS];  // each level's centre in that atlas, and half of its size
uniform mat3 eye_to_environment;
uniform sampler2D albedos;

// The environment.

vec3 environment_level(float level, vec3 direction) {
  vec3 d = eye_to_environment * direction;
  d /= max(dot(abs(d), vec3(1.0)), tiny);
  vec2 p = d.y >= 0.0 ? d.xz : (1.0 - abs(d.zx)) * (2.0 * step(0.0, d.xz) - 1.0);
  vec4 place = level_places[int(level)];
  return texture2D(environment, place.xy + p * place.zw).rgb;
}

vec3 ambient_at(float level, vec3 direction) {
  return gl_LightModel.ambient.rgb *
         (ENVIRONMENT == 1 ? environment_level(level, direction) : vec3(1.0));
}

vec3 prefiltered(vec3 n, vec3 v, float perceptual) {
  float a = square(perceptual);
  vec3 dominant = mix(n, reflect(-v, n), (1.0 - a) * (sqrt(max(1.0 - a, 0.0)) + a));
  float spread = (dot(dFdx(n), dFdx(n)) + dot(dFdy(n), dFdy(n))) / 16.0;
  float last = float(LEVELS - 1);
  float level = last * min(sqrt(sqrt(a * a + min(spread, 0.02))), 1.0);
  float finer = min(floor(level), last - 1.0);
  return mix(ambient_at(finer, dominant), ambient_at(finer + 1.0, dominant), level - finer);
}

vec3 albedos_at(float nv, float perceptual) {
  float side = float(ALBEDO_SIDE);
  return texture2D(albedos, (vec2(nv, perceptual) * (side - 1.0) + 0.5) / side).rgb;
}

// The material.

struct ShadingPoint {
  vec3 n, coat_n, v;
  vec3 base, f0;  // f0 is the dielectric's, and f90 likewise
  float f90, metallic, roughness, coat_roughness, sheen_roughness, transmission, thickness;
  vec3 unabsorbed;  // by the volume
  float film;       // its strength, and then its Fresnel terms
  vec3 film_on_dielectric, film_on_metal;
  float anisotropy;
  vec3 t, b;
};

// Each layer's light, before the layers are put together.
struct Layers {
  vec3 base, sheen, coat;
};

vec3 shading_normal(bool has_map, vec4 texel) {
  if (!has_map) return unit(normal);
  vec3 m = (2.0 * texel.rgb - 1.0) * vec3(1.0, FLIP_GREEN == 1 ? -1.0 : 1.0, 1.0);
  return unit(mat3(unit(tangent), unit(bitangent), unit(normal)) * m);
}

// How much of the surface's roughness spreads the light that goes through it.
float scattering() { return clamp(2.0 * ior - 2.0, 0.0, 1.0); }

vec3 volume_ray(ShadingPoint s, float index) {
  vec3 direction = refract(-s.v, s.n, 1.0 / index);
  return direction * s.thickness / max(length(eye_to_volume * direction), tiny);
}

ShadingPoint shading_point(vec3 base, vec3 front) {
  float side = TWO_SIDE == 1 && !gl_FrontFacing ? -1.0 : 1.0;
  ShadingPoint s;
  s.n = side * front;
  s.coat_n = side * shading_normal(COAT_NORMAL_MAP == 1, clearcoat_normal_texel);
  s.v = LOCAL_VIEWER == 1 ? -unit(position) : vec3(0.0, 0.0, 1.0);
  s.base = base;
  s.f90 = specular * specular_texel.a;
  s.f0 = s.f90 * min(square((ior - 1.0) / (ior + 1.0)) * specular_color * specular_color_texel.rgb, 1.0);
  s.metallic = metallic * metallic_roughness_texel.b;
  s.roughness = roughness * metallic_roughness_texel.g;
  s.coat_roughness = clearcoat_roughness * clearcoat_roughness_texel.g;
  s.sheen_roughness = sheen_roughness * sheen_roughness_texel.a;
  s.transmission = transmission * transmission_texel.r;

  s.thickness = thickness * thickness_texel.g;
  float x = min(length(volume_ray(s, ior)) * attenuation_rate, 1e6);
  s.unabsorbed = vec3(power(attenuation_color.r, x), power(attenuation_color.g, x), power(attenuation_color.b, x));

  s.film = 0.0;
  s.film_on_dielectric = s.film_on_metal = vec3(0.0);
  float nanometres = mix(iridescence_range.x, iridescence_range.y, iridescence_thickness_texel.g);
  float film = iridescence * iridescence_texel.r;
  if (IRIDESCENCE == 1 && nanometres > 0.0) {
    s.film = film;
    s.film_on_dielectric = film_fresnel(iridescence_ior, nanometres, s.f0, abs(dot(s.n, s.v)));
    s.film_on_metal = film_fresnel(iridescence_ior, nanometres, base, abs(dot(s.n, s.v)));
  }

  vec2 mapped = ANISOTROPY_MAP == 1 ? 2.0 * anisotropy_texel.rg - 1.0 : vec2(1.0, 0.0);
  float angle = atan(mapped.y, mapped.x) + radians(anisotropy_rotation);
  s.anisotropy = anisotropy * anisotropy_texel.b;
  s.b = unit(cross(s.n, cos(angle) * unit(tangent) + sin(angle) * unit(bitangent)));
  s.t = cross(s.b, s.n);
  return s;
}

// `grazing` goes from 0 head on to 1 at the horizon.
vec3 dielectric_fresnel(ShadingPoint s, float grazing) {
  vec3 f = mix(s.f0, vec3(s.f90), grazing);
  return IRIDESCENCE == 1 ? mix(f, s.film_on_dielectric, s.film) : f;
}

vec3 metal_fresnel(ShadingPoint s, float grazing) {
  vec3 f = mix(s.base, vec3(1.0), grazing);
  return IRIDESCENCE == 1 ? mix(f, s.film_on_metal, s.film) : f;
}

vec3 reflecting_normal(ShadingPoint s) {
  if (ANISOTROPY == 0) return s.n;
  vec3 bent = unit(cross(cross(s.b, s.v), s.b));
  return unit(mix(bent, s.n, power(1.0 - s.anisotropy * (1.0 - s.roughness), 4.0)));
}

void add_light(int i, bvec3 kind, ShadingPoint s, inout Layers sum) {
  vec3 l;
  float share = incidence(i, kind, position, l) * shadow(i, position, unit(normal));
  if (kind.x) {
    float reach = distance(gl_LightSource[i].position.xyz, position) * light_limits[i].x;
    share *= max(1.0 - square(square(reach)), 0.0);
  }
  if (kind.z && light_limits[i].y > 0.0) {
    float outer = gl_LightSource[i].spotCosCutoff;
    float inside = -dot(l, gl_LightSource[i].spotDirection) - outer;
    share *= square(clamp(inside / max(light_limits[i].z - outer, 0.001), 0.0, 1.0));
  }
  vec3 light = pi * share * gl_LightSource[i].diffuse.rgb;
  vec3 incident = light * max(dot(s.n, l), 0.0);

  float grazing = fresnel_weight(dot(s.v, unit(l + s.v)));
  float facets = ANISOTROPY == 1 ? anisotropic_brdf(mat3(s.t, s.b, s.n), s.v, l, s.roughness, s.anisotropy)
                                 : specular_brdf(s.n, s.v, l, s.roughness);
  vec3 f = dielectric_fresnel(s, grazing);
  vec3 dielectric = (1.0 - max3(f)) * (1.0 - s.transmission) * s.base / pi + f * facets;
  sum.base += incident * mix(dielectric, metal_fresnel(s, grazing) * facets, s.metallic);
  if (GLASS == 1) {
    vec3 mirrored = reflect(l, s.n);
    float let_in = 1.0 - max3(dielectric_fresnel(s, fresnel_weight(dot(s.v, unit(mirrored + s.v)))));
    sum.base += light * max(-dot(s.n, l), 0.0) * let_in * (1.0 - s.metallic) * s.transmission * s.base *
                s.unabsorbed * specular_brdf(s.n, s.v, mirrored, s.roughness * sqrt(scattering()));
  }
  if (SHEEN == 1) sum.sheen += incident * sheen_brdf(s.n, s.v, l, s.sheen_roughness);
  if (CLEARCOAT == 1) {
    sum.coat += light * max(dot(s.coat_n, l), 0.0) * specular_brdf(s.coat_n, s.v, l, s.coat_roughness);
  }
}

vec3 radiance_of(ShadingPoint s, out vec3 transmittance) {
  float nv = abs(dot(s.n, s.v));
  float open = mix(1.0, occlusion_texel.r, occlusion_strength);
  vec3 irradiance = open * ambient_at(float(LEVELS - 1), s.n);
  vec2 ab = albedos_at(nv, s.roughness).xy;
  float sheen_albedo = albedos_at(nv, s.sheen_roughness).z;
  vec3 head_on = dielectric_fresnel(s, 0.0), edge_on = dielectric_fresnel(s, 1.0);
  vec3 f0 = mix(head_on, metal_fresnel(s, 0.0), s.metallic);
  vec3 single = f0 * ab.x + mix(edge_on, metal_fresnel(s, 1.0), s.metallic) * ab.y;
  vec3 multiple = single * f0 * (1.0 - ab.x - ab.y) / (ab.x + ab.y);
  vec3 body = s.base * (1.0 - s.metallic) * (1.0 - max3(head_on) * ab.x - max3(edge_on) * ab.y);
  transmittance = body * s.transmission;

  Layers sum = Layers(open * (single + multiple) * prefiltered(reflecting_normal(s), s.v, s.roughness) +
                          (body - transmittance) * irradiance,
                      sheen_albedo * irradiance,
                      open * prefiltered(s.coat_n, s.v, s.coat_roughness));
#define LIGHT(i, kind) add_light(i, kind, s, sum);
  LIGHTS

  vec3 sheen = SHEEN == 1 ? sheen_color * sheen_color_texel.rgb : vec3(0.0);
  float under_sheen = 1.0 - max3(sheen) * sheen_albedo;
  vec3 uncoated = sum.base * under_sheen + sheen * sum.sheen + emission * emission_texel.rgb;
  transmittance *= GLASS == 1 ? under_sheen * s.unabsorbed : vec3(0.0);
  if (CLEARCOAT == 0) return uncoated;
  float coat = clearcoat * clearcoat_texel.r * mix(0.04, 1.0, fresnel_weight(abs(dot(s.coat_n, s.v))));
  transmittance *= 1.0 - coat;
  return mix(uncoated, sum.coat, coat);
}
)glsl";

}  // namespace rc::gl
