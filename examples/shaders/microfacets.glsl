// The terms of Cook and Torrance's model, in which a surface is made of tiny mirrors.

float square(float x) { return x * x; }

// D, for a roughness m: how many mirrors face along H. The 4 makes it
// consistent with a diffuse term that has no 1/π.
float beckmann(float m, float NH) {
  return exp((NH * NH - 1.0) / square(NH * m)) / (4.0 * m * m * square(NH * NH));
}

// G: the share of them that others neither hide nor shade.
float masking(float NH, float NV, float NL, float VH) {
  return min(1.0, min(2.0 * NH * NV / VH, 2.0 * NH * NL / VH));
}

// F, for an index of refraction n and c = V·H: the share of light that one reflects.
float fresnel(float n, float c) {
  float g = sqrt(n * n + c * c - 1.0);
  return 0.5 * square((g - c) / (g + c)) *
         (1.0 + square((c * (g + c) - 1.0) / (c * (g - c) + 1.0)));
}

// On a silhouette, an interpolated normal can turn away from the eye.
float cosine(vec3 a, vec3 b) { return max(dot(a, b), 1e-4); }
