// One stage of a draw's own shaders, with the data that it reads.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "frame/user_shaders.h"
#include "raster/plan/shaders/bytecode.h"
#include "raster/plan/textures/texture_plan.h"

namespace rc::raster {

struct ShaderPlan {
  std::shared_ptr<const Bytecode> bytecode;  // null where fixed function does the stage
  std::vector<std::span<const shader::Word>> memories;
  std::vector<std::optional<TexturePlan>> textures;  // of the samplers that the stage uses
  const LoopLimit* loop_limit = nullptr;

  explicit operator bool() const { return bytecode != nullptr; }
  bool writes(int port) const { return bytecode && bytecode->output(port) != nullptr; }
};

// Keeps the plan's allocations.
void plan_shader(const UserShaders& shaders, const BytecodeKey& key, float lod_bias,
                 BufferPool& buffers, ShaderPlan& plan);

// Ends the frame, unless the plan's limit has someone to tell.
void report_runaway(const ShaderPlan& plan, std::size_t loop);

}  // namespace rc::raster
