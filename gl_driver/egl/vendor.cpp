// The EGL door: what makes this library a vendor of libglvnd's libEGL.
#include "gl_driver/egl/door.h"
// After the above, which keeps X11 out.
#include <glvnd/libeglabi.h>

#include <string_view>

#include "gl_driver/api/commands.h"

namespace rc::gl::egl {
namespace {

const __EGLapiExports* libegl = nullptr;

const char* get_vendor_string(int name) {
  return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS
             ? "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_MESA_platform_surfaceless"
             : nullptr;
}

void* get_proc_address(const char* name) {
  for (const auto find : {find_display_function, find_object_function}) {
    if (void* function = find(name)) return function;
  }
  return reinterpret_cast<void*>(find_command(name));
}

// libEGL doesn't know these functions, so a vendor has to pass them on to a device's owner.
template <class Result, class... Arguments>
struct DeviceDispatch {
  static inline int index = -1;

  static Result call(EGLDeviceEXT device, Arguments... arguments) {
    libegl->threadInit();
    __EGLvendorInfo* vendor = libegl->getVendorFromDevice(device);
    const Proc function = vendor != nullptr ? libegl->fetchDispatchEntry(vendor, index) : nullptr;
    if (function == nullptr) {
      libegl->setEGLError(EGL_BAD_DEVICE_EXT);
      return Result();
    }
    libegl->setLastVendor(vendor);
    return reinterpret_cast<decltype(&call)>(function)(device, arguments...);
  }
};

template <class Visit>
void with_dispatch(std::string_view name, const Visit& visit) {
  if (name == "eglQueryDeviceStringEXT") visit(DeviceDispatch<const char*, EGLint>());
  if (name == "eglQueryDeviceAttribEXT") visit(DeviceDispatch<EGLBoolean, EGLint, EGLAttrib*>());
}

void* get_dispatch_address(const char* name) {
  void* address = nullptr;
  with_dispatch(name, [&]<class D>(D) { address = reinterpret_cast<void*>(&D::call); });
  return address;
}

void set_dispatch_index(const char* name, int index) {
  with_dispatch(name, [&]<class D>(D) { D::index = index; });
}

}  // namespace

extern "C" [[gnu::visibility("default")]] EGLBoolean __egl_Main(uint32_t version,
                                                                const __EGLapiExports* exports,
                                                                __EGLvendorInfo* /*vendor*/,
                                                                __EGLapiImports* imports) {
  if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return EGL_FALSE;
  libegl = exports;
  door().current_api = exports->getCurrentApi;
  imports->getPlatformDisplay = get_platform_display;
  imports->getSupportsAPI = [](EGLenum api) -> EGLBoolean {
    return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API;
  };
  imports->getVendorString = get_vendor_string;
  imports->getProcAddress = get_proc_address;
  imports->getDispatchAddress = get_dispatch_address;
  imports->setDispatchIndex = set_dispatch_index;
  return EGL_TRUE;
}

}  // namespace rc::gl::egl
