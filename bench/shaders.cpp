// The workloads whose shading is GLSL, from the files in shaders/.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "base/files.h"
#include "bench/props.h"
#include "bench/workloads.h"
#include "glsl/glsl.h"

namespace rc::bench {
namespace {

using shader::Stage;

constexpr ivec2 picture_size(1280, 720);

// A program, and the values that its uniforms have now.
class Effect {
 public:
  Effect(const char* vertex, const char* fragment, std::vector<TextureHandle> textures = {},
         const glsl::CompileOptions& fragment_options = {},
         const glsl::CompileOptions& vertex_options = {})
      : shaders_{.textures = std::move(textures)} {
    const glsl::Source vertex_source = read(vertex);
    const glsl::Source fragment_source = read(fragment);
    const std::array units{glsl::compile(Stage::vertex, vertex_source, vertex_options),
                           glsl::compile(Stage::fragment, fragment_source, fragment_options)};
    shaders_.program = glsl::link(units, {.attributes = {{"position", attribute::position},
                                                         {"normal", attribute::normal},
                                                         {"uv", attribute::texcoord},
                                                         {"tangent", attribute::tangent},
                                                         {"joints", attribute::generic},
                                                         {"weights", attribute::generic + 1}}});
    shaders_.texts = std::make_shared<const ShaderTexts>(
        ShaderTexts{glsl::portable_text(Stage::vertex, vertex_source, vertex_options),
                    glsl::portable_text(Stage::fragment, fragment_source, fragment_options)});
    words_ = shaders_.program->initial_words;
  }

  // The value is laid out as the uniform's words are. It may be the first of several.
  template <class Value>
  void set(const std::string& name, const Value& value, std::size_t count = 1) {
    const auto& uniforms = shaders_.program->uniforms;
    const auto uniform = std::ranges::find(uniforms, name, &shader::Uniform::name);
    if (uniform == uniforms.end()) throw std::runtime_error("no uniform is named " + name);
    std::memcpy(&words_[uniform->first], &value, count * sizeof value);
  }

  Draw draw(PrimitivesHandle primitives) const {
    DrawState state{.ops = {.depth = {CompareFunc::less}}, .polygons = {Cull::back}};
    state.shaders = shaders_;
    state.shaders.words = std::make_shared<const std::vector<shader::Word>>(words_);
    return {.primitives = std::move(primitives), .state = std::move(state)};
  }

 private:
  static glsl::Source read(const char* name) {
    return {name, read_file(std::filesystem::path(SOURCE_FOLDER) / "bench/shaders" / name)};
  }

  UserShaders shaders_;
  std::vector<shader::Word> words_;
};

Frame frame_at_720p(std::vector<Draw> draws) {
  Frame frame{.size = picture_size, .background = {0.1F, 0.1F, 0.15F, 1}};
  frame.add_picture_pass(std::move(draws));
  return frame;
}

float seconds_at(int index) { return static_cast<float>(index) / 30; }

Animation shadertoy(const char* file, std::vector<TextureHandle> channels = {}) {
  std::string prologue =
      "precision highp float; precision highp int; out vec4 result;\n"
      "uniform vec3 iResolution; uniform float iTime;\n";
  if (!channels.empty()) prologue += "uniform sampler2D iChannel0;\n";
  Effect effect("screen.vert", file, std::move(channels),
                {.unstated = {300, true},
                 .prologue = {"prologue", prologue},
                 .epilogue = {"epilogue", "void main() { mainImage(result, gl_FragCoord.xy); }"}});
  effect.set("iResolution", vec3(picture_size, 1));
  return [effect, screen = primitives_of(square(vec2(1), vec2(1)))](int index) mutable {
    effect.set("iTime", seconds_at(index));
    return frame_at_720p({effect.draw(screen)});
  };
}

Animation lit_materials() {
  constexpr MinFilter trilinear = MinFilter::linear_mipmap_linear;
  Effect effect("material.vert", "material.frag",
                {waves(1, trilinear), waves(2, trilinear, {0.5F, 0.5F, 0.9F, 1}, vec4(0.1F))});
  effect.set("projection", lens);
  for (int i = 0; i < 4; ++i) {
    const std::string light = "lights[" + std::to_string(i) + "].";
    effect.set(light + "position", vec3(i % 2 * 8 - 4, i / 2 * 6 - 3, -1));
    effect.set(light + "color", vec3(40 + 10 * i, 50, 70 - 10 * i));
  }
  return [effect, ring = primitives_of(torus(64, 32))](int index) mutable {
    std::vector<Draw> draws;
    for (int i = 0; i < 6; ++i) {
      const ivec2 cell(i % 3, i / 3);
      const mat4 modelview =
          place({2.7 * (cell.x - 1), 2.4 * (cell.y - 0.5), -6}, 20 * i + index, {1, 0.6, 0.2});
      effect.set("modelView", modelview);
      effect.set("metallic", static_cast<float>(cell.y));
      effect.set("roughness", 0.35F + 0.2F * static_cast<float>(cell.x));
      draws.push_back(effect.draw(ring));
    }
    return frame_at_720p(std::move(draws));
  };
}

constexpr int bone_count = 32;

// Each vertex follows the four nearest of the bones, which lie around the ring.
PrimitivesHandle rigged(const MeshHandle& ring) {
  std::vector<vec4> joints;
  std::vector<vec4> weights;
  for (const vec2& uv : ring->uvs) {
    const float along = uv.x / 3 * bone_count;
    const float t = along - std::floor(along);
    joints.emplace_back((static_cast<int>(along) + glm::ivec4(0, 1, 2, 3)) % bone_count);
    weights.push_back(vec4(1 - t, 2 - t, 1 + t, t) / 4.0F);
  }
  const auto primitives = variant_of(primitives_of(ring));
  primitives->generics = {{primitives->own(std::move(joints))},
                          {primitives->own(std::move(weights))}};
  return primitives;
}

Animation skinned_crowd() {
  Effect effect("skinned.vert", "skinned.frag", {waves(3, MinFilter::linear_mipmap_linear)});
  effect.set("projection", lens);
  return [effect, figure = rigged(torus(128, 40))](int index) mutable {
    std::vector<Draw> draws;
    for (int i = 0; i < 24; ++i) {
      std::array<mat4, bone_count> bones;
      for (int bone = 0; bone < bone_count; ++bone) {
        const double swing = sin_degrees(3 * 360.0 * bone / bone_count + 6 * index + 40 * i);
        bones[bone] = place({0, 0, 0.25 * swing}, 8 * swing, {0, 0, 1});
      }
      const ivec2 cell(i % 6, i / 6);
      effect.set("bones", bones);
      effect.set("modelView",
                 place({3.1 * (cell.x - 2.5), 2.7 * (cell.y - 1.5), -14}, 15 * i, {1, 0.4, 0}));
      draws.push_back(effect.draw(figure));
    }
    return frame_at_720p(std::move(draws));
  };
}

Animation rippling_mesh() {
  Effect effect("ripples.vert", "ripples.frag");
  effect.set("projection", lens);
  return [effect, ring = primitives_of(torus(1000, 500))](int index) mutable {
    effect.set("modelView", place({0, 0, -4}, 25 + index, {1, 0.6, 0.2}));
    effect.set("time", seconds_at(index));
    return frame_at_720p({effect.draw(ring)});
  };
}

}  // namespace

Animation swarm(const Swarm& counts) {
  std::vector<Effect> effects;
  effects.reserve(counts.shaders);
  for (int i = 0; i < counts.shaders; ++i) {
    const std::string prologue = fmt::format("#define NUDGES {}\n#define TINT ({}.0 / {}.0)\n",
                                             counts.uniforms, i, counts.shaders);
    effects.push_back({"swarm.vert",
                       "swarm.frag",
                       {},
                       {},
                       {.unstated = {300, true}, .prologue = {"prologue", prologue}}});
    effects.back().set("projection", lens);
  }
  return [effects, counts, ring = primitives_of(torus(12, 6))](int index) mutable {
    const std::vector<vec4> nudges(counts.uniforms, vec4(0.1F * seconds_at(index)));
    std::vector<Draw> draws;
    for (Effect& effect : effects) {
      effect.set("nudges", nudges[0], nudges.size());
      for (int i = 0; i < counts.draws; ++i) {
        effect.set("first", static_cast<int>(draws.size()) * counts.instances);
        draws.emplace_back(effect.draw(ring)).instances = counts.instances;
      }
    }
    return frame_at_720p(std::move(draws));
  };
}

std::span<const Workload> shader_workloads() {
  static const std::array<Workload, 7> all{{
      {"Ray marching, with soft shadows", [] { return shadertoy("march.frag"); }},
      {"Clouds of warped noise", [] { return shadertoy("clouds.frag"); }},
      {"A plasma of sines", [] { return shadertoy("plasma.frag"); }},
      {"GGX lighting, four lights and two maps", lit_materials},
      {"A blur of 25 taps", [] { return shadertoy("blur.frag", {waves(4, MinFilter::linear)}); }},
      {"24 skinned meshes, 32 bones and 10,240 triangles each", skinned_crowd},
      {"A million small triangles, displaced", rippling_mesh},
  }};
  return all;
}

}  // namespace rc::bench
