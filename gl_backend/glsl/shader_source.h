// What a kind of shading asks of GLSL. Programs puts pipeline_glsl.h before it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "frame/draw.h"

namespace rc::gl {

class Program;
class TextureState;

struct ShaderSource {
  // GLSL 1.20. These and the names below are string literals, and are known by their addresses.
  const char* common = "";
  const char* vertex = nullptr;  // without it, vertices are left to fixed function
  const char* fragment = "";
  std::vector<std::pair<const char*, int>> defines;
  std::string macros;  // more #define lines, for what a number cannot say

  const Lights* lights = nullptr;      // for LIGHTS, incidence() and shadow()
  const Material* material = nullptr;  // for gl_FrontMaterial, which has no shininess
  ShadeModel shade_model = ShadeModel::smooth;
  bool has_back_colors = false;  // the vertex shader writes gl_BackColor

  template <class Value>
  void define(const char* name, Value value) {
    defines.emplace_back(name, static_cast<int>(value));
  }
};

// Each alternative of Shading has this pair. The second runs with the program in use.
ShaderSource shader_of(const FixedFunction& shading, const Draw& draw);
void set_uniforms(const FixedFunction& shading, Program& program, TextureState& textures);

// Fixed function from the texture units on, after OpenGL's own has lit the vertices.
ShaderSource fragment_shader_of(const FixedFunction& shading, const Draw& draw);

ShaderSource shader_of(const LightingModel& model, const Draw& draw);
void set_uniforms(const LightingModel& model, Program& program, TextureState& textures);

ShaderSource shader_of(const Pbr& pbr, const Draw& draw);
void set_uniforms(const Pbr& pbr, Program& program, TextureState& textures);

}  // namespace rc::gl
