// Every command of the registry has a weak definition here, which reports that it is missing and
// returns 0. The linker prefers the real one, where there is one.
#include "gl_driver/api/commands.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iterator>

#define GL_NAME(name)                                                         \
  extern "C" [[gnu::weak, gnu::visibility("default")]] std::intptr_t name() { \
    rc::gl::report_unimplemented(#name);                                      \
    return 0;                                                                 \
  }
#include "gl_registry/names.inc"
#undef GL_NAME

namespace rc::gl {

Proc find_command(const char* name) {
  struct Row {
    const char* name;
    std::intptr_t (*function)();
  };
  static constexpr Row rows[] = {
#define GL_NAME(name) {#name, name},
#include "gl_registry/names.inc"
  };
  if (name == nullptr) return nullptr;
  const Row* row = std::partition_point(std::begin(rows), std::end(rows), [&](const Row& r) {
    return std::strcmp(r.name, name) < 0;
  });
  if (row == std::end(rows) || std::strcmp(row->name, name) != 0) return nullptr;
  return reinterpret_cast<Proc>(row->function);
}

void visit_token_groups(
    const std::function<void(const char* group, std::initializer_list<unsigned>)>& visit) {
#define GL_TOKENS(group, ...) visit(group, {__VA_ARGS__});
#include "gl_registry/tokens.inc"
}

}  // namespace rc::gl
