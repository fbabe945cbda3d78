#include "scenes/objects/moved_faces.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "shader/code/interpreter.h"

namespace rc {
namespace {

using shader::Quad;
using FaceVertices = std::array<std::uint32_t, 3>;
using ClipCorners = std::array<dvec4, 3>;

shader::Word input_word(const Draw& draw, const shader::Pin& pin, std::uint32_t vertex) {
  if (pin.port == shader::port::vertex_id) return vertex;
  const int number = pin.port - shader::port::attribute;
  if (number < 0) return 0;
  const Primitives& mesh = *draw.primitives;
  const Attribute& values = number < attribute::generic
                                ? mesh.attributes[number]
                                : mesh.generics[number - attribute::generic].values;
  return shader::to_word((values ? values[vertex] : vec4(0, 0, 0, 1))[pin.component]);
}

// Any texture may be uneven, so each corner gets another texel.
std::array<Quad, 4> uneven_texels(const shader::Lookup& /*lookup*/,
                                  std::span<const Quad* const> /*operands*/) {
  const Quad levels{shader::to_word(0.0F), shader::to_word(1.0F), shader::to_word(0.5F), 0};
  return {levels, levels, levels, levels};
}

ClipCorners shaded_corners(const Draw& draw, const FaceVertices& corners) {
  const UserShaders& shaders = draw.state->shaders;
  const shader::Code& code = *shaders.program->code(shader::Stage::vertex);
  shader::QuadInputs quad{.uniforms = *shaders.words, .look_up = uneven_texels};
  for (const BlockView& block : shaders.blocks) quad.blocks.push_back(block.words);
  for (const shader::Pin& pin : code.inputs) {
    Quad& lanes = quad.inputs.emplace_back();
    for (int lane = 0; lane < 4; ++lane) lanes[lane] = input_word(draw, pin, corners[lane % 3]);
  }
  const shader::QuadResult result = shader::interpret(code, quad);
  ClipCorners clip{};
  for (std::size_t i = 0; i < result.outputs.size() && !result.has_run_away; ++i) {
    for (int lane = 0; lane < 3 && code.outputs[i].port == shader::port::position; ++lane)
      clip[lane][code.outputs[i].component] = shader::to_float(result.outputs[i][lane]);
  }
  return clip;
}

// Clip space is linear in eye space, so what is parallel in one is parallel in the other.
bool has_turned(const ClipCorners& plain, const ClipCorners& shaded) {
  return std::ranges::any_of(std::array{1, 2}, [&](int corner) {
    const dvec4 before = plain[corner] - plain[0];
    const dvec4 after = shaded[corner] - shaded[0];
    const dvec4 across = after - before * (glm::dot(after, before) / glm::dot(before, before));
    const double rounding = 1e-5 * glm::length(shaded[0]);
    return glm::length(across) > 0.02 * glm::length(after) + rounding;
  });
}

}  // namespace

bool shader_turns_faces(const Draw& draw) {
  constexpr std::size_t most_tried = 1024;
  const Primitives& mesh = *draw.primitives;
  if (mesh.topology != Topology::triangles) return false;
  const dmat4 to_clip = dmat4(draw.projection) * dmat4(draw.modelview);
  const std::size_t tried = std::min(mesh.count(), most_tried);
  for (std::size_t i = 0; i < tried; ++i) {
    FaceVertices corners{};
    ClipCorners plain{};
    for (int k = 0; k < 3; ++k) {
      corners[k] = mesh.vertex_of(i * mesh.count() / tried * 3 + k);
      plain[k] = to_clip * dvec4(mesh.attributes[attribute::position][corners[k]]);
    }
    if (has_turned(plain, shaded_corners(draw, corners))) return true;
  }
  return false;
}

}  // namespace rc
