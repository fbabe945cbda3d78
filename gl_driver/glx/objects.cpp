#include "gl_driver/glx/objects.h"

#include <utility>

#include "gl_driver/glx/errors.h"
#include "gl_driver/state/tables.h"

namespace rc::gl::glx {

const std::shared_ptr<Objects::OwnedContext>& Objects::context_of(GLXContext handle) const {
  check(contexts_.contains(handle), GlxError::bad_context);
  return contexts_.at(handle);
}

GLXContext Objects::create_context(const Config& config, GLXContext share, const Api& api) {
  const Context* other = share != nullptr ? context_of(share)->context.get() : nullptr;
  const auto owned =
      std::make_shared<OwnedContext>(OwnedContext{config, std::make_unique<Context>(other, api)});
  auto* const handle = reinterpret_cast<GLXContext>(owned.get());
  contexts_[handle] = owned;
  return handle;
}

void Objects::destroy_context(GLXContext context) {
  check(contexts_.erase(context) > 0, GlxError::bad_context);
  std::erase_if(plain_windows_, [](const auto& pair) { return pair.second.expired(); });
}

void Objects::copy_context(GLXContext source, GLXContext target, GLbitfield mask) {
  Context& from = *context_of(source)->context;
  Context& to = *context_of(target)->context;
  for (const auto& [thread, binding] : bindings_) {
    check(binding.context->context.get() != &to, BadAccess);
  }
  copy_attributes(from, to, mask);
}

void Objects::add_drawable(XID id, std::shared_ptr<Drawable> drawable) {
  drawables_[id] = std::move(drawable);
}

void Objects::destroy_drawable(XID id) { drawables_.erase(id); }

std::shared_ptr<Drawable> Objects::find_drawable(Display* display, XID id) const {
  std::shared_ptr<Drawable> found = drawables_.contains(id)       ? drawables_.at(id)
                                    : plain_windows_.contains(id) ? plain_windows_.at(id).lock()
                                                                  : nullptr;
  if (found) found->connection = display;
  return found;
}

// A plain window gets the buffers that its context expects, whatever its visual.
std::shared_ptr<Drawable> Objects::drawable_for(OwnedContext& context, Display* display, XID id) {
  std::shared_ptr<Drawable> drawable = find_drawable(display, id);
  if (!drawables_.contains(id)) {
    if (!drawable) {
      plain_windows_[id] = drawable = std::make_shared<Drawable>(context.config, display, id);
    }
    context.plain_windows.insert(drawable);
  }
  drawable->follow_size();
  return drawable;
}

void Objects::make_current(Display* display, XID draw, XID read, GLXContext context) {
  check((draw == 0) == (context == nullptr) && (read == 0) == (context == nullptr), BadMatch);
  if (context == nullptr) return release_thread();
  const std::shared_ptr<OwnedContext> owned = context_of(context);
  for (const auto& [thread, other] : bindings_) {
    check(thread == std::this_thread::get_id() || other.context != owned, BadAccess);
  }
  const std::shared_ptr<Drawable> drawn = drawable_for(*owned, display, draw);
  const auto source = read == draw ? drawn : drawable_for(*owned, display, read);

  release_thread();
  bindings_[std::this_thread::get_id()] = {display, owned};
  gl::make_current(owned->context.get(), drawn->size());
  bind_surfaces(*owned->context, drawn, source);
}

void Objects::release_thread() {
  const auto node = bindings_.extract(std::this_thread::get_id());
  if (node) release_context(*node.mapped().context->context);
}

Display* Objects::current_display() const {
  const auto binding = bindings_.find(std::this_thread::get_id());
  return binding != bindings_.end() ? binding->second.display : nullptr;
}

}  // namespace rc::gl::glx
