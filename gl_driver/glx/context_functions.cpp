// The functions of contexts. Every context is direct: nothing is drawn in the server.
#include "gl_driver/capture/capture.h"
#include "gl_driver/glx/door.h"
#include "gl_driver/glx/font.h"

namespace rc::gl::glx {
namespace {

// GLX_ARB_create_context, and its extensions for profiles and for ES.
Api api_asked_for(const Attributes& wanted) {
  ContextRequest request;
  int mask = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
  int flags = 0;
  for (const auto& [name, value] : wanted) {
    switch (name) {
      case GLX_CONTEXT_MAJOR_VERSION_ARB: request.major = value; break;
      case GLX_CONTEXT_MINOR_VERSION_ARB: request.minor = value; break;
      case GLX_CONTEXT_PROFILE_MASK_ARB: mask = value; break;
      case GLX_CONTEXT_FLAGS_ARB: flags = value; break;
      case GLX_RENDER_TYPE: check(value == GLX_RGBA_TYPE, BadMatch); break;
      case GLX_SCREEN: break;
      default: announce_unknown_context_attribute(name); throw ProtocolError(BadValue);
    }
  }
  if ((flags & GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB) != 0) announce_robust_context();
  check((flags & ~(GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB)) == 0,
        BadValue);
  request.is_debug = (flags & GLX_CONTEXT_DEBUG_BIT_ARB) != 0;
  if (mask == GLX_CONTEXT_ES_PROFILE_BIT_EXT) {
    request.profile = Profile::es;
  } else {
    request.is_forward_compatible = (flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB) != 0;
    if (request.has_profiles() && mask != GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB) {
      check(mask == GLX_CONTEXT_CORE_PROFILE_BIT_ARB, GlxError::bad_profile);
      request.profile = Profile::core;
    }
  }
  if (const std::optional<Api> api = granted(request)) return *api;
  // The one is for a version that we lack, and the other for one that doesn't exist.
  const bool is_lacking = request.profile == Profile::es || request.major > latest_version / 10;
  throw is_lacking ? ProtocolError(GlxError::bad_config) : ProtocolError(BadMatch);
}

GLXContext create_context_attribs(Display* display, GLXFBConfig config, GLXContext share,
                                  Bool /*direct*/, const int* list) {
  return with_objects(display, [&](Objects& objects) {
    return objects.create_context(config_of(config), share, api_asked_for(attributes_in(list)));
  });
}

GLXContext create_new_context(Display* display, GLXFBConfig config, int type, GLXContext share,
                              Bool direct) {
  const int list[] = {GLX_RENDER_TYPE, type, 0};
  return create_context_attribs(display, config, share, direct, list);
}

GLXContext create_context(Display* display, XVisualInfo* visual, GLXContext share,
                          Bool /*direct*/) {
  return with_objects(display, [&](Objects& objects) {
    return objects.create_context(config_of(display, visual), share, api_asked_for({}));
  });
}

void destroy_context(Display* display, GLXContext context) {
  with_objects(display, [&](Objects& objects) { objects.destroy_context(context); });
}

void copy_context(Display* display, GLXContext source, GLXContext target, unsigned long mask) {
  with_objects(display, [&](Objects& objects) { objects.copy_context(source, target, mask); });
}

Bool is_direct(Display* /*display*/, GLXContext /*context*/) { return True; }

int query_context(Display* display, GLXContext context, int name, int* value) {
  return with_objects(display, [&](Objects& objects) {
    const Config& config = objects.config_of(context);
    switch (name) {
      case GLX_FBCONFIG_ID: *value = config.id(); return Success;
      case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; return Success;
      case GLX_SCREEN: *value = config.screen; return Success;
      default: return GLX_BAD_ATTRIBUTE;
    }
  });
}

// The last context is flushed first, so that other threads need not wait for that.
Bool make_context_current(Display* display, XID draw, XID read, GLXContext context) {
  glFlush();
  return with_objects(display, [&](Objects& objects) {
    objects.make_current(display, draw, read, context);
    return True;
  });
}

Bool make_current_on(Display* display, XID drawable, GLXContext context) {
  return make_context_current(display, drawable, drawable, context);
}

Display* current_display() {
  const std::scoped_lock lock(door().mutex);
  return door().objects.current_display();
}

// A flush waits for the server too, and unlike glFinish ends no frame.
void wait_for_gl() { glFlush(); }

void wait_for_x() {
  if (Display* display = current_display()) x11::wait_for_server(display);
  x11::follow_current_window();
}

void use_font(Font font, int first, int count, int first_list) {
  if (Display* display = current_display()) {
    guarded(display, [&] { make_glyph_lists(display, font, first, count, first_list); });
  }
}

}  // namespace

void* find_context_function(std::string_view name) {
  GLX_ROW(glXCreateContext, create_context)
  GLX_ROW(glXCreateNewContext, create_new_context)
  GLX_ROW(glXCreateContextAttribsARB, create_context_attribs)
  GLX_ROW(glXDestroyContext, destroy_context)
  GLX_ROW(glXCopyContext, copy_context)
  GLX_ROW(glXIsDirect, is_direct)
  GLX_ROW(glXQueryContext, query_context)
  GLX_ROW(glXMakeCurrent, make_current_on)
  GLX_ROW(glXMakeContextCurrent, make_context_current)
  GLX_ROW(glXWaitGL, wait_for_gl)
  GLX_ROW(glXWaitX, wait_for_x)
  GLX_ROW(glXUseXFont, use_font)
  return nullptr;
}

}  // namespace rc::gl::glx
