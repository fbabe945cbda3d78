// The lobes and the Fresnel terms of glTF and its extensions, in GLSL 1.20.
#pragma once

namespace rc::gl {

inline constexpr const char* pbr_brdf_glsl = R"glsl(
const float pi = 3.14159265;

float square(float x) { return x * x; }
float max3(vec3 c) { return max(c.r, max(c.g, c.b)); }
float min3(vec3 c) { return min(c.r, min(c.g, c.b)); }

float fresnel_weight(float cosine) { return power(1.0 - cosine, 5.0); }

float masking(float cosine, float a2) { return cosine + sqrt(mix(cosine * cosine, 1.0, a2)); }

float alpha_of(float perceptual) { return square(max(perceptual, GLASS == 1 ? 0.005 : 0.045)); }

float specular_brdf(vec3 n, vec3 v, vec3 l, float perceptual) {
  float a2 = square(alpha_of(perceptual));
  vec3 h = unit(l + v);
  float cos2 = square(dot(n, h));
  float sin2 = dot(cross(n, h), cross(n, h));
  float d = a2 / (pi * square(max(a2 * cos2 + sin2, 1e-12)));
  return d / (masking(abs(dot(n, l)), a2) * masking(abs(dot(n, v)), a2));
}

float sheen_brdf(vec3 n, vec3 v, vec3 l, float perceptual) {
  float inverse = 1.0 / square(max(perceptual, 0.07));
  float d = (2.0 + inverse) * power(1.0 - square(dot(n, unit(l + v))), inverse / 2.0) / (2.0 * pi);
  float nl = abs(dot(n, l)), nv = max(abs(dot(n, v)), 1e-4);
  return d / (4.0 * (nl + nv - nl * nv));
}

// KHR_materials_anisotropy. The columns of `frame` are the tangent, the bitangent and the normal.
float anisotropic_brdf(mat3 frame, vec3 v, vec3 l, float perceptual, float strength) {
  float ab = alpha_of(perceptual), at = mix(ab, 1.0, square(strength));
  vec3 stretch = vec3(at, ab, 1.0);
  vec3 h = unit(l + v) * frame / stretch;
  vec3 to_eye = v * frame, to_light = l * frame;
  float hidden = (abs(to_eye.z) + length(to_eye * stretch)) * (abs(to_light.z) + length(to_light * stretch));
  return 1.0 / max(pi * at * ab * square(dot(h, h)) * hidden, 1e-24);
}

// KHR_materials_iridescence. A path difference is in micrometres.
vec3 spectral_response(float path_difference, vec3 shift) {
  const vec4 height = vec4(5.4856, 4.4201, 5.2481, 0.9747);
  const vec4 centre = vec4(1.6810, 1.7953, 2.2084, 2.2399);
  const vec4 variance = vec4(4.3278, 9.3046, 6.6121, 4.5282) / 1000.0;
  float phase = 2.0 * pi * path_difference;
  vec4 bumps = height * sqrt(2.0 * pi * variance) * cos(centre * phase + shift.xyzx) *
               exp(-variance * square(phase)) / 1.0685;
  return (bumps.xyz + vec3(bumps.w, 0.0, 0.0)) *
         mat3(3.2404542, -1.5371385, -0.4985314,
              -0.9692660, 1.8760108, 0.0415560,
              0.0556434, -0.2040259, 1.0572252);
}

vec3 between_media(vec3 from, vec3 to, float cosine) {
  vec3 amplitude = (to - from) / (to + from);
  return mix(amplitude * amplitude, vec3(1.0), fresnel_weight(cosine));
}

vec3 film_fresnel(float film_ior, float nanometres, vec3 f0, float cos1) {
  float cos2 = sqrt(max(1.0 - (1.0 - square(cos1)) / square(film_ior), 0.0));
  vec3 amplitude = sqrt(clamp(f0, 0.0, 0.9999));
  vec3 base_ior = (1.0 + amplitude) / (1.0 - amplitude);
  vec3 top = between_media(vec3(1.0), vec3(film_ior), cos1);
  vec3 bottom = between_media(vec3(film_ior), base_ior, cos2);
  vec3 both = clamp(top * bottom, 1e-5, 0.9999);
  vec3 bounced = (1.0 - top) * (1.0 - top) * bottom / (1.0 - both);
  vec3 shift = pi * step(film_ior, base_ior);
  vec3 sum = top + bounced;
  for (float m = 1.0; m <= 2.0; ++m) {
    sum += 2.0 * (bounced + top - 1.0) * pow(both, vec3(m / 2.0)) *
           spectral_response(m * film_ior * nanometres * cos2 / 500.0, m * shift);
  }
  return max(sum, 0.0);
}
)glsl";

}  // namespace rc::gl
