// What link() does with its stages, in order.
#pragma once

#include <span>

#include "glsl/linker/stage.h"

namespace rc::glsl {

// uniforms.cpp
void place_uniforms(std::span<LinkedStage> stages, shader::Linked& program);

// locations.cpp
void place_builtins(LinkedStage& stage);
void place_attributes(LinkedStage& vertex, const LinkOptions& options, shader::Linked& program);
void place_outputs(LinkedStage& fragment, const LinkOptions& options, shader::Linked& program);

// varyings.cpp: either stage may be null. Those that transform feedback captures get pins too.
void place_varyings(LinkedStage* writer, LinkedStage* reader, const LinkOptions& options,
                    shader::Linked& program);

// code.cpp: the outputs that `next` does not read are dropped. It is null if fixed function or the
// framebuffer comes next. This also lists the built-in uniforms that the code reads.
shader::Code lower_stage(LinkedStage& stage, const shader::Code* next, shader::Linked& program);

}  // namespace rc::glsl
