#include "scenes/shaders/shader_library.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/spelling.h"
#include "glsl/fixed_state.h"
#include "scenes/blame.h"
#include "scenes/document/document.h"
#include "scenes/shaders/conventions.h"
#include "scenes/shaders/shader_files.h"

namespace rc {
namespace {

glsl::LinkOptions conventional_attributes() {
  glsl::LinkOptions options;
  for (const auto& [name, number] : mesh_attributes) {
    options.attributes[std::string(name)] = number;
    options.attributes[fmt::format("{}{}", own_prefix, name)] = number;
  }
  return options;
}

void check_inputs_and_outputs(const shader::Linked& linked) {
  for (const shader::VertexInput& input : linked.attributes) {
    if (input.name.starts_with("gl_")) continue;
    if (!mesh_attribute_of(input)) {
      fail_at(place_of(input.where), fmt::format("a mesh has no attribute {}; {}", input.name,
                                                 suggest(input.name, names_in(mesh_attributes))));
    }
    if (input.type.scalar != shader::Scalar::float_ || input.type.columns * input.elements() > 1) {
      fail_at(place_of(input.where),
              fmt::format("a mesh's {} is a vector of floats, not {}", input.name, type_of(input)));
    }
  }
  for (const shader::FragmentOutput& output : linked.outputs) {
    if (output.draw_buffer > 0 || output.type.scalar == shader::Scalar::float_) continue;
    fail_at(place_of(output.where),
            fmt::format("{} is the picture's colour, so make it a vec4, not {}", output.name,
                        type_of(output)));
  }
}

// What fixed function would do after a vertex shader.
StageText standard_fragment_shader(const StageText& vertex) {
  const std::string text = vertex.whole();
  if (std::ranges::count(words_of(text), "gl_FrontColor") == 0) {
    fail_at(vertex.source.name,
            R"(writes no gl_FrontColor, so it needs a fragment shader; give a "fragment", or a )"
            "second --shader");
  }
  return {
      shader::Stage::fragment,
      {"(standard fragment shader)", "#version 120\nvoid main() { gl_FragColor = gl_Color; }\n"},
      vertex.options};
}

}  // namespace

bool ShaderProgram::uses_uniform(std::string_view name_start) const {
  return std::ranges::any_of(linked->uniforms, [&](const shader::Uniform& uniform) {
    return uniform.is_used && uniform.name.starts_with(name_start);
  });
}

bool ShaderProgram::uses_attribute(int number) const {
  return std::ranges::any_of(linked->attributes, [&](const shader::VertexInput& input) {
    return mesh_attribute_of(input).value_or(input.number) == number;
  });
}

glsl::Source ShaderLibrary::read(const std::filesystem::path& path, Assets& assets) {
  assets.check_confinement(path);  // also if another shader was allowed to read it
  const std::string name = path.lexically_normal();
  if (const auto known = files_.find(name); known != files_.end())
    return {name, known->second.second};
  const FileBytes bytes = assets.open(path);
  const std::string_view text = bytes.view();
  if (std::ssize(text) > limits::shader_bytes)
    fail_at(name, fmt::format("the limit for a shader is {} bytes", limits::shader_bytes));
  files_[name] = {path, std::string(text)};
  return {name, std::string(text)};
}

StageText ShaderLibrary::open(shader::Stage stage, const std::filesystem::path& path,
                              const ShaderRecipe& recipe) {
  const auto include = [this, path](const std::string& from, const std::string& name) {
    Assets near = assets_.of_model(path);
    const std::filesystem::path& includer = files_.at(from).first;
    if (const auto found = near.locate(name, includer)) return read(*found, near);
    throw InputError(fmt::format(
        "cannot find {}; paths lead from {}", in_quotes(name),
        includer.has_parent_path() ? includer.parent_path().string() : "the current folder"));
  };
  return {stage,
          read(path, assets_),
          {.unstated = {120}, .is_lenient = true, .defines = recipe.defines, .include = include}};
}

ShaderProgram ShaderLibrary::build(const ShaderRecipe& recipe) {
  StageText vertex;
  if (recipe.vertex) vertex = open(shader::Stage::vertex, *recipe.vertex, recipe);
  StageText fragment = recipe.fragment ? open(shader::Stage::fragment, *recipe.fragment, recipe)
                                       : standard_fragment_shader(vertex);
  complete_shadertoy(fragment, recipe.cube_channels);
  const glsl::UnitHandle unit = fragment.compile();
  if (!recipe.vertex) vertex = standard_vertex_shader(*unit, recipe.has_clip_planes);

  // The plain text comes first, so that any error is in the user's own words.
  const glsl::LinkOptions options = conventional_attributes();
  std::array units{vertex.compile(), unit};
  ShaderProgram program{.linked = glsl::link(units, options),
                        .moves_vertices = recipe.vertex.has_value()};
  check_inputs_and_outputs(*program.linked);
  if (recipe.adjustments != Adjustments()) {
    adjust(vertex, fragment, *program.linked, glsl::version_of(*unit), recipe.adjustments);
    units = {vertex.compile(), fragment.compile()};
    program.linked = glsl::link(units, options);
  }
  program.texts = std::make_shared<const ShaderTexts>(
      ShaderTexts{glsl::portable_text(*units[0]), glsl::portable_text(*units[1])});

  program.reads_fixed_state = glsl::reads_fixed_state(*program.linked);
  program.reads_lighting = program.uses_uniform("gl_Light") || program.uses_uniform("gl_Front") ||
                           program.uses_uniform("gl_Back");
  program.block_starts.push_back(program.linked->initial_words.size());
  for (const shader::UniformBlock& block : program.linked->blocks) {
    program.block_starts.push_back(program.block_starts.back() + block.bytes / 4);
  }
  return program;
}

std::shared_ptr<const ShaderProgram> ShaderLibrary::program(const ShaderRecipe& recipe) {
  for (auto [entry, end] = programs_.equal_range(recipe.fragment); entry != end; ++entry) {
    if (entry->second.first == recipe) return entry->second.second;
  }
  auto program = std::make_shared<const ShaderProgram>(build(recipe));
  programs_.emplace(recipe.fragment, std::pair(recipe, program));
  return program;
}

}  // namespace rc
