#pragma once

namespace rc::gl {

using Proc = void (*)();

// Our own function for any command of the registry, or null for any other name.
Proc find_command(const char* name);

// Sets GL_INVALID_OPERATION, and says once on standard error that `what` is not implemented.
void report_unimplemented(const char* what) noexcept;

}  // namespace rc::gl
