// Mountains over a lake at dusk, in Shadertoy's conventions.
//
//     render-cube dusk.frag --size 1280x720 -o dusk.png
//     render-cube dusk.frag --duration 10 -o dusk.mp4
const vec2 SUN = vec2(0.32, 0.325);

float hash(int n) {
  uint h = uint(n) * 0x9E3779B1u;
  h = (h ^ h >> 15) * 0x85EBCA77u;
  return float((h ^ h >> 13) & 0xFFFFu) / 65535.0;
}

// A jagged line between 0 and 1: each octave has twice the peaks, at half the height.
float ridge(float x) {
  float height = 0.0;
  for (float size = 0.5; size > 0.005; size *= 0.5) {
    int cell = int(floor(x));
    height += size * mix(hash(cell), hash(cell + 1), fract(x));
    x = 2.1 * x + 17.0;
  }
  return height;
}

// All that is above the shore, which is at y = 0.
vec3 land(vec2 p, float pixel) {
  float glow = exp(-3.5 * distance(p, SUN));
  vec3 haze = mix(vec3(0.85, 0.42, 0.42), vec3(1.1, 0.75, 0.4), glow);
  vec3 color = mix(haze, vec3(0.13, 0.15, 0.38), smoothstep(0.1, 0.8, p.y) * (1.0 - glow));
  color = mix(vec3(1.0, 0.96, 0.82), color, smoothstep(-pixel, pixel, distance(p, SUN) - 0.055));

  for (float near = 0.2; near < 1.1; near += 0.2) {
    float x = (3.6 - 1.2 * near) * p.x + 0.08 * near * iTime + 60.0 * near;
    float top = (0.26 - 0.1 * near) * ridge(x) + 0.19 * (0.9 - near);
    float mist = 0.3 * smoothstep(0.0, 0.14, top - p.y);
    vec3 rock = mix(haze, vec3(0.07, 0.05, 0.16), (0.1 + 0.9 * near) * (1.0 - mist));
    color = mix(rock, color, smoothstep(-pixel, pixel, p.y - top));
  }
  return color;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  float pixel = 1.0 / iResolution.y;
  vec2 p = (fragCoord - vec2(0.5, 0.36) * iResolution.xy) * pixel;

  // The lake shows the land upside down, through ripples that crowd toward the far shore.
  float depth = max(-p.y, 0.0);
  float ripple = sin(14.0 / (depth + 0.08) + 2.0 * sin(9.0 * p.x + 40.0 * depth) + 1.5 * iTime);
  vec3 color = land(vec2(p.x, abs(p.y)) + depth * ripple * vec2(0.05, 0.04), pixel);
  if (p.y < 0.0) color *= vec3(0.92, 0.86, 0.86) - vec3(0.1, 0.25, 0.3) * depth;
  fragColor = vec4(color, 1.0);
}
