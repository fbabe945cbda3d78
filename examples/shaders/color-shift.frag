// Cook-Torrance whose highlight turns to the light's colour at grazing angles.
//
//     render-cube model.obj --shader color-shift.frag -D objects.0.material.specular=0.6,0.4,0.1
#include "lighting.glsl"
#include "microfacets.glsl"

uniform float roughness = 0.35;
uniform float ior = 1.5;

varying vec3 vPosition, vNormal;

vec3 S(vec3 N, vec3 L, vec3 V) {
  vec3 H = normalize(L + V);
  float NH = cosine(N, H), NV = cosine(N, V), NL = cosine(N, L), VH = cosine(V, H);
  float D = beckmann(roughness, NH);
  float G = masking(NH, NV, NL, VH);
  float F = fresnel(ior, VH);
  float F0 = square((ior - 1.0) / (ior + 1.0));
  float t = max(0.0, F - F0) / (1.0 - F0);
  return (Ks + (1.0 - Ks) * t) * D * G / NV;
}

void main() { gl_FragColor = shade(vPosition, normalize(vNormal), vec4(1.0)); }
