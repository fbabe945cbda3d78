#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "gl_driver/api/errors.h"

namespace rc::gl {

// The objects of one kind, by name, for any number of threads. A name may be in use with no object:
// it has been generated, and not yet bound.
template <class T>
class Names {
 public:
  using Handle = std::shared_ptr<T>;

  // The first of `count` names in a row, which are in use afterwards; 0 if there is no such run.
  GLuint reserve(GLuint count) {
    const std::scoped_lock lock(mutex_);
    GLuint first = objects_.empty() ? 1 : objects_.rbegin()->first + 1;
    if (first == 0 || count > 0 - first) {
      first = 1;
      for (const auto& [name, object] : objects_) {
        if (name - first >= count) break;
        first = name + 1;
      }
      if (first == 0 || count > 0 - first) return 0;
    }
    for (GLuint i = 0; i < count; ++i) objects_.emplace(first + i, nullptr);
    return first;
  }

  // As glGenTextures.
  void generate(GLsizei count, GLuint* names) {
    require(count >= 0, GL_INVALID_VALUE);
    for (GLsizei i = 0; names != nullptr && i < count; ++i) names[i] = reserve(1);
  }

  bool is_used(GLuint name) const {
    const std::scoped_lock lock(mutex_);
    return objects_.contains(name);
  }

  Handle find(GLuint name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = objects_.find(name);
    return found == objects_.end() ? nullptr : found->second;
  }

  // `make` returns a Handle. The name is not 0.
  template <class Make>
  Handle find_or_make(GLuint name, const Make& make) {
    const std::scoped_lock lock(mutex_);
    Handle& object = objects_[name];
    if (!object) object = make();
    return object;
  }

  void assign(GLuint name, Handle object) {
    const std::scoped_lock lock(mutex_);
    objects_[name] = std::move(object);
  }

  // Frees the name, and returns its object, if any, for the caller to unbind.
  Handle erase(GLuint name) {
    const std::scoped_lock lock(mutex_);
    labels_.erase(name);
    const auto node = objects_.extract(name);
    return node ? node.mapped() : nullptr;
  }

  void erase_range(GLuint first, GLuint count) {
    const std::scoped_lock lock(mutex_);
    auto next = objects_.lower_bound(first);
    while (next != objects_.end() && next->first - first < count) {
      labels_.erase(next->first);
      next = objects_.erase(next);
    }
  }

  // KHR_debug's, which lasts as long as the name.
  std::string& label(GLuint name) {
    const std::scoped_lock lock(mutex_);
    return labels_[name];
  }

 private:
  mutable std::mutex mutex_;
  std::map<GLuint, Handle> objects_;
  std::map<GLuint, std::string> labels_;
};

// The names that a command such as glDeleteTextures is given.
inline std::span<const GLuint> names_in(GLsizei count, const GLuint* names) {
  require(count >= 0, GL_INVALID_VALUE);
  return {names, names != nullptr ? static_cast<std::size_t>(count) : 0};
}

template <class Object>
GLuint name_of(const std::shared_ptr<Object>& object) {
  return object ? object->name : 0;
}

}  // namespace rc::gl
