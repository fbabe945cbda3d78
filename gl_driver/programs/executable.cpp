#include "gl_driver/programs/executable.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "gl_driver/textures/texture_state.h"
#include "glsl/fixed_state.h"

namespace rc::gl {
namespace {

using shader::Stage;

// A sampler that is named only in dead code needs no texture, and clashes with none.
std::set<int> samplers_looked_up(const std::optional<shader::Code>& code) {
  std::set<int> samplers;
  if (!code) return samplers;
  for (const shader::Step& step : code->steps) {
    if (step.opcode == shader::Opcode::lookup)
      samplers.insert(code->lookups[step.immediate].sampler);
  }
  return samplers;
}

bool stage_reads(const shader::Linked& program, Stage stage, int port) {
  const std::optional<shader::Code>& code = program.code(stage);
  return code && code->reads(port);
}

AttributeSet attributes_of(const shader::Linked& program) {
  AttributeSet set = 0;
  for_each_attribute(drawn_attributes, [&](int which) {
    if (stage_reads(program, Stage::vertex, shader::port::attribute + which)) set |= bit(which);
  });
  return set;
}

std::vector<std::vector<std::size_t>> places_of(std::span<const shader::CapturedVarying> varyings,
                                                const shader::Code& code, GLenum buffer_mode) {
  std::vector<std::vector<std::size_t>> buffers;
  for (const shader::CapturedVarying& varying : varyings) {
    if (buffers.empty() || buffer_mode == GL_SEPARATE_ATTRIBS) buffers.emplace_back();
    for (const shader::Pin& pin : varying.pins) {
      const auto output = std::ranges::find_if(code.outputs, [&](const shader::Pin& other) {
        return other.port == pin.port && other.component == pin.component;
      });
      buffers.back().push_back(output - code.outputs.begin());
    }
  }
  return buffers;
}

struct OneStage : shader::Linked {
  OneStage(const Linked& whole, Stage stage) { take_stage(whole, stage); }
};

}  // namespace

Executable::Executable(std::shared_ptr<const shader::Linked> program, GLenum buffer_mode)
    : linked(std::move(program)),
      attributes(attributes_of(*linked)),
      reads_fixed_state(glsl::reads_fixed_state(*linked)),
      reads_buffers(!linked->blocks.empty()),
      reads_vertex_id(stage_reads(*linked, Stage::vertex, shader::port::vertex_id)),
      reads_primitive_id(stage_reads(*linked, Stage::fragment, shader::port::primitive_id)),
      capture_mode(buffer_mode),
      words(std::make_shared<std::vector<shader::Word>>(linked->initial_words)),
      image_units(linked->samplers.size()),
      block_bindings(linked->blocks.size()) {
  for (const shader::Uniform& uniform : linked->uniforms) {
    if (!uniform.is_used && !uniform.has_initializer) continue;
    uniforms.push_back(&uniform);
    if (uniform.block >= 0 || uniform.name.starts_with("gl_")) continue;
    for (int i = 0; i < uniform.elements(); ++i) locations.push_back({&uniform, i});
  }

  for (int i = 0; i < limits::texture_units; ++i) {
    if (stage_reads(*linked, Stage::fragment, shader::port::texcoord + i))
      texcoords_read |= 1U << i;
  }

  std::set<int> samplers = samplers_looked_up(linked->code(Stage::vertex));
  samplers.merge(samplers_looked_up(linked->code(Stage::geometry)));
  samples_before_fragments = !samplers.empty();
  samplers.merge(samplers_looked_up(linked->code(Stage::fragment)));
  used_samplers.assign(samplers.begin(), samplers.end());
  for (const int i : samplers)
    reads_buffers |= linked->samplers[i].sampler == shader::SamplerShape::buffer;

  if (const std::optional<shader::Code>& code = linked->last_vertex_code()) {
    writes_clip_distances = code->writes(shader::port::clip_distances) ||
                            code->writes(shader::port::clip_distances + 1);
    captured_words = places_of(linked->captured, *code, buffer_mode);
  }
}

bool Executable::has_clashing_samplers() const {
  std::array<std::optional<shader::SamplerShape>, gl::image_units> shapes;
  return std::ranges::any_of(used_samplers, [&](int i) {
    const auto& shape = linked->samplers[i].sampler;
    return std::exchange(shapes[image_units[i]], shape).value_or(*shape) != *shape;
  });
}

std::shared_ptr<const shader::Linked> stage_alone(const shader::Linked& program, Stage stage) {
  return program.compiled.get<OneStage>(program, stage);
}

}  // namespace rc::gl
