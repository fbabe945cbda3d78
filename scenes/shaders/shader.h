// A scene's `shader`: a program, with a value for each of its uniforms.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "scenes/animated.h"
#include "scenes/objects/pass.h"
#include "scenes/shaders/conventions.h"
#include "scenes/shaders/shader_library.h"

namespace rc {

// Some elements of a uniform.
struct UniformRange {
  const shader::Uniform* uniform = nullptr;
  int first = 0;
  int count = 1;
};

struct Shader {
  std::shared_ptr<const ShaderProgram> program;
  Animated<std::vector<shader::Word>> words;
  std::vector<TextureHandle> textures;

  // What depends on the draw.
  std::vector<std::pair<UniformRange, const Supply*>> supplies;
  std::vector<std::pair<std::uint32_t, MaterialMap>> maps;  // by the sampler's place

  // Whether a material's key reaches it.
  bool reads_material(std::string_view key) const;
};

// Writes numbers, element by element and column by column, as the uniform's type has them.
void store(const ShaderProgram& program, const UniformRange& range, std::span<const double> numbers,
           std::span<shader::Word> words);

// Makes a draw of fixed function one of the shader. The rest of its state must be complete.
void apply_shader(const Shader& shader, ShaderContext context, const PassMaps& maps,
                  PrimitivesHandle& primitives, DrawState& state);

}  // namespace rc
