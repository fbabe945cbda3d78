// The lighting models in GLSL.
#include "base/errors.h"
#include "gl_backend/glsl/lighting_glsl.h"
#include "gl_backend/glsl/programs.h"
#include "gl_backend/state/texture_state.h"

namespace rc::gl {
namespace {

constexpr const char* model_vertex_glsl = R"glsl(
varying vec2 uv;
varying vec3 tangent;
varying vec3 bitangent;
varying vec4 color;

void main() {
  transform_vertex();
  uv = gl_MultiTexCoord0.st;
#if PER_PIXEL
  vec4 t = gl_MultiTexCoord1;
  tangent = unit(mat3(gl_ModelViewMatrix) * t.xyz);
  bitangent = unit(mat3(gl_ModelViewMatrix) * (t.w * cross(gl_Normal, t.xyz)));
  color = gl_Color;
#else
  vec3 specular;
  shade(position, normal, normal, gl_Color, gl_FrontColor, specular);
  gl_FrontSecondaryColor = vec4(specular, 0.0);
#if TWO_SIDE
  shade(position, -normal, normal, gl_Color, gl_BackColor, specular);
  gl_BackSecondaryColor = vec4(specular, 0.0);
#endif
#endif
}
)glsl";

constexpr const char* model_fragment_glsl = R"glsl(
uniform sampler2D base_map;
uniform sampler2D normal_map;
varying vec2 uv;
varying vec3 tangent;
varying vec3 bitangent;
varying vec4 color;

void main() {
  vec4 lit;
  vec3 specular;
  vec3 n = unit(normal);
#if PER_PIXEL
#if NORMAL_MAP
  vec3 m = 2.0 * texture2D(normal_map, uv).rgb - 1.0;
  if (FLIP_GREEN == 1) m.y = -m.y;
  n = unit(unit(tangent) * m.x + unit(bitangent) * m.y + n * m.z);
#endif
  shade(position, TWO_SIDE == 1 && !gl_FrontFacing ? -n : n, unit(normal), color, lit, specular);
#else
  lit = gl_Color;
  specular = gl_SecondaryColor.rgb;
#endif
#if BASE_COLOR
  lit *= texture2D(base_map, uv);
#elif BASE_ALPHA
  lit.a *= texture2D(base_map, uv).a;
#endif
  emit(vec4(lit.rgb + min(specular, 1.0), lit.a), n);
}
)glsl";

}  // namespace

ShaderSource shader_of(const LightingModel& model, const Draw& /*draw*/) {
  const Lighting& lighting = model.lighting;
  const bool per_pixel = model.per_pixel || lighting.lights->have_shadows();
  const bool base_alpha = model.base_map && model.base_map->format == TextureFormat::alpha;
  return {.common = lighting_glsl,
          .vertex = model_vertex_glsl,
          .fragment = model_fragment_glsl,
          .defines = {{"HIGHLIGHT", static_cast<int>(model.highlight)},
                      {"PER_PIXEL", per_pixel},
                      {"COLOR_MATERIAL", lighting.color_material},
                      {"TWO_SIDE", lighting.two_side},
                      {"BASE_COLOR", model.base_map && !base_alpha},
                      {"BASE_ALPHA", base_alpha},
                      {"NORMAL_MAP", model.normal_map != nullptr},
                      {"FLIP_GREEN", model.normal_map && model.flip_green}},
          .lights = lighting.lights.get(),
          .material = &lighting.material,
          .has_back_colors = lighting.two_side && !per_pixel};
}

void set_uniforms(const LightingModel& model, Program& program, TextureState& textures) {
  program.set("highlight_shape",
              vec3(model.lighting.material.shininess, model.roughness, model.ior));
  const auto set_map = [&](const char* name, int unit, const TextureHandle& map) {
    if (!map) return;
    if (map->sampler.compare) throw BackendError("a material's map cannot compare depths in GLSL");
    textures.bind(unit, *map);
    program.set(name, unit);
  };
  set_map("base_map", 0, model.base_map);
  set_map("normal_map", 1, model.normal_map);
}

}  // namespace rc::gl
