// The program that a context draws with.
#pragma once

#include <memory>

#include "gl_driver/api/names.h"
#include "gl_driver/programs/executable.h"

namespace rc::gl {

struct Context;
struct GlslObject;
struct ProgramObject;

// Shaders and programs have their names in common.
using GlslNames = Names<GlslObject>;

struct ProgramState {
  bool has(shader::Stage stage) const { return executable && executable->has(stage); }

  std::shared_ptr<ProgramObject> current;
  std::shared_ptr<Executable> executable;  // the current one's, from its last link that succeeded
};

// As glUseProgram(0), which may be the end of a deleted program.
void release_program(Context& c);

}  // namespace rc::gl
