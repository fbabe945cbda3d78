// The highlight is where the light's reflection, R, meets the eye.
//
//     render-cube model.obj --shader phong.frag -D objects.0.material.specular=0.6,0.6,0.6
#include "lighting.glsl"

varying vec3 vPosition, vNormal;

vec3 S(vec3 N, vec3 L, vec3 V) {
  vec3 R = 2.0 * dot(N, L) * N - L;
  return Ks * pow(max(0.0, dot(R, V)), gl_FrontMaterial.shininess);
}

void main() { gl_FragColor = shade(vPosition, normalize(vNormal), vec4(1.0)); }
