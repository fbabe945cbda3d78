// The variants of glTexParameter, glTexEnv and glTexGen, and of their queries.
#pragma once

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

namespace rc::gl {

// `set` takes the context, two names and a Parameter. `vector_names` have four numbers.
template <auto set, GLenum... vector_names>
struct SetParameter {
  template <class Number>
  void operator()(Context& c, GLenum target, GLenum name, Number value) const {
    listed<set>(c, target, name, Parameter(value));
  }
  template <class Number>
  void operator()(Context& c, GLenum target, GLenum name, const Number* values) const {
    if (values == nullptr) return;
    listed<set>(c, target, name, Parameter(values, ((name == vector_names) || ...) ? 4 : 1));
  }
};

// `get` takes the context and two names, and returns Values.
template <auto get>
struct GetParameter {
  template <class Number>
  void operator()(Context& c, GLenum target, GLenum name, Number* out) const {
    get(c, target, name).store(out);
  }
};

}  // namespace rc::gl
