#include "scenes/read/shader_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/read/uniform_reader.h"
#include "scenes/shaders/shader_files.h"

namespace rc {
namespace {

// False leaves it undefined, so that both #if and #ifdef take it for off.
std::optional<std::string> read_definition(std::string_view name, const Node& value) {
  const bool is_identifier = words_of(name) == std::vector{name} && name[0] >= 'A';
  if (!is_identifier) value.fail("a macro's name has only letters, digits and _");
  if (value.is_boolean()) return value.boolean() ? std::optional("1") : std::nullopt;
  if (value.is_number()) return fmt::format("{}", value.number());
  if (!value.is_string() || value.string().find_first_of("\r\n") != std::string::npos)
    value.fail_expecting("a number, a boolean or one line of text");
  return value.string();
}

void read_defines(const Node& defines, ShaderRecipe& recipe) {
  for (const auto& [name, value] : defines.members()) {
    if (auto text = read_definition(name, value)) recipe.defines.emplace_back(name, *text);
  }
  std::ranges::sort(recipe.defines);
}

void warn_of_unused_defines(const Node& defines, const ShaderProgram& program) {
  const std::string text = program.texts->vertex + program.texts->fragment;
  const std::vector<std::string_view> words = words_of(text);
  for (const auto& [name, value] : defines.members()) {
    bool is_used = false;
    for (std::size_t i = 1; i < words.size() && !is_used; ++i)
      is_used = words[i] == name && words[i - 1] != "define";
    if (!is_used) value.warn("the shader does not mention this");
  }
}

CubeChannels cube_channels_of(const Node& uniforms, TextureLibrary& textures) {
  CubeChannels is_cube{};
  for (const auto& [name, value] : uniforms.members()) {
    for (std::size_t i = 0; i < is_cube.size(); ++i) {
      if (name != fmt::format("iChannel{}", i) || !value.is_string()) continue;
      is_cube[i] = textures.has(value.string()) && textures.named(value).is_cube_map();
    }
  }
  return is_cube;
}

}  // namespace

std::shared_ptr<const Shader> ShaderReader::read(const Node& node, bool has_clip_planes) const {
  if (node.is_string())
    node.fail(fmt::format(R"(write it as {{"fragment": {}}})", in_quotes(node.string())));
  Fields fields(node);
  const auto vertex = fields.find("vertex");
  const auto fragment = fields.find("fragment");
  const auto defines = fields.find("defines");
  const auto uniforms = fields.find("uniforms");
  fields.refuse_others();
  if (!vertex && !fragment) node.fail(R"(needs a "fragment", the name of a GLSL file)");

  ShaderRecipe recipe{.has_clip_planes = has_clip_planes, .adjustments = adjustments};
  if (vertex) recipe.vertex = vertex->file();
  if (fragment) recipe.fragment = fragment->file();
  if (defines) read_defines(*defines, recipe);
  if (uniforms) recipe.cube_channels = cube_channels_of(*uniforms, textures);
  if (vertex && has_edges) recipe.adjustments.paints = true;

  auto shader = std::make_shared<Shader>(Shader{library.program(recipe)});
  if (defines) warn_of_unused_defines(*defines, *shader->program);
  read_uniforms(uniforms, textures, *shader);
  return shader;
}

}  // namespace rc
