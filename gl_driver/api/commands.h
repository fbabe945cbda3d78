#pragma once

#include <functional>
#include <initializer_list>

namespace rc::gl {

using Proc = void (*)();

// Our own function for any command of the registry, or null for any other name.
Proc find_command(const char* name);

// Sets GL_INVALID_OPERATION, and says once on standard error that `what` is not implemented.
void report_unimplemented(const char* what) noexcept;

// The values of the GLenums of "core", "es2", what "es3" adds, and each extension.
void visit_token_groups(
    const std::function<void(const char* group, std::initializer_list<unsigned>)>& visit);

}  // namespace rc::gl
