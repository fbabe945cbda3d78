// The rasterizer's fixed function works between 0 and 1. Where a texture or a buffer goes beyond
// that, a fragment shader with the same formulas takes its place.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

class UnclampedShading {
 public:
  // Leaves the state alone if it has a program, or needs none.
  void apply(const Target& target, Shared<DrawState>& state);

  // Lets go of the last state's textures.
  void release() { last_given_ = last_made_ = Shared<DrawState>(); }

 private:
  std::shared_ptr<const shader::Linked> program_of(const std::string& text);

  std::map<std::string, std::shared_ptr<const shader::Linked>> programs_;
  Shared<DrawState> last_given_;
  Shared<DrawState> last_made_;
};

}  // namespace rc::gl
