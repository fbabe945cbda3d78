#version 330
// Each way of interpolating what a vertex shader wrote, on triangles that the near plane cuts.
#include "bits.glsl"
in vec4 moved;
noperspective centroid in vec2 place;
flat in int vertex;
out vec4 color;

void main() {
  if (fract(4.0 * place.x) < 0.1) discard;
  take(moved);
  take(gl_FragCoord);
  take(vec4(place, vertex, gl_FrontFacing));
  color = hash_as_color();
}
