// The program's contexts and drawables, and which thread has which (GLX 1.4, 3.3.4 to 3.3.7).
#pragma once

#include <map>
#include <memory>
#include <set>
#include <thread>

#include "gl_driver/context.h"
#include "gl_driver/glx/drawable.h"

namespace rc::gl::glx {

// Its caller lets in one thread at a time. What is destroyed while current lasts until released.
class Objects {
 public:
  GLXContext create_context(const Config& config, GLXContext share, const Api& api);
  void destroy_context(GLXContext context);
  const Config& config_of(GLXContext context) const { return context_of(context)->config; }
  void copy_context(GLXContext source, GLXContext target, GLbitfield mask);

  // A GLX window or pixmap has the id of the X one.
  void add_drawable(XID id, std::shared_ptr<Drawable> drawable);
  void destroy_drawable(XID id);

  // Null for an X window that no context has drawn into.
  std::shared_ptr<Drawable> find_drawable(Display* display, XID id) const;

  void make_current(Display* display, XID draw, XID read, GLXContext context);

  // Null if the thread has no context.
  Display* current_display() const;

 private:
  struct OwnedContext {
    const Config& config;
    std::unique_ptr<Context> context;
    // Nothing tells us when a plain X window is destroyed, so its buffers go with its contexts.
    std::set<std::shared_ptr<Drawable>> plain_windows;
  };
  struct Binding {
    Display* display;
    std::shared_ptr<OwnedContext> context;
  };

  const std::shared_ptr<OwnedContext>& context_of(GLXContext handle) const;
  std::shared_ptr<Drawable> drawable_for(OwnedContext& context, Display* display, XID id);
  void release_thread();

  std::map<GLXContext, std::shared_ptr<OwnedContext>> contexts_;
  std::map<XID, std::shared_ptr<Drawable>> drawables_;
  std::map<XID, std::weak_ptr<Drawable>> plain_windows_;
  std::map<std::thread::id, Binding> bindings_;
};

}  // namespace rc::gl::glx
