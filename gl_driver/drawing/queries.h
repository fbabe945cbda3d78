// Queries (sections 2.14, 2.17, 4.1.7 and 5.1), and rendering that depends on one.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "gl_driver/api/names.h"

namespace rc::gl {

struct Context;
struct StateTables;

using QueryCounter = std::atomic<std::uint64_t>;

struct QueryObject {
  GLuint name = 0;
  GLenum target = GL_NONE;
  std::shared_ptr<QueryCounter> counter;
};

// One query of each can be active.
enum class QueryKind { occlusion, time, primitives_generated, primitives_written };

struct QueryState {
  Names<QueryObject> objects;
  std::array<std::shared_ptr<QueryObject>, 4> active_objects;  // of each kind
  std::shared_ptr<QueryCounter> active;                        // the occlusion query's counter
  std::shared_ptr<QueryObject> condition;                      // during conditional rendering
};

bool counts_primitives(const Context& c);
void count_primitives(Context& c, std::uint64_t generated, std::uint64_t written);

// If not, the queue drops what it is given.
bool is_rendering_allowed(const Context& c);

// sync.cpp. A fence waits for the work before it when it is made, so all are signalled.
struct SyncObject {};

StateTables query_tables();
StateTables sync_tables();

}  // namespace rc::gl
