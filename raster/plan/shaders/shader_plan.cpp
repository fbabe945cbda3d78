#include "raster/plan/shaders/shader_plan.h"

#include <fmt/format.h>

#include "base/errors.h"

namespace rc::raster {

void plan_shader(const UserShaders& shaders, const BytecodeKey& key, float lod_bias,
                 BufferPool& buffers, ShaderPlan& plan) {
  plan.bytecode = nullptr;
  plan.textures.clear();
  if (!shaders.has(key.stage)) return;
  static const LoopLimit usual_limit;
  plan.bytecode = shaders.program->compiled.get<Bytecode>(*shaders.program, key);
  plan.loop_limit = shaders.loop_limit ? shaders.loop_limit.get() : &usual_limit;

  plan.memories.assign(shader::memory::first_block + shaders.program->blocks.size(), {});
  plan.memories[shader::memory::uniforms] =
      shaders.words ? *shaders.words : shaders.program->initial_words;
  plan.memories[shader::memory::constants] = plan.bytecode->code.constants;
  for (std::size_t i = 0; i < std::min(shaders.blocks.size(), shaders.program->blocks.size()); ++i)
    plan.memories[shader::memory::first_block + i] = shaders.blocks[i].words;

  for (const shader::Lookup& lookup : plan.bytecode->code.lookups) {
    const auto sampler = static_cast<std::size_t>(lookup.sampler);
    if (sampler >= plan.textures.size()) plan.textures.resize(sampler + 1);
    if (sampler < shaders.textures.size() && shaders.textures[sampler] && !plan.textures[sampler])
      plan.textures[sampler] = plan_texture(*shaders.textures[sampler], lod_bias, buffers);
  }
}

void report_runaway(const ShaderPlan& plan, std::size_t loop) {
  const shader::SourceLine& where = plan.bytecode->code.loops[loop];
  if (plan.loop_limit->report) return plan.loop_limit->report(where);
  throw InputError(fmt::format(
      "{}:{}:{}: this loop passed the limit of {} passes for one vertex or pixel; see that it ends",
      where.file, where.line, where.column, plan.loop_limit->passes));
}

}  // namespace rc::raster
