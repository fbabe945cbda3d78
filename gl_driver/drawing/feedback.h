// Selection and feedback (sections 5.2 and 5.3).
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "frame/draw.h"
#include "gl_driver/api/errors.h"

namespace rc::raster {
struct FeedbackPrimitive;
}

namespace rc::gl {

struct Context;

// The application's array. What does not fit is only counted.
template <class T>
struct ReportBuffer {
  std::span<T> values;
  bool is_given = false;
  std::size_t written = 0;

  void write(T value) {
    if (written < values.size()) values[written] = value;
    ++written;
  }
  bool has_overflowed() const { return written > values.size(); }
};

struct FeedbackState {
  GLenum mode = GL_RENDER;

  ReportBuffer<GLfloat> feedback;
  GLenum type = GL_2D;

  ReportBuffer<GLuint> selection;
  std::vector<GLuint> names;
  std::optional<vec2> hit_depths;  // the least and greatest, since the names last changed
  int hits = 0;
};

// Both take a draw from vertex_processing(), with its primitives.
std::vector<raster::FeedbackPrimitive> process_vertices(Context& c, const Draw& draw);
void report_draw(Context& c, const Draw& draw);

// For a valid raster position, which is a hit in selection.
void report_raster_position(Context& c);

}  // namespace rc::gl
