#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenes/shaders/shader_files.h"
#include "scenes/shaders/stage_text.h"

namespace rc {
namespace {

// A file may state a version of its own.
constexpr const char* shadertoy_start = R"(#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
#endif
#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
#if __VERSION__ >= 130
out vec4 rc_fragColor;
#else
#define rc_fragColor gl_FragColor
#endif
)";

struct ShadertoyInput {
  const char* type;
  const char* name;
  const char* size = "";
};

constexpr ShadertoyInput shadertoy_inputs[] = {{"vec3", "iResolution"},
                                               {"float", "iTime"},
                                               {"float", "iTimeDelta"},
                                               {"float", "iFrameRate"},
                                               {"int", "iFrame"},
                                               {"vec4", "iMouse"},
                                               {"vec4", "iDate"},
                                               {"float", "iSampleRate"},
                                               {"float", "iChannelTime", "[4]"},
                                               {"vec3", "iChannelResolution", "[4]"}};

StageText as_shadertoy(StageText fragment) {
  fragment.options.unstated = {300, true};
  fragment.options.prologue = {"(Shadertoy's inputs)", shadertoy_start};
  return fragment;
}

// Its conditionals may hold for only one of the two versions that it could be.
bool has_only_main_image(const StageText& fragment) {
  const auto has = [&](const char* word) {
    return fragment.source.text.find(word) != std::string::npos;
  };
  if (!has("mainImage") && !has("include")) return false;
  const auto functions_of = [](const StageText& text) {
    return glsl::functions_in(text.stage, text.source, text.options);
  };
  const std::vector<std::string> functions = functions_of(fragment);
  if (std::ranges::count(functions, "main") > 0) return false;
  return std::ranges::count(functions, "mainImage") > 0 ||
         std::ranges::count(functions_of(as_shadertoy(fragment)), "mainImage") > 0;
}

// Files that were saved from the site often begin with its list of inputs.
std::set<std::string_view> words_in_uniform_declarations(std::string_view text) {
  std::set<std::string_view> words;
  bool is_inside = false;
  for (const std::string_view word : words_of(text)) {
    is_inside = word == "uniform" || (is_inside && word != ";" && word != "=");
    if (is_inside) words.insert(word);
  }
  return words;
}

}  // namespace

void complete_shadertoy(StageText& fragment, const CubeChannels& is_cube) {
  if (!has_only_main_image(fragment)) return;
  fragment = as_shadertoy(fragment);
  const std::string text = fragment.whole();
  const std::set<std::string_view> declared = words_in_uniform_declarations(text);
  std::string& prologue = fragment.options.prologue.text;
  const auto declare = [&](const char* type, std::string_view name, const char* size) {
    if (!declared.contains(name)) prologue += fmt::format("uniform {} {}{};\n", type, name, size);
  };
  for (const auto& [type, name, size] : shadertoy_inputs) declare(type, name, size);
  for (std::size_t i = 0; i < is_cube.size(); ++i) {
    declare(is_cube[i] ? "samplerCube" : "sampler2D", fmt::format("iChannel{}", i), "");
  }
  fragment.options.epilogue = {"(Shadertoy's main)",
                               "void main() { mainImage(rc_fragColor, gl_FragCoord.xy); }\n"};
}

}  // namespace rc
