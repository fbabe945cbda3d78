#include <dlfcn.h>

#include <string>
#include <thread>
#include <vector>

#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

struct Requests : Pbuffer {
  // Makes it current. Returns EGL's error.
  EGLint ask_for(int version, std::vector<EGLint> more = {}) const {
    more.insert(more.end(), {EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION,
                             version % 10, EGL_NONE});
    EGLContext made = eglCreateContext(display, EGL_NO_CONFIG_KHR, context, more.data());
    const EGLint error = eglGetError();
    CHECK((made == EGL_NO_CONTEXT) == (error != EGL_SUCCESS));
    if (made != EGL_NO_CONTEXT) REQUIRE(eglMakeCurrent(display, surface, surface, made));
    return error;
  }

  // -1 after an error.
  EGLint count_configs(EGLint name, EGLint value) const {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, name, value, EGL_NONE};
    EGLint count = -1;
    eglChooseConfig(display, wanted, nullptr, 0, &count);
    return count;
  }

  static GLint state(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
  }
};

EGLDisplay device_display() {
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  REQUIRE(reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(
      1, &device, &count));
  return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
}

}  // namespace

TEST_CASE_METHOD(Requests, "EGL grants each profile, which it ignores below 3.2") {
  constexpr EGLint mask = EGL_CONTEXT_OPENGL_PROFILE_MASK;
  constexpr EGLint core = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
  constexpr EGLint compatibility = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
  for (const auto& [version, asked, given] : {std::array{15, core, compatibility},
                                              {21, 0, compatibility},
                                              {32, core, core},
                                              {33, compatibility, compatibility}}) {
    CHECK(ask_for(version, {mask, asked}) == EGL_SUCCESS);
    CHECK(state(GL_CONTEXT_PROFILE_MASK) == given);
  }
  CHECK(ask_for(33, {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_CONTEXT_FLAGS_KHR,
                     EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR}) == EGL_SUCCESS);
  CHECK(state(GL_CONTEXT_PROFILE_MASK) == core);
  CHECK(state(GL_CONTEXT_FLAGS) ==
        (GL_CONTEXT_FLAG_DEBUG_BIT | GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT));

  CHECK(ask_for(40) == EGL_BAD_MATCH);
  CHECK(ask_for(25) == EGL_BAD_MATCH);
  CHECK(ask_for(33, {mask, core | compatibility}) == EGL_BAD_MATCH);
  CHECK(ask_for(21, {EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE}) == EGL_BAD_MATCH);
  CHECK(ask_for(33, {EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE}) == EGL_BAD_MATCH);
  CHECK(ask_for(33, {EGL_WIDTH, 1}) == EGL_BAD_ATTRIBUTE);
}

TEST_CASE_METHOD(Requests, "EGL grants ES 2.0 and 3.0, which libGLESv2 reaches") {
  void* library = dlopen("libGLESv2.so.2", RTLD_LAZY);
  REQUIRE(library != nullptr);
  const auto get_string = reinterpret_cast<const char* (*)(GLenum)>(dlsym(library, "glGetString"));
  REQUIRE(eglBindAPI(EGL_OPENGL_ES_API));
  for (const int major : {2, 3}) {
    REQUIRE(ask_for(major * 10) == EGL_SUCCESS);
    CHECK_THAT(get_string(GL_VERSION),
               Catch::Matchers::StartsWith("OpenGL ES " + std::to_string(major) + ".0"));
    EGLint type = 0;
    eglQueryContext(display, eglGetCurrentContext(), EGL_CONTEXT_CLIENT_TYPE, &type);
    CHECK(type == EGL_OPENGL_ES_API);
  }
  CHECK(ask_for(11) == EGL_BAD_MATCH);
  CHECK(ask_for(31) == EGL_BAD_MATCH);
  CHECK(ask_for(30, {EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE}) == EGL_BAD_ATTRIBUTE);
}

TEST_CASE_METHOD(Requests, "a request for configs may have every attribute of the specification") {
  const EGLint all = count_configs(EGL_LEVEL, 0);
  REQUIRE(all > 0);
  for (const EGLint api : {EGL_OPENGL_BIT, EGL_OPENGL_ES2_BIT, EGL_OPENGL_ES3_BIT}) {
    CHECK(count_configs(EGL_CONFORMANT, api) == all);
    CHECK(count_configs(EGL_RENDERABLE_TYPE, api) == all);
  }
  CHECK(count_configs(EGL_RENDERABLE_TYPE, EGL_OPENGL_ES_BIT) == all);
  CHECK(count_configs(EGL_MATCH_NATIVE_PIXMAP, EGL_NONE) == all);
  CHECK(count_configs(EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB) == all);
  CHECK(count_configs(EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE) == all);
  CHECK(count_configs(EGL_RENDERABLE_TYPE, EGL_OPENVG_BIT) == 0);
  CHECK(count_configs(EGL_SURFACE_TYPE, EGL_WINDOW_BIT) == 0);
  CHECK(count_configs(EGL_WIDTH, 0) == -1);

  EGLint value = 0;
  CHECK(eglQuerySurface(display, surface, EGL_VG_ALPHA_FORMAT, &value));
  CHECK(value == EGL_VG_ALPHA_FORMAT_NONPRE);
}

TEST_CASE_METHOD(Requests, "ES encodes its colours only on a surface that was made for sRGB") {
  const EGLint space = GENERATE(EGL_GL_COLORSPACE_LINEAR, EGL_GL_COLORSPACE_SRGB);
  const EGLint wanted[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_GL_COLORSPACE, space, EGL_NONE};
  surface = eglCreatePbufferSurface(display, config, wanted);
  eglBindAPI(EGL_OPENGL_ES_API);
  REQUIRE(ask_for(30) == EGL_SUCCESS);
  clear_to({51, 0, 255, 51});
  CHECK(pixel_at(0, 0) == Bytes{space == EGL_GL_COLORSPACE_SRGB ? 124 : 51, 0, 255, 51});
}

TEST_CASE_METHOD(Requests, "ES has rules of its own for framebuffers") {
  const int version = GENERATE(20, 30);
  eglBindAPI(EGL_OPENGL_ES_API);
  REQUIRE(ask_for(version) == EGL_SUCCESS);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGB565, 8);
  attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 4);
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) ==
        (version == 20 ? GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS_EXT : GL_FRAMEBUFFER_COMPLETE));
  CHECK(glGetError() == GL_NO_ERROR);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA, 8, 8);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  CHECK(glGetError() == (version == 20 ? GL_INVALID_ENUM : GL_NO_ERROR));
  const GLenum second = GL_COLOR_ATTACHMENT1;
  glDrawBuffers(1, &second);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(Requests, "the device's display and the surfaceless one are distinct") {
  EGLDisplay other = device_display();
  CHECK(other != display);
  CHECK(other == device_display());
  REQUIRE(eglInitialize(other, nullptr, nullptr));
  CHECK_FALSE(eglDestroySurface(other, surface));
  REQUIRE(eglMakeCurrent(other, EGL_NO_SURFACE, EGL_NO_SURFACE,
                         eglCreateContext(other, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr)));
  REQUIRE(eglTerminate(other));
  REQUIRE(eglMakeCurrent(display, surface, surface, context));
  clear_to({1, 2, 3, 4});
  CHECK(pixel_at(0, 0) == Bytes{1, 2, 3, 4});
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
  REQUIRE(eglInitialize(other, nullptr, nullptr));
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
