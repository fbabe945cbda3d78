// Display lists (section 5.4).
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gl_driver/vertices/immediate.h"

namespace rc::gl {

using Command = std::function<void(Context&)>;
using DisplayList = std::vector<Command>;

struct OpenList {
  GLuint name = 0;
  DisplayList commands;
  std::vector<VertexCall> calls;  // since the last of the commands
};

struct ListState {
  std::unique_ptr<OpenList> open;  // between NewList and EndList, except during a call
  bool also_executes = false;
  GLuint base = 0;
  int depth = 0;  // of calls

  bool is_compiling() const { return open != nullptr; }
};

// These append to the open list.
void record(Context& c, Command command);
void record(Context& c, const VertexCall& call);

}  // namespace rc::gl
