// The GLSL of lighting, which the lighting models share with fixed function under a shadow.
#pragma once

namespace rc::gl {

// Takes HIGHLIGHT and COLOR_MATERIAL. `smooth_normal` is the one before any normal map.
inline constexpr const char* lighting_glsl = R"glsl(
#define PHONG 0
#define BLINN_PHONG 1
#define COOK_TORRANCE 2

uniform vec3 highlight_shape;
#define shininess highlight_shape.x
#define roughness highlight_shape.y
#define ior highlight_shape.z

float square(float x) { return x * x; }

float beckmann(float nh) {
  float nh2 = max(nh * nh, 1e-8);
  float m2 = roughness * roughness;
  return exp((nh2 - 1.0) / (nh2 * m2)) / (4.0 * m2 * nh2 * nh2);
}

float fresnel(float c) {
  float g = sqrt(ior * ior + c * c - 1.0);
  return 0.5 * square((g - c) / (g + c)) *
         (1.0 + square((c * (g + c) - 1.0) / (c * (g - c) + 1.0)));
}

vec3 highlight(vec3 n, vec3 l, vec3 v, float nl) {
  vec3 ks = gl_FrontMaterial.specular.rgb;
  if (HIGHLIGHT == PHONG) return ks * power(dot(reflect(-l, n), v), shininess);
  vec3 h = unit(l + v);
  float nh = max(dot(n, h), 0.0);
  if (HIGHLIGHT == BLINN_PHONG) return ks * power(nh, shininess);

  // G / N.V stays finite as N.V falls to zero, and keeps that value beyond.
  float nv = max(dot(n, v), 1e-6);
  float vh = max(dot(v, h), 1e-6);
  float facets = beckmann(nh) * min(1.0, 2.0 * nh * min(nv, nl) / vh) / nv;
  if (HIGHLIGHT == COOK_TORRANCE) return ks * (fresnel(vh) * facets);
  float f0 = square((ior - 1.0) / (ior + 1.0));
  return mix(ks, vec3(1.0), max(fresnel(vh) - f0, 0.0) / max(1.0 - f0, tiny)) * facets;
}

struct Sums {
  vec3 ambient;
  vec3 diffuse;
  vec3 specular;
};

void add_light(int i, bvec3 kind, vec3 p, vec3 n, vec3 smooth_normal, vec3 v, inout Sums sums) {
  vec3 l;
  float weight = incidence(i, kind, p, l);
  float nl = max(dot(n, l), 0.0);
  sums.ambient += weight * gl_LightSource[i].ambient.rgb;
  weight *= shadow(i, p, smooth_normal);
  sums.diffuse += weight * nl * gl_LightSource[i].diffuse.rgb;
  sums.specular += (nl > 0.0 ? weight : 0.0) * gl_LightSource[i].specular.rgb *
                   highlight(n, l, v, nl);
}

void shade(vec3 p, vec3 n, vec3 smooth_normal, vec4 vertex_color, out vec4 lit, out vec3 specular) {
  vec3 v = unit(-p);
  Sums sums = Sums(gl_LightModel.ambient.rgb, vec3(0.0), vec3(0.0));
#define LIGHT(i, kind) add_light(i, kind, p, n, smooth_normal, v, sums);
  LIGHTS
  vec3 ka = COLOR_MATERIAL == 1 ? vertex_color.rgb : gl_FrontMaterial.ambient.rgb;
  vec4 kd = COLOR_MATERIAL == 1 ? vertex_color : gl_FrontMaterial.diffuse;
  vec3 sum = gl_FrontMaterial.emission.rgb + ka * sums.ambient + kd.rgb * sums.diffuse;
  lit = clamp(vec4(sum, kd.a), 0.0, 1.0);
  specular = sums.specular;
}
)glsl";

}  // namespace rc::gl
