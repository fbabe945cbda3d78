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

inline constexpr const char* pbr_fragment_glsl = R"glsl(
uniform vec4 base_color;
uniform vec3 emission, specular_color, sheen_color;
uniform float metallic, roughness, occlusion_strength, ior, specular;
uniform float clearcoat, clearcoat_roughness, sheen_roughness, transmission, exposure;
uniform sampler2D maps[13];
uniform mat3 uv_transforms[13];
uniform vec3 light_limits[8];  // 1 / range; and 1 with the cosine of an inner cone, or else 0

uniform sampler2D environment;
uniform vec4 level_places[LEVELS];  // each level's centre in that atlas, and half of its size
uniform mat3 eye_to_environment;
uniform sampler2D albedos;

const float pi = 3.14159265;

float square(float x) { return x * x; }
float max3(vec3 c) { return max(c.r, max(c.g, c.b)); }
float min3(vec3 c) { return min(c.r, min(c.g, c.b)); }

// The BRDFs.

float fresnel_weight(float cosine) { return power(1.0 - cosine, 5.0); }

float masking(float cosine, float a2) { return cosine + sqrt(mix(cosine * cosine, 1.0, a2)); }

float specular_brdf(vec3 n, vec3 v, vec3 l, float perceptual) {
  float a2 = pow(max(perceptual, transmission > 0.0 ? 0.005 : 0.045), 4.0);
  vec3 h = unit(l + v);
  float cos2 = square(dot(n, h));
  float sin2 = dot(cross(n, h), cross(n, h));
  float d = a2 / (pi * square(max(a2 * cos2 + sin2, 1e-12)));
  return d / (masking(abs(dot(n, l)), a2) * masking(abs(dot(n, v)), a2));
}

float sheen_brdf(vec3 n, vec3 v, vec3 l, float perceptual) {
  float inverse = 1.0 / square(max(perceptual, 0.07));
  float d = (2.0 + inverse) * power(1.0 - square(dot(n, unit(l + v))), inverse / 2.0) / (2.0 * pi);
  float nl = abs(dot(n, l)), nv = max(abs(dot(n, v)), 1e-4);
  return d / (4.0 * (nl + nv - nl * nv));
}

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
  float f90, metallic, roughness, coat_roughness, sheen_roughness, transmission;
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
  float facets = specular_brdf(s.n, s.v, l, s.roughness);
  vec3 f = mix(s.f0, vec3(s.f90), grazing);
  vec3 dielectric = (1.0 - max3(f)) * (1.0 - s.transmission) * s.base / pi + f * facets;
  sum.base += incident * mix(dielectric, mix(s.base, vec3(1.0), grazing) * facets, s.metallic);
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
  vec3 f0 = mix(s.f0, s.base, s.metallic);
  vec3 single = f0 * ab.x + mix(s.f90, 1.0, s.metallic) * ab.y;
  vec3 multiple = single * f0 * (1.0 - ab.x - ab.y) / (ab.x + ab.y);
  vec3 body = s.base * (1.0 - s.metallic) * (1.0 - max3(s.f0) * ab.x - s.f90 * ab.y);
  transmittance = body * s.transmission;

  Layers sum = Layers(open * (single + multiple) * prefiltered(s.n, s.v, s.roughness) +
                          (body - transmittance) * irradiance,
                      sheen_albedo * irradiance,
                      open * prefiltered(s.coat_n, s.v, s.coat_roughness));
#define LIGHT(i, kind) add_light(i, kind, s, sum);
  LIGHTS

  vec3 sheen = SHEEN == 1 ? sheen_color * sheen_color_texel.rgb : vec3(0.0);
  float under_sheen = 1.0 - max3(sheen) * sheen_albedo;
  vec3 uncoated = sum.base * under_sheen + sheen * sum.sheen + emission * emission_texel.rgb;
  transmittance *= under_sheen;
  if (CLEARCOAT == 0) return uncoated;
  float coat = clearcoat * clearcoat_texel.r * mix(0.04, 1.0, fresnel_weight(abs(dot(s.coat_n, s.v))));
  transmittance *= 1.0 - coat;
  return mix(uncoated, sum.coat, coat);
}

// The picture.

vec3 displayed(vec3 radiance) {
  vec3 c = clamp(radiance * exposure, 0.0, 1e6);
  if (NEUTRAL == 0) return c;
  float x = min3(c);
  c -= x < 0.08 ? x - x * x / 0.16 : 0.04;
  float peak = max3(c);
  if (peak <= 0.76) return c;
  float compressed = 1.0 - square(0.24) / (peak - 0.52);
  return mix(vec3(compressed), c * compressed / peak, 1.0 / (1.0 + 0.15 * (peak - compressed)));
}

vec3 srgb(vec3 linear) {
  vec3 c = clamp(linear, tiny, 1.0);
  return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
  vec4 base = base_color * base_texel * vertex_color;
  float alpha = OPAQUE == 1 ? 1.0 : base.a;
  vec3 front = shading_normal(NORMAL_MAP == 1, normal_texel);
  float side = TWO_SIDE == 1 && !gl_FrontFacing ? -1.0 : 1.0;

  ShadingPoint s;
  s.n = side * front;
  s.coat_n = side * shading_normal(COAT_NORMAL_MAP == 1, clearcoat_normal_texel);
  s.v = LOCAL_VIEWER == 1 ? -unit(position) : vec3(0.0, 0.0, 1.0);
  s.base = base.rgb;
  s.f90 = specular * specular_texel.a;
  s.f0 = s.f90 * min(square((ior - 1.0) / (ior + 1.0)) * specular_color * specular_color_texel.rgb, 1.0);
  s.metallic = metallic * metallic_roughness_texel.b;
  s.roughness = roughness * metallic_roughness_texel.g;
  s.coat_roughness = clearcoat_roughness * clearcoat_roughness_texel.g;
  s.sheen_roughness = sheen_roughness * sheen_roughness_texel.a;
  s.transmission = transmission * transmission_texel.r;

  vec3 transmittance = vec3(0.0);
  vec3 own = base.rgb;
  if (OUTPUT == BACKDROP) own = displayed(ambient_at(0.0, -s.v));
  if (OUTPUT != BACKDROP && OUTPUT != UNLIT) own = displayed(radiance_of(s, transmittance));

  vec4 color = vec4(srgb(own), alpha);
  vec3 passed = mix(vec3(1.0), srgb(own + transmittance) - color.rgb, alpha);
  if (OUTPUT == GLASS_FILTER) color.rgb = passed;
  if (OUTPUT == GLASS_TINT) color.rgb = passed - min3(passed);
  if (OUTPUT == GLASS_LIGHT) color = vec4(color.rgb * alpha, 1.0 - min3(passed));
  emit(color, front);
}
)glsl";

}  // namespace rc::gl
