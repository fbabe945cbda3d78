// Whole programs in one text, and their runs on the scalar interpreter.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <string>
#include <vector>

#include "base/errors.h"
#include "glsl/glsl.h"
#include "shader/code/interpreter.h"

namespace rc::test {

using Program = std::shared_ptr<const shader::Linked>;

// Each "@v", "@g" and "@f" starts a shader of that stage. What comes before the first starts each
// of them. A text with none is a fragment shader.
inline Program program_of(const std::string& text, const glsl::LinkOptions& link_options = {},
                          const glsl::CompileOptions& options = {}) {
  const std::size_t first = text.find('@');
  std::vector<glsl::UnitHandle> units;
  if (first == text.npos) {
    units.push_back(compile(shader::Stage::fragment, {"a.frag", text}, options));
  }
  for (std::size_t at = first; at != text.npos && at + 1 < text.size();) {
    const char letter = text[at + 1];
    const std::size_t next = text.find('@', at + 2);
    const std::string own = text.substr(0, first) + text.substr(at + 2, next - at - 2);
    units.push_back(letter == 'v'   ? compile(shader::Stage::vertex, {"a.vert", own}, options)
                    : letter == 'g' ? compile(shader::Stage::geometry, {"a.geom", own}, options)
                                    : compile(shader::Stage::fragment, {"a.frag", own}, options));
    at = next;
  }
  Program program = link(units, link_options);
  for (const auto& code : program->stages) {
    if (code) validate(*code);
  }
  return program;
}

// Empty if there is none.
inline std::string error_of(const std::string& text, const glsl::LinkOptions& link_options = {},
                            const glsl::CompileOptions& options = {}) {
  try {
    program_of(text, link_options, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

inline const shader::Uniform& uniform_of(const shader::Linked& program, const std::string& name) {
  return program.uniforms.at(std::ranges::find(program.uniforms, name, &shader::Uniform::name) -
                             program.uniforms.begin());
}

// In lane i, each word of each input is values[i].
inline shader::QuadInputs inputs_for(const shader::Linked& program, shader::Stage stage,
                                     const std::array<float, 4>& values = {0, 1, 2, 3}) {
  shader::QuadInputs inputs{.uniforms = program.initial_words};
  inputs.inputs.assign(program.code(stage)->inputs.size(), std::bit_cast<shader::Quad>(values));
  return inputs;
}

// The first word of a fragment shader's output, in each lane.
inline std::array<float, 4> results_of(const shader::Linked& program,
                                       const std::array<float, 4>& values = {0, 1, 2, 3}) {
  const shader::Stage stage = shader::Stage::fragment;
  const auto result = interpret(*program.code(stage), inputs_for(program, stage, values));
  return std::bit_cast<std::array<float, 4>>(result.outputs.at(0));
}

// The statements of a main() that sets `r`. It has x and i, which are 0 to 3 across the lanes.
inline std::string shader_with(const std::string& statements, const std::string& globals = "",
                               const std::string& version = "330") {
  return "#version " + version + "\nprecision highp float; out float r;\n" + globals +
         "\nvoid main() { float x = gl_FragCoord.x; int i = int(x);\n" + statements + "\n}";
}

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace rc::test
