#version 330
// A row for each kind of arithmetic.
#include "bits.glsl"
out vec4 color;

void main() {
  uint seed = 3u * (uint(gl_FragCoord.x) + 1000u * uint(gl_FragCoord.y));
  vec4 a = operands(seed), b = operands(seed + 1u), c = operands(seed + 2u);
  ivec4 i = floatBitsToInt(a), j = ivec4(b);
  switch (int(gl_FragCoord.y) % 12) {
    case 0: take(a * b + c); take(a - b * c); take(a / b); break;
    case 1: take(min(a, b)); take(max(a, b)); take(clamp(a, b, c)); take(sign(a)); take(abs(a)); break;
    case 2: take(floor(a)); take(ceil(a)); take(trunc(a)); take(round(a)); take(roundEven(a)); break;
    case 3: take(fract(a)); take(mod(a, b)); take(modf(a, c)); take(c); break;
    case 4: take(mix(a, b, c)); take(step(a, b)); take(smoothstep(a, b, c)); break;
    case 5: take(ivec4(a)); take(uvec4(a)); take(vec4(i)); take(vec4(uvec4(i))); break;
    case 6: take(i / j); take(i % j); take(uvec4(i) / uvec4(j)); take(i * j); break;
    case 7: take(i << j); take(i >> j); take(uvec4(i) >> uvec4(j)); take(min(i, j) ^ abs(i)); break;
    case 8: take(ivec4(lessThan(a, b))); take(ivec4(notEqual(a, b))); take(ivec4(isnan(a)) - ivec4(isinf(b))); break;
    case 9: take(vec4(normalize(a.xy), reflect(b.xy, c.xy))); take(vec4(cross(a.xyx, b.yxy), dot(a, b))); break;
    case 10: take(inverse(mat4(a.xyyx, b.xxyy, c.yxyx, a.y, b.x, c.xy)) * a.xyxy); break;
    default:
      for (int n = 0; n < (j.x & 7); ++n) a[j.x + n & 3] += b[n & 1];
      take(a);
  }
  color = hash_as_color();
}
