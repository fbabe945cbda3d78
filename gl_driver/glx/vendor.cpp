// The GLX door: what makes this library a vendor of libglvnd's libGLX.
#include <glvnd/libglxabi.h>

#include "gl_driver/api/commands.h"
#include "gl_driver/glx/door.h"

namespace rc::gl::glx {
namespace {

void* get_proc_address(const GLubyte* text) {
  const auto* name = reinterpret_cast<const char*>(text);
  for (const auto find : {find_config_function, find_context_function, find_drawable_function}) {
    if (void* function = find(name)) return function;
  }
  return reinterpret_cast<void*>(find_command(name));
}

}  // namespace

extern "C" [[gnu::visibility("default")]] Bool __glx_Main(uint32_t version,
                                                          const __GLXapiExports* /*exports*/,
                                                          __GLXvendorInfo* /*vendor*/,
                                                          __GLXapiImports* imports) {
  if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) return False;
  imports->isScreenSupported = [](Display*, int) -> Bool { return True; };
  imports->getProcAddress = get_proc_address;
  // libGLX itself passes on every function that we have.
  imports->getDispatchAddress = [](const GLubyte*) -> void* { return nullptr; };
  imports->setDispatchIndex = [](const GLubyte*, int) {};
  return True;
}

}  // namespace rc::gl::glx
