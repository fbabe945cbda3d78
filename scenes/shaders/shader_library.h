#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frame/user_shaders.h"
#include "models/assets.h"
#include "scenes/shaders/stage_text.h"

namespace rc {

// All that decides a shader's code.
struct ShaderRecipe {
  std::optional<std::filesystem::path> vertex;
  std::optional<std::filesystem::path> fragment;
  std::vector<std::pair<std::string, std::string>> defines;
  CubeChannels cube_channels{};
  bool has_clip_planes = false;
  Adjustments adjustments;

  bool operator==(const ShaderRecipe&) const = default;
};

struct ShaderProgram {
  std::shared_ptr<const shader::Linked> linked;
  std::shared_ptr<const ShaderTexts> texts;
  bool moves_vertices = false;  // it may, since the vertex shader is the user's
  bool reads_fixed_state = false;
  bool reads_lighting = false;  // the built-in lights or materials

  // A draw's words are the uniforms', and then each block's. The last start is their end.
  std::vector<std::uint32_t> block_starts;

  const shader::Code& vertex() const { return *linked->code(shader::Stage::vertex); }
  const shader::Code& fragment() const { return *linked->code(shader::Stage::fragment); }
  bool uses_uniform(std::string_view name_start) const;
  bool uses_attribute(int number) const;
};

// Every shader of a scene, each compiled once.
class ShaderLibrary {
 public:
  explicit ShaderLibrary(Assets& assets) : assets_(assets) {}

  // Throws an InputError that starts with the place in the shader.
  std::shared_ptr<const ShaderProgram> program(const ShaderRecipe& recipe);

 private:
  ShaderProgram build(const ShaderRecipe& recipe);
  StageText open(shader::Stage stage, const std::filesystem::path& path,
                 const ShaderRecipe& recipe);
  glsl::Source read(const std::filesystem::path& path, Assets& assets);

  Assets& assets_;
  std::multimap<std::optional<std::filesystem::path>,
                std::pair<ShaderRecipe, std::shared_ptr<const ShaderProgram>>>
      programs_;  // by their fragment shaders
  std::map<std::string, std::pair<std::filesystem::path, std::string>> files_;  // by Source::name
};

}  // namespace rc
