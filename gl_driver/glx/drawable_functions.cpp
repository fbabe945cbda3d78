// The functions of windows, pixmaps and pbuffers.
#include <algorithm>

#include "base/limits.h"
#include "gl_driver/glx/door.h"

namespace rc::gl::glx {
namespace {

// `choose` returns the config, or throws.
XID wrap_drawable(Display* display, XID id, const auto& choose) {
  return with_objects(display, [&](Objects& objects) {
    objects.add_drawable(id, std::make_shared<Drawable>(*choose(), display, id));
    return id;
  });
}

XID wrap_window(Display* display, GLXFBConfig config, XID id, const int* /*list*/) {
  return wrap_drawable(display, id, [&] { return &config_of(config); });
}

XID wrap_pixmap(Display* display, GLXFBConfig config, XID id, const int* /*list*/) {
  return wrap_drawable(display, id, [&] { return &config_of(config).single_buffered(); });
}

XID wrap_pixmap_of_visual(Display* display, XVisualInfo* visual, XID id) {
  return wrap_drawable(display, id, [&] { return &config_of(display, visual).single_buffered(); });
}

void unwrap_drawable(Display* display, XID id) {
  with_objects(display, [&](Objects& objects) { objects.destroy_drawable(id); });
}

// A pixmap of one bit holds the pbuffer's id, so that nothing else is given it.
XID create_pbuffer(Display* display, GLXFBConfig config, const int* list) {
  return with_objects(display, [&](Objects& objects) {
    Attributes wanted = attributes_in(list);
    const ivec2 size(wanted[GLX_PBUFFER_WIDTH], wanted[GLX_PBUFFER_HEIGHT]);
    check(size.x >= 0 && size.y >= 0, BadValue);
    check(wanted[GLX_LARGEST_PBUFFER] != False || std::max(size.x, size.y) <= limits::image_side,
          BadAlloc);
    const auto pbuffer =
        std::make_shared<Drawable>(config_of(config), glm::clamp(size, 1, limits::image_side));
    const XID id = XLIB(XCreatePixmap)(display, XLIB(XDefaultRootWindow)(display), 1, 1, 1);
    objects.add_drawable(id, pbuffer);
    return id;
  });
}

void destroy_pbuffer(Display* display, XID id) {
  unwrap_drawable(display, id);
  XLIB(XFreePixmap)(display, id);
}

std::shared_ptr<Drawable> known_drawable(Display* display, XID id) {
  return with_objects(display,
                      [&](Objects& objects) { return objects.find_drawable(display, id); });
}

void query_drawable(Display* display, XID id, int name, unsigned* value) {
  guarded(display, [&] {
    const std::shared_ptr<Drawable> drawable = known_drawable(display, id);
    if (name == GLX_WIDTH || name == GLX_HEIGHT) {
      const bool is_pbuffer = drawable && drawable->is_pbuffer();
      const ivec2 size = is_pbuffer ? drawable->size() : existing_geometry(display, id).size;
      *value = name == GLX_WIDTH ? size.x : size.y;
    } else if (name == GLX_FBCONFIG_ID) {
      *value = drawable ? drawable->config.id() : 0;
    } else {
      *value = name == GLX_PRESERVED_CONTENTS ? True : 0;
    }
  });
}

// The only event is of buffers that were lost, and ours never are.
void select_event(Display* display, XID id, unsigned long mask) {
  if (const auto drawable = known_drawable(display, id)) drawable->selected_events = mask;
}

void get_selected_event(Display* display, XID id, unsigned long* mask) {
  const std::shared_ptr<Drawable> drawable = known_drawable(display, id);
  *mask = drawable ? drawable->selected_events : 0;
}

void swap_drawable(Display* display, XID id) {
  const std::shared_ptr<Drawable> drawable = known_drawable(display, id);
  if (!drawable) return;
  guarded(display, [&] {
    swap_buffers(*drawable);
    if (drawable->back) drawable->follow_size();
  });
}

}  // namespace

void* find_drawable_function(std::string_view name) {
  GLX_ROW(glXCreateWindow, wrap_window)
  GLX_ROW(glXDestroyWindow, unwrap_drawable)
  GLX_ROW(glXCreatePixmap, wrap_pixmap)
  GLX_ROW(glXDestroyPixmap, unwrap_drawable)
  GLX_ROW(glXCreateGLXPixmap, wrap_pixmap_of_visual)
  GLX_ROW(glXDestroyGLXPixmap, unwrap_drawable)
  GLX_ROW(glXCreatePbuffer, create_pbuffer)
  GLX_ROW(glXDestroyPbuffer, destroy_pbuffer)
  GLX_ROW(glXQueryDrawable, query_drawable)
  GLX_ROW(glXSelectEvent, select_event)
  GLX_ROW(glXGetSelectedEvent, get_selected_event)
  GLX_ROW(glXSwapBuffers, swap_drawable)
  GLX_ROW(glViewport, x11::follow_and_set_viewport)
  return nullptr;
}

}  // namespace rc::gl::glx
