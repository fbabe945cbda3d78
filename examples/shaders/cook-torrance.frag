// Metal, from microfacets.
//
//     render-cube model.obj --shader cook-torrance.frag --uniform roughness=0.2
//         -D objects.0.material.specular=0.6,0.4,0.1
#include "lighting.glsl"
#include "microfacets.glsl"

uniform float roughness = 0.35;
uniform float ior = 20.0;

varying vec3 vPosition, vNormal;

vec3 S(vec3 N, vec3 L, vec3 V) {
  vec3 H = normalize(L + V);
  float NH = cosine(N, H), NV = cosine(N, V), NL = cosine(N, L), VH = cosine(V, H);
  float D = beckmann(roughness, NH);
  float G = masking(NH, NV, NL, VH);
  float F = fresnel(ior, VH);
  return Ks * F * D * G / NV;
}

void main() { gl_FragColor = shade(vPosition, normalize(vNormal), vec4(1.0)); }
