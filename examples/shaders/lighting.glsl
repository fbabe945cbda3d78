// What all the lighting models share. Vectors are in eye space, where the eye is at the origin.
//
//     lit    = clamp(emission + ambient·Ka + Σ w·(La·Ka + Ld·Kd·max(0, N·L)))
//     colour = lit · base + Σ w·Ls·S          S = 0 where N·L ≤ 0
#define Ka gl_FrontMaterial.ambient.rgb
#define Kd gl_FrontMaterial.diffuse.rgb
#define Ks gl_FrontMaterial.specular.rgb

// Each model has its own highlight. N, L and V are unit vectors: the normal, toward the light, and
// toward the eye.
vec3 S(vec3 N, vec3 L, vec3 V);

// The lights that a scene does not have are black.
bool is_off(int i) {
  return (gl_LightSource[i].ambient + gl_LightSource[i].diffuse + gl_LightSource[i].specular).rgb ==
         vec3(0.0);
}

// Light i's attenuation at P, times its spot factor.
float weight(int i, vec3 P, vec3 L) {
  if (gl_LightSource[i].position.w == 0.0) return 1.0;
  float d = distance(gl_LightSource[i].position.xyz, P);
  float w = 1.0 / (gl_LightSource[i].constantAttenuation + gl_LightSource[i].linearAttenuation * d +
                   gl_LightSource[i].quadraticAttenuation * d * d);
  if (gl_LightSource[i].spotCutoff == 180.0) return w;
  float c = dot(-L, gl_LightSource[i].spotDirection);
  return c < gl_LightSource[i].spotCosCutoff ? 0.0 : w * pow(c, gl_LightSource[i].spotExponent);
}

vec4 shade(vec3 P, vec3 N, vec4 base) {
  vec3 V = normalize(-P);
  vec3 lit = gl_FrontMaterial.emission.rgb + gl_LightModel.ambient.rgb * Ka;
  vec3 specular = vec3(0.0);
  for (int i = 0; i < gl_MaxLights; i++) {
    if (is_off(i)) continue;
    vec3 La = gl_LightSource[i].ambient.rgb;
    vec3 Ld = gl_LightSource[i].diffuse.rgb;
    vec3 Ls = gl_LightSource[i].specular.rgb;
    vec3 L = normalize(gl_LightSource[i].position.xyz - gl_LightSource[i].position.w * P);
    float w = weight(i, P, L);
    float NL = dot(N, L);
    lit += w * (La * Ka + Ld * Kd * max(0.0, NL));
    if (NL > 0.0) specular += w * Ls * S(N, L, V);
  }
  return vec4(clamp(lit, 0.0, 1.0), gl_FrontMaterial.diffuse.a) * base + vec4(specular, 0.0);
}
