// Fixed function in GLSL, for what OpenGL's own cannot do: shadows, and a G-buffer. It lights each
// pixel, and reads the texture units' planes, matrices and colours from GL's state.
#include <fmt/format.h>

#include <array>
#include <string>

#include "gl_backend/glsl/lighting_glsl.h"
#include "gl_backend/glsl/programs.h"
#include "gl_backend/state/texture_state.h"

namespace rc::gl {
namespace {

constexpr const char* fixed_vertex_glsl = R"glsl(
void main() {
  transform_vertex();
  gl_FrontColor = gl_Color;
  gl_FrontSecondaryColor = gl_SecondaryColor;
  vec4 eye = gl_ModelViewMatrix * gl_Vertex;
  vec3 reflection = reflect(unit(eye.xyz), normal);
  vec2 sphere = 0.5 * unit(reflection + vec3(0.0, 0.0, 1.0)).xy + 0.5;
  COORDINATES
}
)glsl";

constexpr const char* fixed_fragment_glsl = R"glsl(
SAMPLERS

void main() {
  vec3 n = unit(normal);
  vec4 primary_color = gl_Color;
  vec3 secondary = COLOR_SUM == 1 ? gl_SecondaryColor.rgb : vec3(0.0);
#if LIT
  shade(position, TWO_SIDE == 1 && !gl_FrontFacing ? -n : n, n, gl_Color, primary_color, secondary);
  secondary = min(secondary, 1.0);
#if !SEPARATE_SPECULAR
  primary_color.rgb = min(primary_color.rgb + secondary, 1.0);
  secondary = vec3(0.0);
#endif
#endif
  vec4 previous = primary_color;
  LOOKUPS
  ENVIRONMENTS
  emit(vec4(previous.rgb + secondary, previous.a), n);
}
)glsl";

// Section 2.11.4.
std::string coordinates_of(const TextureUnit& unit, int index) {
  std::string text = fmt::format("{{ vec4 c = gl_MultiTexCoord{}; ", index);
  for (int axis = 0; axis < 4; ++axis) {
    if (!unit.texgen[axis]) continue;
    const char* formula =
        std::array{"c[{0}] = dot(gl_ObjectPlane{1}[{2}], gl_Vertex); ",
                   "c[{0}] = dot(gl_EyePlane{1}[{2}], eye); ", "c[{0}] = sphere[{0}]; ",
                   "c[{0}] = reflection[{0}]; ",
                   "c[{0}] = normal[{0}]; "}[static_cast<std::size_t>(unit.texgen[axis]->mode)];
    text += fmt::format(fmt::runtime(formula), axis, "STRQ"[axis], index);
  }
  return text + fmt::format("gl_TexCoord[{0}] = gl_TextureMatrix[{0}] * c; }} ", index);
}

const char* dimensions_of(const Texture& texture) {
  return std::array{"2D", "Cube", "1D", "3D", "2DRect"}[static_cast<std::size_t>(texture.target)];
}

std::string lookup_of(const Texture& texture, int index) {
  if (texture.is_cube_map()) {
    return fmt::format("textureCube(unit{0}, gl_TexCoord[{0}].stp / gl_TexCoord[{0}].q)", index);
  }
  return fmt::format("{1}{2}Proj(unit{0}, gl_TexCoord[{0}])", index,
                     texture.sampler.compare ? "shadow" : "texture", dimensions_of(texture));
}

// Tables 3.24 to 3.27, as a vec4 of which the caller takes the colour or the alpha.
std::string combination_of(const Combiner& combiner) {
  std::array<std::string, 3> arguments;
  for (int i = 0; i < argument_count(combiner.combine); ++i) {
    const char* operand =
        std::array{"{}", "(1.0 - {})", "{}.aaaa",
                   "(1.0 - {}.aaaa)"}[static_cast<std::size_t>(combiner.operands[i])];
    arguments[i] = fmt::format(fmt::runtime(operand), name_of(combiner.sources[i]));
  }
  const char* dot3 = "vec4(4.0 * dot({0}.rgb - 0.5, {1}.rgb - 0.5))";
  const char* formula =
      std::array{"{0}",       "{0} * {1}", "{0} + {1}", "{0} + {1} - 0.5", "mix({1}, {0}, {2})",
                 "{0} - {1}", dot3,        dot3}[static_cast<std::size_t>(combiner.combine)];
  return fmt::format("({}.0 * ({}))", combiner.scale,
                     fmt::format(fmt::runtime(formula), arguments[0], arguments[1], arguments[2]));
}

// Tables 3.22 and 3.23. Where a format has no alpha, a lookup gives 1.
std::string environment_of(const TextureUnit& unit) {
  const TextureFormat format = unit.texture->format;
  const bool has_alpha = format != TextureFormat::rgb && format != TextureFormat::luminance;
  const bool is_intensity = format == TextureFormat::intensity;
  const auto result = [&](const char* color, const char* alpha) {
    return fmt::format("vec4(({}).rgb, ({}).a)",
                       format == TextureFormat::alpha ? "previous" : color,
                       has_alpha ? alpha : "previous");
  };
  const char* product = "previous * texture";
  const char* blend = "mix(previous, constant, texture)";
  const char* sum = "previous + texture";
  switch (unit.env) {
    case TextureEnv::modulate: return result(product, product);
    case TextureEnv::replace: return result("texture", "texture");
    case TextureEnv::blend: return result(blend, is_intensity ? blend : product);
    case TextureEnv::add: return result(sum, is_intensity ? sum : product);
    case TextureEnv::decal:
      if (format != TextureFormat::rgb && format != TextureFormat::rgba) return "previous";
      return result("mix(previous, texture, texture.a)", "previous");
    case TextureEnv::combine: break;
  }
  Combiner alpha = unit.rgb.combine == CombineFunc::dot3_rgba ? unit.rgb : unit.alpha;
  alpha.scale = unit.alpha.scale;
  return fmt::format("vec4({}.rgb, {}.a)", combination_of(unit.rgb), combination_of(alpha));
}

std::string macros_of(const std::vector<TextureUnit>& units) {
  std::string coordinates, samplers, lookups, environments;  // NOLINT(*-isolate-declaration)
  for (int i = 0; i < std::ssize(units); ++i) {
    const Texture& texture = *units[i].texture;
    coordinates += coordinates_of(units[i], i);
    samplers += fmt::format("uniform sampler{}{} unit{}; ", dimensions_of(texture),
                            texture.sampler.compare ? "Shadow" : "", i);
    lookups += fmt::format("vec4 texture{} = {}; ", i, lookup_of(texture, i));
    environments += fmt::format(
        "{{ vec4 texture = texture{0}, constant = gl_TextureEnvColor[{0}]; "
        "previous = clamp({1}, 0.0, 1.0); }} ",
        i, environment_of(units[i]));
  }
  return fmt::format(
      "#define COORDINATES {}\n#define SAMPLERS {}\n#define LOOKUPS {}\n#define ENVIRONMENTS {}\n",
      coordinates, samplers, lookups, environments);
}

}  // namespace

ShaderSource shader_of(const FixedFunction& shading, const Draw& draw) {
  const std::optional<Lighting>& lighting = shading.lighting;
  return {.common = lighting_glsl,
          .vertex = fixed_vertex_glsl,
          .fragment = fixed_fragment_glsl,
          .defines = {{"HIGHLIGHT", static_cast<int>(Highlight::blinn_phong)},
                      {"LIT", lighting.has_value()},
                      {"COLOR_MATERIAL", lighting && lighting->color_material},
                      {"TWO_SIDE", lighting && lighting->two_side},
                      {"SEPARATE_SPECULAR", shading.separate_specular},
                      {"COLOR_SUM", !!draw.primitives->attributes[attribute::secondary_color]}},
          .macros = macros_of(shading.units),
          .lights = lighting ? lighting->lights.get() : nullptr,
          .material = lighting ? &lighting->material : nullptr,
          .shade_model = shading.shade_model};
}

ShaderSource fragment_shader_of(const FixedFunction& shading, const Draw& draw) {
  const bool sums_colors = shading.lighting
                               ? shading.separate_specular
                               : !!draw.primitives->attributes[attribute::secondary_color];
  // No vertex shader sets the varyings, so they become plain globals. No colour depends on them.
  return {.fragment = fixed_fragment_glsl,
          .defines = {{"LIT", 0}, {"COLOR_SUM", sums_colors}},
          .macros = macros_of(shading.units) + "#define varying\n"};
}

void set_uniforms(const FixedFunction& shading, Program& program, TextureState& textures) {
  if (shading.lighting)
    program.set("highlight_shape", vec3(shading.lighting->material.shininess, 1, 1));
  textures.apply(shading.units);
  constexpr std::array<const char*, limits::texture_units> samplers{
      "unit0", "unit1", "unit2", "unit3", "unit4", "unit5", "unit6", "unit7"};
  for (int i = 0; i < std::ssize(shading.units); ++i) program.set(samplers[i], i);
}

}  // namespace rc::gl
