// Display lists (section 5.4).
#pragma once

#include <functional>
#include <memory>

#include "gl_driver/api/errors.h"

namespace rc::gl {

struct Context;
class ListCompiler;

using Command = std::function<void(Context&)>;

struct ListState {
  std::shared_ptr<ListCompiler> compiler;  // between NewList and EndList, except during a call
  bool also_executes = false;

  bool is_compiling() const { return compiler != nullptr; }
};

// Appends to the open list.
void record(Context& c, Command command);

}  // namespace rc::gl
