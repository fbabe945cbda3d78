// What the driver says on standard error, where its interfaces have no way to give a reason.
#pragma once

namespace rc::gl {

void say(const char* message) noexcept;

// Nothing, if `subject` has been spoken of before.
void say_once(const char* subject, const char* predicate = "") noexcept;

// For a program that asked for more than OpenGL 1.5.
void report_refused_context() noexcept;

}  // namespace rc::gl
