#include "gl_driver/framebuffers/unclamped_shading.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "gl_driver/api/values.h"
#include "glsl/glsl.h"

namespace rc::gl {
namespace {

constexpr std::size_t most_programs = 256;

// The shader's only uniform but for its samplers, which are those of the units, in order.
struct ShadingConstants {
  std::array<vec4, limits::texture_units> unit_colors{};
  vec4 fog_color{0};
  vec4 fog_numbers{0};  // density, start and end
};

template <class Enum>
std::string_view row_for(Enum value, std::initializer_list<std::string_view> rows) {
  return rows.begin()[static_cast<int>(value)];
}

std::string_view shape_of(const Texture& texture) {
  return row_for(texture.target, {"2D", "Cube", "1D", "3D", "2DRect"});
}

std::string lookup_of(const TextureUnit& unit, std::size_t number) {
  const bool compares = unit.texture->sampler.compare.has_value();
  const std::string at = fmt::format("gl_TexCoord[{}]", unit.uv_set);
  if (unit.texture->is_cube_map()) {
    return fmt::format("vec4(texture(units{}, {}))", number,
                       compares ? at : at + ".stp / " + at + ".q");
  }
  return fmt::format("{}{}Proj(units{}, {})", compares ? "shadow" : "texture",
                     shape_of(*unit.texture), number, at);
}

// Tables 3.22 and 3.23 of OpenGL 1.5, from the previous colour, the texel and the unit's colour.
std::string classic_environment(const TextureUnit& unit) {
  using enum TextureFormat;
  const TextureFormat format = unit.texture->format;
  if (unit.env == TextureEnv::decal)
    return format == rgb || format == rgba ? "vec4(mix(p, t, t.a).rgb, p.a)" : "p";
  const std::string_view color = row_for(unit.env, {"p * t", "t", "", "mix(p, k, t)", "p + t"});
  const bool is_opaque = format == rgb || format == luminance;
  const bool follows_color = format == intensity || unit.env == TextureEnv::replace;
  return fmt::format("vec4(({}).rgb, ({}).a)", format == alpha ? "p" : color,
                     is_opaque       ? "p"
                     : follows_color ? color
                                     : "p * t");
}

// Tables 3.24 to 3.26.
std::string combination(const Combiner& combiner) {
  std::array<std::string, 3> arguments;
  for (int i = 0; i < 3; ++i) {
    const auto other = crossbar_unit(combiner.sources[i]);
    const std::string source =
        other ? fmt::format("texel{}", *other)
              : std::string(row_for(combiner.sources[i], {"t", "p", "k", "gl_Color"}));
    arguments[i] =
        fmt::format(fmt::runtime(row_for(combiner.operands[i],
                                         {"{}", "(1.0 - {})", "{}.aaaa", "(1.0 - {}.aaaa)"})),
                    source);
  }
  constexpr std::string_view dot3 = "vec4(4.0 * dot({0}.rgb - 0.5, {1}.rgb - 0.5))";
  const std::string_view formula =
      row_for(combiner.combine, {"{0}", "{0} * {1}", "{0} + {1}", "{0} + {1} - 0.5",
                                 "mix({1}, {0}, {2})", "{0} - {1}", dot3, dot3});
  return fmt::format(fmt::runtime(formula), arguments[0], arguments[1], arguments[2]);
}

std::string environment_of(const TextureUnit& unit) {
  if (unit.env != TextureEnv::combine) return classic_environment(unit);
  const Combiner& alpha = unit.rgb.combine == CombineFunc::dot3_rgba ? unit.rgb : unit.alpha;
  return fmt::format("vec4(({}).rgb * {}.0, ({}).a * {}.0)", combination(unit.rgb), unit.rgb.scale,
                     combination(alpha), unit.alpha.scale);
}

std::string shader_text(const std::vector<TextureUnit>& units, const std::optional<Fog>& fog,
                        bool clamps) {
  const std::string_view clamping = clamps ? "p = clamp(p, 0.0, 1.0);\n" : "";
  std::string samplers, lookups, steps;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const Texture& texture = *units[i].texture;
    samplers += fmt::format("uniform sampler{}{} units{};\n", shape_of(texture),
                            texture.sampler.compare ? "Shadow" : "", i);
    lookups += fmt::format("vec4 texel{} = {};\n", i, lookup_of(units[i], i));
    steps +=
        fmt::format("t = texel{0}; k = constants[{0}]; p = {1};\n", i, environment_of(units[i]));
    steps += clamping;
  }
  steps += "p.rgb += gl_SecondaryColor.rgb;\n";
  if (fog) {
    steps += fmt::format(
        "k = constants[{}]; t = constants[{}]; float c = gl_FogFragCoord;\n"
        "p.rgb = mix(k.rgb, p.rgb, clamp({}, 0.0, 1.0));\n",
        limits::texture_units, limits::texture_units + 1,
        row_for(fog->mode,
                {"exp(-t.x * c)", "exp(-t.x * c * t.x * c)", "(t.z - c) / (t.z - t.y)"}));
  }
  return fmt::format(
      "#version 130\n#extension GL_ARB_texture_rectangle : enable\nuniform vec4 constants[{}];\n{}"
      "void main() {{\n{}vec4 p = gl_Color, t, k;\n{}gl_FragColor = p;\n}}\n",
      sizeof(ShadingConstants) / sizeof(vec4), samplers, lookups, steps);
}

bool goes_beyond_0_to_1(BufferFormat format) {
  const FormatLayout& layout = layout_of(format);
  return layout.aspect == Aspect::color && (layout.is_float() || layout.type == ChannelType::snorm);
}

// As in Mesa, a texel is not clamped even where fragments' colours are: only a unit's result is.
bool needs_shader(const Target& target, const DrawState& state) {
  if (state.shaders.program || state.ops.color_mask == ColorMask{}) return false;
  const auto format_of_texels = [](const TextureUnit& unit) {
    return unit.texture->texels->format;
  };
  return std::ranges::any_of(std::get<FixedFunction>(state.shading).units, goes_beyond_0_to_1,
                             format_of_texels) ||
         (!state.ops.clamps_color &&
          std::ranges::any_of(target.colors, goes_beyond_0_to_1, &ColorTarget::format));
}

}  // namespace

std::shared_ptr<const shader::Linked> UnclampedShading::program_of(const std::string& text) {
  if (programs_.size() > most_programs) programs_.clear();
  std::shared_ptr<const shader::Linked>& program = programs_[text];
  if (!program)
    program = glsl::link(
        std::array{glsl::compile(shader::Stage::fragment, {"fixed function", text}, {})});
  return program;
}

void UnclampedShading::apply(const Target& target, Shared<DrawState>& state) {
  if (!needs_shader(target, *state)) return;
  if (state.get() != last_given_.get()) {
    DrawState made = *state;
    std::vector<TextureUnit>& units = std::get<FixedFunction>(made.shading).units;
    made.shaders.program = program_of(shader_text(units, made.fog, made.ops.clamps_color));
    ShadingConstants constants;
    const auto as_used = [&](const vec4& color) {
      return made.ops.clamps_color ? saturate(color) : color;
    };
    for (TextureUnit& unit : units) {
      constants.unit_colors[made.shaders.textures.size()] = as_used(unit.color);
      Texture biased = *std::exchange(unit.texture, nullptr);
      biased.lod_bias += unit.lod_bias;
      made.shaders.textures.push_back(std::make_shared<const Texture>(std::move(biased)));
    }
    if (const auto fog = std::exchange(made.fog, {})) {
      constants.fog_color = as_used(fog->color);
      constants.fog_numbers = {fog->density, fog->start, fog->end, 0};
    }
    auto words =
        std::make_shared<std::vector<shader::Word>>(sizeof constants / sizeof(shader::Word));
    std::memcpy(words->data(), &constants, sizeof constants);
    made.shaders.words = std::move(words);
    last_made_ = std::move(made);
    last_given_ = state;
  }
  state = last_made_;
}

}  // namespace rc::gl
