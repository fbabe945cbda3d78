// What the driver says on standard error, where its interfaces have no way to give a reason.
#pragma once

namespace rc::gl {

void say(const char* message) noexcept;

// Nothing, if `subject` has been spoken of before.
void say_once(const char* subject, const char* predicate = "") noexcept;

}  // namespace rc::gl
