#version 330
uniform mat4 modelViewMatrix, projectionMatrix;
uniform sampler2D relief;
in vec3 position, normal;
in vec2 uv;
out vec4 moved;
noperspective centroid out vec2 place;
flat out int vertex;

void main() {
  float height = 0.2 * textureLod(relief, uv, 0.5).r + 0.1 * sin(9.0 * position.x);
  moved = modelViewMatrix * vec4(position + height * normal, 1.0);
  place = pow(uv, vec2(1.3));
  vertex = gl_VertexID;
  gl_Position = projectionMatrix * moved;
}
