// The GLSL 1.20 of the lighting models. programs.cpp defines the names in capitals as constants,
// so each variant compiles to straight-line code.
#pragma once

namespace rc::gl {

// Precedes both main functions. Everything is in eye space.
inline constexpr const char* lighting_glsl = R"glsl(
uniform vec3 surface;
#define shininess surface.x
#define roughness surface.y
#define ior surface.z

const float tiny = 1e-30;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), tiny)); }

// GLSL leaves pow(0, 0) undefined, and OpenGL's lighting makes it 1.
float power(float base, float exponent) { return pow(max(base, tiny), exponent); }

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

void add_light(int i, bvec3 kind, vec3 p, vec3 n, vec3 v, inout Sums sums) {
  bool positional = kind.x, attenuated = kind.y, spot = kind.z;
  vec3 l = gl_LightSource[i].position.xyz;
  float weight = 1.0;
  if (positional) {
    l -= p;
    if (attenuated) {
      float d = length(l);
      weight /= gl_LightSource[i].constantAttenuation +
                d * (gl_LightSource[i].linearAttenuation +
                     d * gl_LightSource[i].quadraticAttenuation);
    }
    l = unit(l);
  }
  if (spot) {
    float cosine = -dot(l, gl_LightSource[i].spotDirection);
    weight *= step(gl_LightSource[i].spotCosCutoff, cosine) *
              power(cosine, gl_LightSource[i].spotExponent);
  }
  float nl = max(dot(n, l), 0.0);
  sums.ambient += weight * gl_LightSource[i].ambient.rgb;
  sums.diffuse += weight * nl * gl_LightSource[i].diffuse.rgb;
  sums.specular += (nl > 0.0 ? weight : 0.0) * gl_LightSource[i].specular.rgb *
                   highlight(n, l, v, nl);
}

void shade(vec3 p, vec3 n, vec4 vertex_color, out vec4 lit, out vec3 specular) {
  vec3 v = unit(-p);
  Sums sums = Sums(gl_LightModel.ambient.rgb, vec3(0.0), vec3(0.0));
#define LIGHT(i, kind) add_light(i, kind, p, n, v, sums);
  LIGHTS
  vec3 ka = COLOR_MATERIAL == 1 ? vertex_color.rgb : gl_FrontMaterial.ambient.rgb;
  vec4 kd = COLOR_MATERIAL == 1 ? vertex_color : gl_FrontMaterial.diffuse;
  vec3 sum = gl_FrontMaterial.emission.rgb + ka * sums.ambient + kd.rgb * sums.diffuse;
  lit = clamp(vec4(sum, kd.a), 0.0, 1.0);
  specular = sums.specular;
}

varying vec2 uv;
#if PER_PIXEL
varying vec3 position;
varying vec3 normal;
varying vec3 tangent;
varying vec3 bitangent;
varying vec4 color;
#endif
)glsl";

inline constexpr const char* vertex_glsl = R"glsl(
void main() {
  // Only ftransform() is sure to give the depths that a fixed-function pass gets.
  gl_Position = ftransform();
  vec4 p = gl_ModelViewMatrix * gl_Vertex;
#if CLIPPED
  gl_ClipVertex = p;
#endif
  vec3 n = unit(gl_NormalMatrix * gl_Normal);
  uv = gl_MultiTexCoord0.st;
#if PER_PIXEL
  vec4 t = gl_MultiTexCoord1;
  position = p.xyz;
  normal = n;
  tangent = unit(mat3(gl_ModelViewMatrix) * t.xyz);
  bitangent = unit(mat3(gl_ModelViewMatrix) * (t.w * cross(gl_Normal, t.xyz)));
  color = gl_Color;
#else
  vec3 specular;
  shade(p.xyz, n, gl_Color, gl_FrontColor, specular);
  gl_FrontSecondaryColor = vec4(specular, 0.0);
#if TWO_SIDE
  shade(p.xyz, -n, gl_Color, gl_BackColor, specular);
  gl_BackSecondaryColor = vec4(specular, 0.0);
#endif
#endif
}
)glsl";

inline constexpr const char* fragment_glsl = R"glsl(
uniform sampler2D base_map;
uniform sampler2D normal_map;

void main() {
  vec4 lit;
  vec3 specular;
#if PER_PIXEL
  vec3 n = unit(normal);
#if NORMAL_MAP
  vec3 m = 2.0 * texture2D(normal_map, uv).rgb - 1.0;
  if (FLIP_GREEN == 1) m.y = -m.y;
  n = unit(unit(tangent) * m.x + unit(bitangent) * m.y + n * m.z);
#endif
#if TWO_SIDE
  if (!gl_FrontFacing) n = -n;
#endif
  shade(position, n, color, lit, specular);
#else
  lit = gl_Color;
  specular = gl_SecondaryColor.rgb;
#endif
#if BASE_COLOR
  lit *= texture2D(base_map, uv);
#elif BASE_ALPHA
  lit.a *= texture2D(base_map, uv).a;
#endif
  gl_FragColor = vec4(lit.rgb + specular, lit.a);
}
)glsl";

}  // namespace rc::gl
