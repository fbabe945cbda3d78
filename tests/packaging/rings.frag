#version 330 core
uniform int quarters;  // of a second
out vec4 color;

void main() {
  float ring = sin(distance(gl_FragCoord.xy, vec2(20, 12)) - float(quarters));
  color = vec4(0.5 + 0.5 * ring, gl_FragCoord.xy / 64.0, 1);
}
