// The GLSL 1.20 that every shading starts from. The names in capitals are defined as constants, so
// each variant compiles to straight-line code. Everything is in eye space.
#pragma once

namespace rc::gl {

// LIGHTS is LIGHT(i, kind) for each light, and a shader defines LIGHT as it likes.
inline constexpr const char* pipeline_common_glsl = R"glsl(
varying vec3 position;
varying float position_w;  // lighting takes it for 1, as Mesa's fixed function does
varying vec3 normal;

const float tiny = 1e-30;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), tiny)); }

// GLSL leaves pow(0, 0) undefined, and OpenGL's lighting makes it 1.
float power(float base, float exponent) {
  return base > tiny ? pow(base, exponent) : float(exponent == 0.0);
}

// What distance and a spot's cone leave of a light at p, and the unit vector toward it.
float incidence(int i, bvec3 kind, vec3 p, out vec3 l) {
  bool positional = kind.x, attenuated = kind.y, spot = kind.z;
  l = gl_LightSource[i].position.xyz;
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
  return weight;
}
)glsl";

inline constexpr const char* pipeline_vertex_glsl = R"glsl(
float shadow(int i, vec3 p, vec3 n) { return 1.0; }

// Sets `position`, `normal`, and all that the fixed stages after the shader read.
void transform_vertex() {
  // Only ftransform() is sure to give the depths that a fixed-function pass gets.
  gl_Position = ftransform();
  vec4 p = gl_ModelViewMatrix * gl_Vertex;
  position = p.xyz;
  position_w = p.w;
  normal = unit(gl_NormalMatrix * gl_Normal);
#if CLIPPED
  gl_ClipVertex = p;
#endif
#if FOG
  gl_FogFragCoord = FOG_COORDINATES == 1 ? abs(gl_FogCoord) : p.z;
#endif
#if POINT_ATTENUATION
  float d = abs(p.z);
  float k = gl_Point.distanceConstantAttenuation +
            d * (gl_Point.distanceLinearAttenuation + d * gl_Point.distanceQuadraticAttenuation);
  gl_PointSize = clamp(gl_Point.size * inversesqrt(k), gl_Point.sizeMin, gl_Point.sizeMax);
#endif
}
)glsl";

// SHADOWS is SHADOW(i, taps) for each light that has one.
inline constexpr const char* pipeline_fragment_glsl = R"glsl(
uniform sampler2DShadow shadow_maps[8];
uniform mat4 shadow_matrices[8];
uniform vec3 shadow_offsets[8];  // from tap to tap in s and t, and along the normal

float filtered_shadow(int i, sampler2DShadow map, int taps, vec3 p, vec3 n) {
  vec4 light = gl_LightSource[i].position;
  if (dot(n, light.xyz - light.w * p) < 0.0) n = -n;
  float q = (shadow_matrices[i] * vec4(p, 1.0)).w;
  vec4 at = shadow_matrices[i] * vec4(p + n * (shadow_offsets[i].z * q), 1.0);
  float sum = 0.0;
  for (int y = 0; y < taps; ++y) {
    for (int x = 0; x < taps; ++x) {
      vec2 offset = (vec2(x, y) - 0.5 * float(taps - 1)) * shadow_offsets[i].xy;
      sum += shadow2D(map, at.xyz / at.w + vec3(offset, 0.0)).r;
    }
  }
  return sum / float(taps * taps);
}

// How much of a light reaches p. `n` is the interpolated unit normal, of either side.
float shadow(int light, vec3 p, vec3 n) {
#define SHADOW(i, taps) if (light == i) return filtered_shadow(i, shadow_maps[i], taps, p, n);
  SHADOWS
  return 1.0;
}

float fog_factor() {
  float c = abs(gl_FogFragCoord);
  float d = gl_Fog.density * c;
  return clamp(FOG == 1 ? exp(-d) : FOG == 2 ? exp(-d * d) : (gl_Fog.end - c) * gl_Fog.scale,
               0.0, 1.0);
}

uniform vec4 id_bytes;
uniform mat3 eye_to_world;
uniform float depth_scale;

// Ends a fragment shader. `n` is the unit shading normal of the front face.
void emit(vec4 color, vec3 n) {
#if FOG
  color.rgb = mix(gl_Fog.color.rgb, color.rgb, fog_factor());
#endif
#if GBUFFER
  if (COLORS == 0) color.rgb = vec3(0.0);  // alpha is still tested
  gl_FragData[0] = clamp(color, 0.0, 1.0);  // which OpenGL leaves undone beside a buffer of floats
  float depth = -position.z / position_w * depth_scale;
  gl_FragData[1] = vec4(eye_to_world * (gl_FrontFacing ? n : -n), depth);
  gl_FragData[2] = id_bytes;
#else
  gl_FragColor = color;
#endif
}
)glsl";

}  // namespace rc::gl
