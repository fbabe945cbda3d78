// Ambient and diffuse light, at each vertex.
//
//     render-cube model.obj --shader lambert.vert --shader lambert.frag
#include "lighting.glsl"

varying vec4 lit;

vec3 S(vec3 N, vec3 L, vec3 V) { return vec3(0.0); }

void main() {
  vec3 P = vec3(gl_ModelViewMatrix * gl_Vertex);
  vec3 N = normalize(gl_NormalMatrix * gl_Normal);
  lit = shade(P, N, vec4(1.0));
  gl_Position = ftransform();
}
