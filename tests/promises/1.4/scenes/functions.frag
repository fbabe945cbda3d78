#version 330
// A row for each kind of function.
#include "bits.glsl"
out vec4 color;

void main() {
  uint seed = 3u * (uint(gl_FragCoord.x) + 1000u * uint(gl_FragCoord.y));
  vec4 a = operands(seed), b = operands(seed + 1u), c = operands(seed + 2u);
  switch (int(gl_FragCoord.y) % 8) {
    case 0: take(sin(a)); take(cos(b)); take(tan(c)); break;
    case 1: take(asin(a)); take(acos(b)); break;
    case 2: take(atan(a)); take(atan(b, c)); break;
    case 3: take(exp(a)); take(exp2(b)); break;
    case 4: take(log(a)); take(log2(b)); take(pow(a, c)); break;
    case 5: take(sqrt(a)); take(inversesqrt(b)); take(1.0 / c); break;
    case 6: take(sinh(a)); take(cosh(b)); take(tanh(c)); break;
    default: take(asinh(a)); take(acosh(b)); take(atanh(c));
  }
  color = hash_as_color();
}
