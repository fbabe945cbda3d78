#include <string>
#include <thread>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {

TEST_CASE_METHOD(Pbuffer, "EGL refuses a core, ES or later context") {
  const auto error_for = [&](std::vector<EGLint> attributes) {
    attributes.push_back(EGL_NONE);
    EGLContext made = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    const EGLint error = eglGetError();
    CHECK((made == EGL_NO_CONTEXT) == (error != EGL_SUCCESS));
    return error;
  };
  CHECK(error_for({EGL_CONTEXT_MAJOR_VERSION, 1, EGL_CONTEXT_MINOR_VERSION, 5}) == EGL_SUCCESS);
  CHECK(error_for({EGL_CONTEXT_MAJOR_VERSION, 2}) == EGL_BAD_MATCH);
  CHECK(error_for({EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT}) ==
        EGL_BAD_MATCH);
  CHECK_FALSE(eglBindAPI(EGL_OPENGL_ES_API));
}

TEST_CASE_METHOD(Pbuffer, "EGL has a device, whose display is ours") {
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  const auto query_string = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
      eglGetProcAddress("eglQueryDeviceStringEXT"));
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  REQUIRE(query_devices(1, &device, &count));
  CHECK(std::string(query_string(device, EGL_EXTENSIONS)) == "EGL_MESA_device_software");
  EGLDisplay other = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  CHECK(std::string(eglQueryString(other, EGL_VENDOR)) == "render-cube");
}

TEST_CASE_METHOD(Pbuffer, "without a surface there is no default framebuffer") {
  clear_to({1, 2, 3, 4});
  REQUIRE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_UNDEFINED);
  glClear(GL_COLOR_BUFFER_BIT);
  CHECK(glGetError() == GL_INVALID_FRAMEBUFFER_OPERATION);
  REQUIRE(eglMakeCurrent(display, surface, surface, context));
  CHECK(pixel_at(0, 0) == Bytes{1, 2, 3, 4});
}

TEST_CASE_METHOD(Pbuffer, "what EGL destroys while it is current lasts until it is released") {
  REQUIRE(eglDestroySurface(display, surface));
  REQUIRE(eglDestroyContext(display, context));
  clear_to({1, 2, 3, 4});
  CHECK(pixel_at(0, 0) == Bytes{1, 2, 3, 4});
  CHECK_FALSE(eglDestroyContext(display, context));
  CHECK(eglGetError() == EGL_BAD_CONTEXT);
}

TEST_CASE_METHOD(Pbuffer, "an EGL context is current in one thread at a time") {
  EGLint error = EGL_SUCCESS;
  std::thread([&] {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    error = eglGetError();
  }).join();
  CHECK(error == EGL_BAD_ACCESS);
}

TEST_CASE("a pbuffer with samples is read as their mean") {
  const Pbuffer pbuffer(4);
  glRectf(0, 0, 1.5F, 8);
  CHECK(reds_in_row(3) == Bytes{255, 128, 0, 0, 0, 0, 0, 0});
}

}  // namespace rc::egl_test
