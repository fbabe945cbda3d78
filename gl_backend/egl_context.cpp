#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>
#include <optional>
#include <vector>

#include "base/errors.h"
#include "base/shared_library.h"
#include "gl_backend/context.h"

namespace rc::gl {
namespace {

struct Egl {
  SharedLibrary library{"libEGL.so.1"};
// NOLINTNEXTLINE(*-macro-parentheses)
#define RC_EGL_FUNCTION(name) decltype(&egl##name) name = library.find<decltype(name)>("egl" #name)
  RC_EGL_FUNCTION(BindAPI);
  RC_EGL_FUNCTION(ChooseConfig);
  RC_EGL_FUNCTION(CreateContext);
  RC_EGL_FUNCTION(CreatePbufferSurface);
  RC_EGL_FUNCTION(DestroyContext);
  RC_EGL_FUNCTION(DestroySurface);
  RC_EGL_FUNCTION(GetConfigAttrib);
  RC_EGL_FUNCTION(GetError);
  RC_EGL_FUNCTION(GetPlatformDisplay);
  RC_EGL_FUNCTION(GetProcAddress);
  RC_EGL_FUNCTION(Initialize);
  RC_EGL_FUNCTION(MakeCurrent);
  RC_EGL_FUNCTION(ReleaseThread);
#undef RC_EGL_FUNCTION
};

[[noreturn]] void refuse_egl(std::string_view reason) {
  throw BackendError(
      fmt::format("EGL is not available ({}); install Mesa's (Debian: libegl1, libegl-mesa0 and "
                  "libgl1-mesa-dri), or use --backend raster",
                  reason));
}

std::vector<EGLDeviceEXT> list_devices(const Egl& egl) {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(egl.GetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  return devices;
}

// Only Mesa has the surfaceless platform. The whole process shares a display, so it is never
// terminated.
EGLDisplay open_display(const Egl& egl) {
  const auto open = [&](EGLenum platform, void* native) {
    EGLDisplay display = egl.GetPlatformDisplay(platform, native, nullptr);
    const bool works =
        display != EGL_NO_DISPLAY && egl.Initialize(display, nullptr, nullptr) == EGL_TRUE;
    return works ? display : EGL_NO_DISPLAY;
  };
  if (EGLDisplay display = open(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) return display;
  for (EGLDeviceEXT device : list_devices(egl)) {
    if (EGLDisplay display = open(EGL_PLATFORM_DEVICE_EXT, device)) return display;
  }
  refuse_egl("no driver offers a surfaceless display or a device");
}

// EGL takes sizes as lower bounds and lists deeper formats first, so they are checked one by one.
EGLConfig choose_config(const Egl& egl, EGLDisplay display) {
  constexpr std::array<EGLint, 5> kind{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       EGL_OPENGL_BIT, EGL_NONE};
  EGLint count = 0;
  egl.ChooseConfig(display, kind.data(), nullptr, 0, &count);
  std::vector<EGLConfig> configs(count);
  egl.ChooseConfig(display, kind.data(), configs.data(), count, &count);
  for (EGLConfig config : configs) {
    const auto has = [&](EGLint attribute, EGLint wanted) {
      EGLint value = -1;
      egl.GetConfigAttrib(display, config, attribute, &value);
      return value == wanted;
    };
    if (has(EGL_RED_SIZE, 8) && has(EGL_ALPHA_SIZE, 8) && has(EGL_DEPTH_SIZE, 24) &&
        has(EGL_STENCIL_SIZE, 8) && has(EGL_SAMPLE_BUFFERS, 0)) {
      return config;
    }
  }
  refuse_egl("no pbuffer has RGBA8, 24-bit depth and 8-bit stencil");
}

// Draws to a pbuffer, which gives OSMesa's pixels.
class EglContext final : public PlatformContext {
 public:
  EglContext() {
    if (!egl_.library) refuse_egl(egl_.library.error());
    if (egl_.GetPlatformDisplay == nullptr) refuse_egl("the library is older than EGL 1.5");
    display_ = open_display(egl_);
    config_ = choose_config(egl_, display_);
    egl_.BindAPI(EGL_OPENGL_API);
    context_ = egl_.CreateContext(display_, config_, EGL_NO_CONTEXT, nullptr);
    if (context_ == EGL_NO_CONTEXT) refuse_egl("the driver has no desktop OpenGL");
    gl.load(egl_.GetProcAddress);
  }

  ~EglContext() override {
    drop_surface();
    egl_.DestroyContext(display_, context_);
    egl_.ReleaseThread();
  }

  void acquire(Image& target) override {
    if (surface_ == EGL_NO_SURFACE || size_ != target.size()) {
      drop_surface();
      size_ = target.size();
      const std::array<EGLint, 5> size{EGL_WIDTH, size_.x, EGL_HEIGHT, size_.y, EGL_NONE};
      surface_ = egl_.CreatePbufferSurface(display_, config_, size.data());
    }
    if (surface_ == EGL_NO_SURFACE ||
        egl_.MakeCurrent(display_, surface_, surface_, context_) == EGL_FALSE) {
      throw BackendError(fmt::format("EGL could not make a {}x{} framebuffer (error {:#06x})",
                                     size_.x, size_.y, egl_.GetError()));
    }
  }

  void read_back(Image& target) override {
    if (!driver_flips_) driver_flips_ = gl.has_extension("GL_MESA_pack_invert");
    if (*driver_flips_) gl.PixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
    gl.ReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, target.pixels.data());
    if (*driver_flips_) gl.PixelStorei(GL_PACK_INVERT_MESA, GL_FALSE);
    if (!*driver_flips_) flip_rows(target);
  }

  void release() noexcept override {
    gl.Finish();
    egl_.MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    // Or a pool thread that ends with the process frees its EGL state while libEGL does so too.
    egl_.ReleaseThread();
  }

 private:
  void drop_surface() {
    if (surface_ != EGL_NO_SURFACE) egl_.DestroySurface(display_, surface_);
    surface_ = EGL_NO_SURFACE;
  }

  Egl egl_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLConfig config_ = nullptr;
  EGLContext context_ = EGL_NO_CONTEXT;
  EGLSurface surface_ = EGL_NO_SURFACE;
  ivec2 size_{0};
  std::optional<bool> driver_flips_;
};

}  // namespace

std::unique_ptr<PlatformContext> make_egl_context() { return std::make_unique<EglContext>(); }

}  // namespace rc::gl
