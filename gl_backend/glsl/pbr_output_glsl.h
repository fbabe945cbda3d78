// From a material's light to a pixel, and what shows through glass, in GLSL 1.20.
#pragma once

namespace rc::gl {

inline constexpr const char* pbr_output_glsl = R"glsl(
uniform float exposure, alpha_cutoff, dispersion;
uniform sampler2D behind;
uniform vec2 behind_size;
uniform mat4 eye_to_behind;

vec3 displayed(vec3 radiance) {
  vec3 c = clamp(radiance * exposure, 0.0, 1e6);
  if (NEUTRAL == 0) return c;
  float x = min3(c);
  c -= x < 0.08 ? x - x * x / 0.16 : 0.04;
  float peak = max3(c);
  if (peak <= 0.76) return c;
  float compressed = 1.0 - square(0.24) / (peak - 0.52);
  return mix(vec3(compressed), c * compressed / peak, 1.0 / (1.0 + 0.15 * (peak - compressed)));
}

vec3 srgb(vec3 linear) {
  vec3 c = clamp(linear, tiny, 1.0);
  return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

vec3 from_srgb(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// `blur` is in heights of the picture.
vec4 picture_at(vec3 point, float blur) {
  vec4 sum = vec4(0.0);
#if BEHIND
  vec4 at = eye_to_behind * vec4(point, 1.0);
  vec2 centre = clamp(at.st / max(at.q, tiny), 0.0, 1.0);
  float texels = blur * behind_size.y;
  for (float y = -0.5; y < 1.0; ++y) {
    for (float x = -0.5; x < 1.0; ++x) {
      sum += texture2DLod(behind, centre + vec2(x, y) * texels / behind_size, log2(length(vec2(1.0, texels))));
    }
  }
#endif
  return sum / 4.0;
}

vec4 refracted(ShadingPoint s, vec3 own, vec3 transmittance, float coverage) {
  float blur = 0.25 * square(s.roughness) * scattering();
  vec4 g = picture_at(position + volume_ray(s, ior), blur), r = g, b = g;
  if (DISPERSION == 1) {
    float half_spread = 0.025 * dispersion * (ior - 1.0);
    r = picture_at(position + volume_ray(s, max(ior - half_spread, 1.0)), blur);
    b = picture_at(position + volume_ray(s, ior + half_spread), blur);
  }
  vec3 seen = vec3(r.r, g.g, b.b);
  vec3 with_page = from_srgb(min(srgb(seen) + 1.0 - vec3(r.a, g.a, b.a), 1.0));
  vec3 on_white = srgb(own + transmittance * with_page);
  vec4 color = vec4(on_white, 1.0) - max(min3(on_white - srgb(own + transmittance * seen)), 0.0);
  if (OPAQUE == 0) {
    vec4 uncovered = picture_at(position, 0.0);
    color = mix(vec4(srgb(uncovered.rgb), uncovered.a), color, coverage);
  }
  return vec4(color.rgb, coverage > 0.0 ? max(color.a, 1.0 / 255.0) : 0.0);
}

void main() {
  vec4 base = base_color * base_texel * vertex_color;
  float alpha = OPAQUE == 1 ? 1.0 : base.a;
  if (CUT_OUT == 1 && OUTPUT >= GLASS_FILTER) alpha = step(alpha_cutoff, alpha);
  vec3 front = shading_normal(NORMAL_MAP == 1, normal_texel);
  ShadingPoint s = shading_point(base.rgb, front);

  vec3 transmittance = vec3(0.0);
  vec3 own = base.rgb;
  if (OUTPUT == BACKDROP) own = displayed(ambient_at(0.0, -s.v));
  if (OUTPUT != BACKDROP && OUTPUT != UNLIT) own = displayed(radiance_of(s, transmittance));

  vec4 color = vec4(srgb(own), alpha);
  vec3 passed = mix(vec3(1.0), srgb(own + transmittance) - color.rgb, alpha);
  if (OUTPUT == GLASS_FILTER) color.rgb = passed;
  if (OUTPUT == GLASS_TINT) color.rgb = passed - min3(passed);
  if (OUTPUT == GLASS_LIGHT) color = vec4(color.rgb * alpha, 1.0 - min3(passed));
  if (OUTPUT == REFRACTED) color = refracted(s, own, transmittance, alpha);
  emit(color, front);
}
)glsl";

}  // namespace rc::gl
