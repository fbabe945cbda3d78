// The compiled part of fmt, since the system's libfmt would bring the host's libstdc++ back in.
// This file is built without inlining, so each function that these need is emitted.
#undef FMT_SHARED
#define FMT_HEADER_ONLY 1
#include <fmt/format.h>

namespace rc::gl {

[[gnu::used]] static void emit_fmt(fmt::memory_buffer& buffer, fmt::format_args arguments) {
  fmt::vformat_to(fmt::appender(buffer), fmt::vformat("", arguments), arguments);
}

}  // namespace rc::gl
