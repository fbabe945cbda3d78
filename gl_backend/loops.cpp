#include "gl_backend/loops.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/errors.h"

namespace rc::gl {
namespace {

// llvmpipe ends all of a shader's loops after 65,535 turns. Finding that a loop is over takes a
// turn too, so many short loops reach that in half as many passes.
constexpr int llvmpipe_passes = 32'000;

bool has_loops(const Draw& draw) {
  const auto& program = draw.state->shaders.program;
  const auto loops = [](const auto& code) { return code && !code->loops.empty(); };
  return program && std::ranges::any_of(program->stages, loops);
}

Frame with_loop_limit(Frame frame, int passes) {
  const auto limit = std::make_shared<const LoopLimit>(LoopLimit{passes});
  for (RenderPass& pass : frame.passes) {
    for (Draw& draw : pass.draws) {
      draw.samples_passed = nullptr;
      if (has_loops(draw)) draw.state.edit().shaders.loop_limit = limit;
    }
  }
  return frame;
}

}  // namespace

void check_loops(const Frame& frame, Backend& counter, std::string_view renderer) {
  const auto loops = [](const RenderPass& pass) {
    return std::ranges::any_of(pass.draws, has_loops);
  };
  if (std::ranges::none_of(frame.passes, loops)) return;
  const int most = renderer.starts_with("llvmpipe") ? llvmpipe_passes : limits::loop_passes;
  try {
    render(counter, with_loop_limit(frame, most));
  } catch (const InputError& error) {
    // If this throws too, the fault is the shader's.
    render(counter, with_loop_limit(frame, limits::loop_passes));
    const std::string_view message = error.what();
    const std::string_view without_advice = message.substr(0, message.rfind("; "));
    throw BackendError(fmt::format("{}, past which llvmpipe may end it early; use --backend raster",
                                   without_advice));
  }
}

}  // namespace rc::gl
