#include "gl_driver/drawing/feedback.h"

#include <algorithm>
#include <cmath>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

constexpr std::size_t name_stack_capacity = 64;

void note_hit(FeedbackState& state, float depth) {
  depth = saturate(depth);
  const vec2 before = state.hit_depths.value_or(vec2(depth));
  state.hit_depths = vec2(std::min(before.x, depth), std::max(before.y, depth));
}

void write_hit_record(FeedbackState& state) {
  if (!state.hit_depths) return;
  state.selection.write(static_cast<GLuint>(state.names.size()));
  for (const double depth : {state.hit_depths->x, state.hit_depths->y}) {
    state.selection.write(static_cast<GLuint>(std::llround(depth * 0xFFFFFFFF)));
  }
  for (const GLuint name : state.names) state.selection.write(name);
  state.hit_depths.reset();
  ++state.hits;
}

// Table 5.2.
void write_vertex(FeedbackState& state, const vec4& window, const vec4& color,
                  const vec4& texcoord) {
  const auto write = [&](const vec4& values, int count) {
    for (int i = 0; i < count; ++i) state.feedback.write(values[i]);
  };
  write(window, state.type == GL_2D ? 2 : state.type == GL_4D_COLOR_TEXTURE ? 4 : 3);
  if (state.type >= GL_3D_COLOR) write(color, 4);
  if (state.type >= GL_3D_COLOR_TEXTURE) write(texcoord, 4);
}

void write_primitive(Context& c, Topology topology, const raster::FeedbackPrimitive& primitive) {
  FeedbackState& state = c.feedback;
  const auto& vertices = primitive.vertices;
  const auto write = [&](std::size_t i) {
    const raster::FeedbackVertex& vertex = vertices[i % vertices.size()];
    write_vertex(state, vertex.window, vertex.color, vertex.texcoords[0]);
  };
  const auto point = [&](std::size_t i) {
    state.feedback.write(GL_POINT_TOKEN);
    write(i);
  };
  const auto line = [&](std::size_t i, bool resets_stipple) {
    state.feedback.write(resets_stipple ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN);
    write(i);
    write(i + 1);
  };
  if (topology == Topology::points) return point(0);
  if (topology != Topology::triangles) {
    return line(0, topology == Topology::lines || primitive.number == 0);
  }
  const PolygonMode mode = c.polygon.mode[primitive.is_back ? 1 : 0];
  if (mode == PolygonMode::fill) {
    state.feedback.write(GL_POLYGON_TOKEN);
    state.feedback.write(static_cast<GLfloat>(vertices.size()));
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    switch (mode) {
      case PolygonMode::fill: write(i); break;
      case PolygonMode::line: line(i, i == 0); break;
      case PolygonMode::point: point(i); break;
    }
  }
}

GLint render_mode(Context& c, GLenum mode) {
  FeedbackState& state = c.feedback;
  one_of(mode, {GL_RENDER, GL_SELECT, GL_FEEDBACK});
  require(mode != GL_SELECT || state.selection.is_given, GL_INVALID_OPERATION);
  require(mode != GL_FEEDBACK || state.feedback.is_given, GL_INVALID_OPERATION);
  close_pending_draw(c);
  GLint result = 0;
  if (state.mode == GL_SELECT) {
    write_hit_record(state);
    result = state.selection.has_overflowed() ? -1 : state.hits;
    state.names.clear();
  } else if (state.mode == GL_FEEDBACK) {
    result = state.feedback.has_overflowed() ? -1 : static_cast<GLint>(state.feedback.written);
  }
  state.selection.written = state.feedback.written = 0;
  state.hits = 0;
  c.set(state.mode, mode);
  return result;
}

void feedback_buffer(Context& c, GLsizei size, GLenum type, GLfloat* values) {
  require(c.feedback.mode != GL_FEEDBACK, GL_INVALID_OPERATION);
  require(size == 0 || (size > 0 && values != nullptr), GL_INVALID_VALUE);
  c.feedback.type =
      one_of(type, {GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR_TEXTURE, GL_4D_COLOR_TEXTURE});
  c.feedback.feedback = {std::span(values, size), true};
}

void select_buffer(Context& c, GLsizei size, GLuint* values) {
  require(size == 0 || (size > 0 && values != nullptr), GL_INVALID_VALUE);
  require(c.feedback.mode != GL_SELECT, GL_INVALID_OPERATION);
  c.feedback.selection = {std::span(values, size), true};
}

void pass_through(Context& c, GLfloat token) {
  if (c.feedback.mode != GL_FEEDBACK) return;
  c.feedback.feedback.write(GL_PASS_THROUGH_TOKEN);
  c.feedback.feedback.write(token);
}

void init_names(Context& c) {
  if (c.feedback.mode != GL_SELECT) return;
  write_hit_record(c.feedback);
  c.feedback.names.clear();
}

void push_name(Context& c, GLuint name) {
  if (c.feedback.mode != GL_SELECT) return;
  require(c.feedback.names.size() < name_stack_capacity, GL_STACK_OVERFLOW);
  write_hit_record(c.feedback);
  c.feedback.names.push_back(name);
}

void pop_name(Context& c) {
  if (c.feedback.mode != GL_SELECT) return;
  require(!c.feedback.names.empty(), GL_STACK_UNDERFLOW);
  write_hit_record(c.feedback);
  c.feedback.names.pop_back();
}

void load_name(Context& c, GLuint name) {
  if (c.feedback.mode != GL_SELECT) return;
  require(!c.feedback.names.empty(), GL_INVALID_OPERATION);
  write_hit_record(c.feedback);
  c.feedback.names.back() = name;
}

}  // namespace

std::vector<raster::FeedbackPrimitive> process_vertices(Context& c, const Draw& draw) {
  return c.queue.renderer().feedback(draw, glm::max(c.viewport.area.size, 1));
}

void report_draw(Context& c, const Draw& draw) {
  for (const raster::FeedbackPrimitive& primitive : process_vertices(c, draw)) {
    if (c.feedback.mode == GL_FEEDBACK) {
      write_primitive(c, draw.primitives->topology, primitive);
    } else {
      for (const auto& vertex : primitive.vertices) note_hit(c.feedback, vertex.window.z);
    }
  }
}

void report_raster_position(Context& c) {
  if (c.feedback.mode == GL_SELECT) note_hit(c.feedback, c.raster.window.z);
}

bool report_pixel_command(Context& c, GLenum token) {
  if (c.transform.discards) return true;
  if (c.feedback.mode == GL_FEEDBACK) {
    c.feedback.feedback.write(static_cast<GLfloat>(token));
    write_vertex(c.feedback, c.raster.window, c.raster.color, c.raster.texcoords[0]);
  }
  return c.feedback.mode != GL_RENDER;
}

StateTables feedback_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_RENDER_MODE, c.feedback.mode),
      GL_VARIABLE(GL_FEEDBACK_BUFFER_SIZE, c.feedback.feedback.values.size()),
      GL_VARIABLE(GL_FEEDBACK_BUFFER_TYPE, c.feedback.type),
      GL_VARIABLE(GL_SELECTION_BUFFER_SIZE, c.feedback.selection.values.size()),
      GL_VARIABLE(GL_NAME_STACK_DEPTH, c.feedback.names.size()),
      GL_VARIABLE(GL_MAX_NAME_STACK_DEPTH, name_stack_capacity),
  };
  return {.variables = variables};
}

GL_UNLISTED(glRenderMode, render_mode)
GL_UNLISTED(glFeedbackBuffer, feedback_buffer)
GL_UNLISTED(glSelectBuffer, select_buffer)
GL_LISTED(glPassThrough, pass_through)
GL_LISTED(glInitNames, init_names)
GL_LISTED(glPushName, push_name)
GL_LISTED(glPopName, pop_name)
GL_LISTED(glLoadName, load_name)

}  // namespace rc::gl
