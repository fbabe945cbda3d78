// The highlight is where the normal meets H, which is halfway between the light and the eye.
//
//     render-cube model.obj --shader blinn-phong.frag -D objects.0.material.specular=0.6,0.6,0.6
#include "lighting.glsl"

varying vec3 vPosition, vNormal;

vec3 S(vec3 N, vec3 L, vec3 V) {
  vec3 H = normalize(L + V);
  return Ks * pow(max(0.0, dot(N, H)), gl_FrontMaterial.shininess);
}

void main() { gl_FragColor = shade(vPosition, normalize(vNormal), vec4(1.0)); }
