#include "gl_driver/drawing/queries.h"

#include <algorithm>
#include <ctime>
#include <limits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

bool is_boolean(GLenum target) {
  return target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE;
}

QueryKind kind_named(const Context& c, GLenum target) {
  switch (existing(c.api, target)) {
    case GL_SAMPLES_PASSED:
    case GL_ANY_SAMPLES_PASSED:
    case GL_ANY_SAMPLES_PASSED_CONSERVATIVE: return QueryKind::occlusion;
    case GL_TIME_ELAPSED: return QueryKind::time;
    case GL_PRIMITIVES_GENERATED: return QueryKind::primitives_generated;
    case GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN: return QueryKind::primitives_written;
    default: fail(GL_INVALID_ENUM, "that is not the target of a query");
  }
}

template <class AnyContext>
auto& active_query(AnyContext& c, QueryKind kind) {
  return c.queries.active_objects[static_cast<int>(kind)];
}

bool is_active(const Context& c, const std::shared_ptr<QueryObject>& query) {
  return std::ranges::count(c.queries.active_objects, query) > 0;
}

std::uint64_t nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::uint64_t{1'000'000'000} * now.tv_sec + now.tv_nsec;
}

std::uint64_t nanoseconds_when_done(Context& c) {
  flush(c);
  return nanoseconds();
}

// Queued draws may still add to the object's last counter, so each use has a new one.
std::shared_ptr<QueryObject> restarted(Context& c, GLuint name, GLenum target) {
  const bool makes_names = c.api.is_compatibility() && target != GL_TIMESTAMP;
  require(name != 0 && (makes_names || c.queries.objects.is_used(name)), GL_INVALID_OPERATION,
          "the name did not come from glGenQueries");
  auto query = c.queries.objects.find_or_make(name, [&] {
    return std::make_shared<QueryObject>(QueryObject{name, target});
  });
  require(query->target == target, GL_INVALID_OPERATION, "the query has another target");
  require(!is_active(c, query) && query != c.queries.condition, GL_INVALID_OPERATION,
          "the query is in use");
  query->counter = std::make_shared<QueryCounter>(0);
  return query;
}

void begin_query(Context& c, GLenum target, GLuint name) {
  const QueryKind kind = kind_named(c, target);
  require(!active_query(c, kind), GL_INVALID_OPERATION, "such a query is active already");
  close_pending_draw(c);
  const auto query = restarted(c, name, target);
  if (kind == QueryKind::time) *query->counter = nanoseconds_when_done(c);
  if (kind == QueryKind::occlusion) c.set(c.queries.active, query->counter, stale::placement);
  if (kind >= QueryKind::primitives_generated) c.changed(stale::state);
  active_query(c, kind) = query;
}

void end_query(Context& c, GLenum target) {
  const QueryKind kind = kind_named(c, target);
  std::shared_ptr<QueryObject>& query = active_query(c, kind);
  require(query && query->target == target, GL_INVALID_OPERATION, "no such query is active");
  close_pending_draw(c);
  if (kind == QueryKind::time) *query->counter = nanoseconds_when_done(c) - *query->counter;
  if (kind == QueryKind::occlusion) c.set(c.queries.active, nullptr, stale::placement);
  if (kind >= QueryKind::primitives_generated) c.changed(stale::state);
  query.reset();
}

void query_counter(Context& c, GLuint name, GLenum target) {
  const auto query = restarted(c, name, one_of(target, {GL_TIMESTAMP}));
  *query->counter = nanoseconds_when_done(c);
}

void delete_queries(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto query = c.queries.objects.erase(name);
    if (query && is_active(c, query)) end_query(c, query->target);
  }
}

Values get_query(const Context& c, GLenum target, GLenum name) {
  const auto query =
      existing(c.api, target) == GL_TIMESTAMP ? nullptr : active_query(c, kind_named(c, target));
  one_of(existing(c.api, name), {GL_CURRENT_QUERY, GL_QUERY_COUNTER_BITS});
  if (name == GL_QUERY_COUNTER_BITS) return is_boolean(target) ? 1 : 64;
  return query && query->target == target ? query->name : 0;
}

bool counts_samples(const QueryObject& query) {
  return query.target == GL_SAMPLES_PASSED || is_boolean(query.target);
}

std::uint64_t result_of(Context& c, const QueryObject& query) {
  if (counts_samples(query) && query.counter.use_count() > 1) flush(c);
  const std::uint64_t count = *query.counter;
  return is_boolean(query.target) ? std::min<std::uint64_t>(count, 1) : count;
}

template <class T>
void get_query_object(Context& c, GLuint name, GLenum what, T* out) {
  const auto query = c.queries.objects.find(name);
  require(query && !is_active(c, query), GL_INVALID_OPERATION, "the query has not ended");
  one_of(what, {GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE});
  const std::uint64_t value = what == GL_QUERY_RESULT ? result_of(c, *query) : GL_TRUE;
  if (out != nullptr)
    *out = static_cast<T>(std::min<std::uint64_t>(value, std::numeric_limits<T>::max()));
}

// Every mode waits, or the pixels would depend on when the queue ran.
void begin_conditional_render(Context& c, GLuint name, GLenum mode) {
  require(!c.queries.condition, GL_INVALID_OPERATION, "conditional rendering has begun already");
  const auto query = c.queries.objects.find(name);
  require(name != 0 && c.queries.objects.is_used(name), GL_INVALID_VALUE, "there is no such query");
  one_of(mode,
         {GL_QUERY_WAIT, GL_QUERY_NO_WAIT, GL_QUERY_BY_REGION_WAIT, GL_QUERY_BY_REGION_NO_WAIT});
  require(query && counts_samples(*query) && !is_active(c, query), GL_INVALID_OPERATION,
          "that is not an occlusion query that has ended");
  close_pending_draw(c);
  c.queue.drops_work = result_of(c, *query) == 0;
  c.queries.condition = query;
}

void end_conditional_render(Context& c) {
  require(c.queries.condition != nullptr, GL_INVALID_OPERATION,
          "conditional rendering has not begun");
  close_pending_draw(c);
  c.queue.drops_work = false;
  c.queries.condition.reset();
}

}  // namespace

bool counts_primitives(const Context& c) {
  return active_query(c, QueryKind::primitives_generated) ||
         active_query(c, QueryKind::primitives_written);
}

void count_primitives(Context& c, std::uint64_t generated, std::uint64_t written) {
  if (const auto& query = active_query(c, QueryKind::primitives_generated))
    *query->counter += generated;
  if (const auto& query = active_query(c, QueryKind::primitives_written))
    *query->counter += written;
}

bool is_rendering_allowed(const Context& c) { return !c.queue.drops_work; }

StateTables query_tables() {
  static constexpr std::array variables{GL_VARIABLE(GL_TIMESTAMP, nanoseconds())};
  static constexpr std::array extensions{Extensions{apis::compatibility, "GL_ARB_occlusion_query"},
                                         Extensions{apis::desktop,
                                                    "GL_ARB_occlusion_query2 GL_ARB_timer_query "
                                                    "GL_EXT_timer_query GL_NV_conditional_render"}};
  return {.variables = variables, .extensions = extensions};
}

GL_UNLISTED(glGenQueries, [](Context& c, GLsizei count, GLuint* names) {
  c.queries.objects.generate(count, names);
})
GL_UNLISTED(glDeleteQueries, delete_queries)
GL_UNLISTED(glIsQuery,
            [](Context& c, GLuint name) { return c.queries.objects.find(name) != nullptr; })
GL_LISTED(glBeginQuery, begin_query)
GL_LISTED(glEndQuery, end_query)
GL_LISTED(glQueryCounter, query_counter)
GL_UNLISTED(glGetQueryiv, [](Context& c, GLenum target, GLenum name, GLint* out) {
  get_query(c, target, name).store(out);
})
GL_UNLISTED(glGetQueryObjectiv, get_query_object<GLint>)
GL_UNLISTED(glGetQueryObjectuiv, get_query_object<GLuint>)
GL_UNLISTED(glGetQueryObjecti64v, get_query_object<GLint64>)
GL_UNLISTED(glGetQueryObjectui64v, get_query_object<GLuint64>)
GL_LISTED(glBeginConditionalRender, begin_conditional_render)
GL_LISTED(glEndConditionalRender, end_conditional_render)

}  // namespace rc::gl
