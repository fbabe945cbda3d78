// The functions of surfaces and contexts.
#include "gl_driver/egl/door.h"

namespace rc::gl::egl {
namespace {

// A member of Display, with its arguments as they are.
template <auto member, class... Arguments>
auto forwarded(EGLDisplay handle, Arguments... arguments) {
  return on_display(handle, [&](Display& display) { return (display.*member)(arguments...); });
}

template <auto object_of>
EGLBoolean queried(EGLDisplay handle, void* object, EGLint name, EGLint* value) {
  return on_display(handle, [&](Display& display) {
    check(value != nullptr, EGL_BAD_PARAMETER);
    *value = (display.*object_of)(object)->attribute(name);
  });
}

// For what no config allows. The other arguments are not looked at.
template <class Result, EGLint code>
Result refused(EGLDisplay handle) {
  return on_display(handle, [](Display&) -> Result { throw Error{code}; });
}

template <EGLint kind, class Number>
EGLSurface create_native(EGLDisplay handle, EGLConfig config, x11::Id id, const Number* list) {
  return on_display(handle, [&](Display& display) {
    return display.create_native(kind, config, id, attributes_in(list, EGL_NONE));
  });
}

template <EGLint kind, class Number>
EGLSurface create_on_platform(EGLDisplay handle, EGLConfig config, const x11::Id* id,
                              const Number* list) {
  return create_native<kind>(handle, config, id != nullptr ? *id : 0, list);
}

EGLBoolean surface_attrib(EGLDisplay handle, EGLSurface surface, EGLint name, EGLint value) {
  return on_display(handle,
                    [&](Display& d) { d.drawable_of(surface)->set_attribute(name, value); });
}

EGLContext create_context(EGLDisplay handle, EGLConfig config, EGLContext share,
                          const EGLint* attributes) {
  return forwarded<&Display::create_context>(handle, door().current_api(), config, share,
                                             attributes);
}

// The last context is flushed first, so that other threads need not wait for that.
EGLBoolean bind_context(EGLDisplay handle, EGLSurface draw, EGLSurface read, EGLContext context) {
  glFlush();
  return on_any_display(handle, [&](Display& display) {
    check((draw == EGL_NO_SURFACE) == (read == EGL_NO_SURFACE), EGL_BAD_MATCH);
    if (context == EGL_NO_CONTEXT) {
      check(draw == EGL_NO_SURFACE, EGL_BAD_MATCH);
      return door().bindings.release();
    }
    check(display.is_initialized(), EGL_NOT_INITIALIZED);
    Binding binding{display.context_of(context)};
    if (draw != EGL_NO_SURFACE) {
      binding.draw = display.drawable_of(draw);
      binding.read = display.drawable_of(read);
    }
    door().bindings.bind(binding);
  });
}

EGLBoolean release_thread() {
  glFlush();
  return guarded([] {
    const std::scoped_lock lock(door().mutex);
    door().bindings.release();
  });
}

EGLBoolean swap_surface(EGLDisplay handle, EGLSurface surface) {
  const std::shared_ptr<Drawable> drawable = on_display(handle, [&](Display& display) {
    check(display.drawable_of(surface) == door().bindings.current_drawable(), EGL_BAD_SURFACE);
    return display.drawable_of(surface);
  });
  if (!drawable) return EGL_FALSE;
  return guarded([&] {
    swap_buffers(*drawable);
    check(drawable->follow_size(), EGL_BAD_NATIVE_WINDOW);
  });
}

EGLBoolean swap_interval(EGLDisplay handle, EGLint /*interval*/) {
  return on_display(handle, [](Display&) {});
}

// A flush waits for the server too, and unlike glFinish ends no frame.
EGLBoolean wait_client() { return guarded(glFlush); }

// Asking for a window's size waits for the server.
EGLBoolean wait_native(EGLint engine) {
  return guarded([&] {
    check(engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER);
    x11::follow_current_window();
  });
}

}  // namespace

void* find_object_function(std::string_view name) {
  EGL_ROW(eglCreatePbufferSurface, forwarded<&Display::create_pbuffer, EGLConfig, const EGLint*>)
  EGL_ROW(eglCreateWindowSurface, create_native<EGL_WINDOW_BIT, EGLint>)
  EGL_ROW(eglCreatePixmapSurface, create_native<EGL_PIXMAP_BIT, EGLint>)
  EGL_ROW(eglCreatePlatformWindowSurfaceEXT, create_on_platform<EGL_WINDOW_BIT, EGLint>)
  EGL_ROW(eglCreatePlatformPixmapSurfaceEXT, create_on_platform<EGL_PIXMAP_BIT, EGLint>)
  EGL_ROW(eglCreatePlatformWindowSurface, create_on_platform<EGL_WINDOW_BIT, EGLAttrib>)
  EGL_ROW(eglCreatePlatformPixmapSurface, create_on_platform<EGL_PIXMAP_BIT, EGLAttrib>)
  EGL_ROW(eglDestroySurface, forwarded<&Display::destroy_surface, EGLSurface>)
  EGL_ROW(eglQuerySurface, queried<&Display::drawable_of>)
  EGL_ROW(eglSurfaceAttrib, surface_attrib)
  EGL_ROW(eglCreateContext, create_context)
  EGL_ROW(eglDestroyContext, forwarded<&Display::destroy_context, EGLContext>)
  EGL_ROW(eglQueryContext, queried<&Display::context_of>)
  EGL_ROW(eglMakeCurrent, bind_context)
  EGL_ROW(eglReleaseThread, release_thread)
  EGL_ROW(eglSwapBuffers, swap_surface)
  EGL_ROW(eglSwapInterval, swap_interval)
  EGL_ROW(eglWaitClient, wait_client)
  EGL_ROW(eglWaitGL, wait_client)
  EGL_ROW(eglWaitNative, wait_native)
  EGL_ROW(eglCreatePbufferFromClientBuffer, refused<EGLSurface, EGL_BAD_PARAMETER>)
  EGL_ROW(eglCopyBuffers, refused<EGLBoolean, EGL_BAD_NATIVE_PIXMAP>)
  EGL_ROW(eglBindTexImage, refused<EGLBoolean, EGL_BAD_MATCH>)
  EGL_ROW(eglReleaseTexImage, refused<EGLBoolean, EGL_BAD_MATCH>)
  EGL_ROW(glViewport, x11::follow_and_set_viewport)
  return nullptr;
}

}  // namespace rc::gl::egl
