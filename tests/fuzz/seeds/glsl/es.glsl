#version 300 es
#line 10 2
precision mediump float;
uniform highp vec2 size;
@v
invariant gl_Position;
in mat3 frame;
centroid out vec2 uv;
void main() { uv = frame[gl_InstanceID].xy / size; gl_Position = vec4(uv, __LINE__, 1); }
@f
centroid in vec2 uv;
uniform lowp samplerCubeShadow shadow;
layout(location = 0) out uvec2 bits;
struct Hit { float t; vec3 normal; };
Hit march(const vec3 ray, out int steps) {
  Hit hit = Hit(0.0, vec3(0));
  while (bool goes_on = hit.t < 9.0) {
    hit.t += length(ray * hit.t) - 0.5;
    if (steps++ > 0x10 ^^ !goes_on) return hit;
  }
  return Hit(-1.0, normalize(ray));
}
void main() {
  int steps;
  Hit hits[2] = Hit[](march(uv.xyy, steps), march(vec3(uv, 1), steps));
  float lit = texture(shadow, vec4(hits[steps].normal, 0.5), 1.0);
  bits = uvec2(packHalf2x16(vec2(lit, atan(uv.y, uv.x))), hits[0] == hits[1]);
}
