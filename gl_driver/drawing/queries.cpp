#include "gl_driver/drawing/queries.h"

#include <algorithm>
#include <limits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"

namespace rc::gl {
namespace {

void set_active_query(Context& c, GLuint name, std::shared_ptr<SampleCounter> counter) {
  c.queries.active_name = name;
  c.queries.active = std::move(counter);
  c.changed(stale::placement);
}

// Queued draws may still add to the object's last counter, so each use has a new one.
void begin_query(Context& c, GLenum target, GLuint name) {
  one_of(target, {GL_SAMPLES_PASSED});
  require(name != 0 && !c.queries.active, GL_INVALID_OPERATION);
  auto counter = std::make_shared<SampleCounter>(0);
  c.queries.objects.assign(name, counter);
  set_active_query(c, name, std::move(counter));
}

void end_query(Context& c, GLenum target) {
  one_of(target, {GL_SAMPLES_PASSED});
  require(c.queries.active != nullptr, GL_INVALID_OPERATION);
  set_active_query(c, 0, nullptr);
}

void delete_queries(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    c.queries.objects.erase(name);
    if (name == c.queries.active_name) set_active_query(c, 0, nullptr);
  }
}

void get_query(Context& c, GLenum target, GLenum name, GLint* out) {
  one_of(target, {GL_SAMPLES_PASSED});
  one_of(name, {GL_CURRENT_QUERY, GL_QUERY_COUNTER_BITS});
  *out = name == GL_CURRENT_QUERY ? static_cast<GLint>(c.queries.active_name) : 32;
}

template <class T>
void get_query_object(Context& c, GLuint query, GLenum name, T* out) {
  const auto counter = c.queries.objects.find(query);
  require(counter && counter != c.queries.active, GL_INVALID_OPERATION);
  one_of(name, {GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE});
  flush(c);
  const std::uint64_t value = name == GL_QUERY_RESULT ? counter->load() : GL_TRUE;
  *out = static_cast<T>(std::min<std::uint64_t>(value, std::numeric_limits<T>::max()));
}

}  // namespace

GL_UNLISTED(glGenQueries, [](Context& c, GLsizei count, GLuint* names) {
  c.queries.objects.generate(count, names);
})
GL_UNLISTED(glDeleteQueries, delete_queries)
GL_UNLISTED(glIsQuery,
            [](Context& c, GLuint name) { return c.queries.objects.find(name) != nullptr; })
GL_LISTED(glBeginQuery, begin_query)
GL_LISTED(glEndQuery, end_query)
GL_UNLISTED(glGetQueryiv, get_query)
GL_UNLISTED(glGetQueryObjectiv, get_query_object<GLint>)
GL_UNLISTED(glGetQueryObjectuiv, get_query_object<GLuint>)

}  // namespace rc::gl
