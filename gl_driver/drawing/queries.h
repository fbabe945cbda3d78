// Occlusion queries (section 4.1.7).
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "gl_driver/api/names.h"

namespace rc::gl {

using SampleCounter = std::atomic<std::uint64_t>;

struct QueryState {
  Names<SampleCounter> objects;
  GLuint active_name = 0;
  std::shared_ptr<SampleCounter> active;
};

}  // namespace rc::gl
