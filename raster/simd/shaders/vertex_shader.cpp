// Gives a user's vertex shader its attributes, and runs it.
#include <algorithm>

#include "raster/simd/geometry/vertices.h"
#include "raster/simd/kernels.h"
#include "raster/simd/shaders/operands.h"

RC_SIMD_BEGIN
namespace {

void fetch_input(const DrawPlan& draw, const PortPlace& place, Range vertices, Register& out) {
  const int which = place.port.port;
  if (which >= shader::port::attribute) {
    const int number = which - shader::port::attribute;
    const vec4 fallback = number == attribute::color    ? draw.state->uniforms.vertex_color
                          : number == attribute::normal ? vec4(0, 0, 1, 1)
                                                        : vec4(0, 0, 0, 1);
    return fetch_attribute(draw, number, fallback, vertices, place.words, out);
  }
  const Primitives& input = *draw.primitives;
  for (std::uint32_t i = vertices.begin; i < vertices.end; ++i) {
    out[0].values[i - vertices.begin] = shader::to_float(
        which == shader::port::vertex_id ? input.first_vertex_id + i % input.vertex_count
                                         : draw.first_instance + i / input.vertex_count);
  }
}

}  // namespace

void run_vertex_shader(const DrawPlan& draw, Range vertices, ShaderMemory& memory) {
  const ShaderPlan& plan = draw.state->vertex_shader;
  memory.prepare(plan);
  for (const PortPlace& input : plan.bytecode->inputs)
    fetch_input(draw, input, vertices, memory[input]);
  run_on_first_lanes(plan, memory, static_cast<int>(vertices.end - vertices.begin), nullptr);
}

void run_on_first_lanes(const ShaderPlan& plan, ShaderMemory& memory, int count,
                        const ShaderObserver* observer) {
  for (int i = 0; plan.bytecode->has_loops && i < count + group_lanes; i += lanes) {
    store(to_bits(lane_numbers() < count - i), memory.covered, i);
  }
  run_shader(plan, memory, count, observer);
}

RC_SIMD_END
