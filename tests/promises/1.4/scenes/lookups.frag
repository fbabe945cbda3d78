#version 330
// A row for each kind of lookup.
#include "bits.glsl"
uniform sampler2D wall, slanted;
uniform samplerCube sky;
uniform sampler2DShadow depths;
out vec4 color;

void main() {
  vec2 uv = gl_FragCoord.xy * gl_FragCoord.xx / 700.0;
  vec4 a = operands(uint(gl_FragCoord.x) + 1000u * uint(gl_FragCoord.y));
  vec4 results[8] = vec4[](
      texture(wall, uv), texture(slanted, uv, 0.3), textureLod(wall, a.xy, 5.0 * a.y),
      textureGrad(slanted, a.yx, a.xy / 50.0, uv / 90.0), texelFetch(wall, ivec2(a.xy * 7.0) & 15, 1),
      texture(sky, vec3(uv - 1.0, a.y - 0.5)), textureProjOffset(wall, vec3(uv, 1.0 + a.y), ivec2(1, -2)),
      vec4(texture(depths, vec3(gl_FragCoord.xy / 48.0, a.y)), dFdx(uv.x), dFdy(a.x), fwidth(a.y)));
  take(results[int(gl_FragCoord.y) % 8]);
  color = hash_as_color();
}
