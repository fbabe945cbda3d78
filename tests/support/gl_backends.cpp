#include "tests/support/gl_backends.h"

namespace rc::test {

std::vector<std::string> gl_backends() { return {RENDER_CUBE_GL_BACKENDS}; }

}  // namespace rc::test
