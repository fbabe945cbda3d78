// The accumulation buffer (section 4.2.4).
#pragma once

namespace rc::gl {

struct Context;

// Its part of glClear. Does nothing where there is no such buffer.
void clear_accum_buffer(Context& c);

}  // namespace rc::gl
