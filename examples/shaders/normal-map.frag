// Phong, with the normal taken from a texture.
//
//     render-cube model.glb --shader normal-map.vert --shader normal-map.frag
//         --uniform base_map=base_map --uniform normal_map=normal_map
#include "lighting.glsl"

uniform sampler2D base_map, normal_map;

varying vec3 vPosition, vTangent, vBitangent, vNormal;
varying vec2 vUv;

vec3 S(vec3 N, vec3 L, vec3 V) {
  return Ks * pow(max(0.0, dot(reflect(-L, N), V)), gl_FrontMaterial.shininess);
}

void main() {
  vec3 T = normalize(vTangent), B = normalize(vBitangent), N = normalize(vNormal);
  vec3 bump = 2.0 * texture2D(normal_map, vUv).rgb - 1.0;
  N = normalize(T * bump.x + B * bump.y + N * bump.z);
  gl_FragColor = shade(vPosition, N, texture2D(base_map, vUv));
}
