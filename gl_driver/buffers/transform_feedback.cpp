#include "gl_driver/buffers/transform_feedback.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "gl_driver/api/entry.h"
#include "gl_driver/programs/objects.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/vertices/array_reading.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

using shader::Word;

// How many more primitives all the buffers can take.
std::size_t room_in(const TransformFeedbackObject& object, const Executable& executable) {
  std::size_t vertices = std::numeric_limits<std::size_t>::max();
  for (std::size_t i = 0; i < executable.captured_words.size(); ++i) {
    const std::size_t stride = executable.captured_words[i].size() * sizeof(Word);
    vertices = std::min(vertices, object.ranges[i].usable_size() / stride);
  }
  return (vertices - std::min(vertices, object.vertices)) /
         vertices_per_primitive(topology_of(object.mode));
}

// For the modes that ES has.
std::size_t primitives_of(GLenum mode, std::size_t count) {
  const std::size_t size = vertices_per_primitive(topology_of(mode));
  if (count < size || is_one_of(mode, {GL_POINTS, GL_LINES, GL_TRIANGLES})) return count / size;
  return mode == GL_LINE_LOOP ? count : count - size + 1;
}

// Blocks that have been gathered came before the change.
TransformFeedbackObject& object_to_change(Context& c) {
  close_pending_draw(c);
  c.changed(stale::state);
  return *c.transform_feedback.bound;
}

void begin_capture(Context& c, GLenum mode) {
  TransformFeedbackObject& object = object_to_change(c);
  one_of(mode, {GL_POINTS, GL_LINES, GL_TRIANGLES});
  require(!object.is_active(), GL_INVALID_OPERATION, "transform feedback is active already");
  const Executable* executable = c.programs.executable.get();
  require(executable != nullptr && !executable->captured_words.empty(), GL_INVALID_OPERATION,
          "the program in use captures no varyings");
  for (std::size_t i = 0; i < executable->captured_words.size(); ++i) {
    require(object.ranges[i].buffer != nullptr, GL_INVALID_OPERATION, "a varying has no buffer");
  }
  object.program = c.programs.current;
  ++object.program->captures;
  object.mode = mode;
  object.vertices = 0;
}

void end_capture(Context& c) {
  TransformFeedbackObject& object = object_to_change(c);
  require(object.is_active(), GL_INVALID_OPERATION, "transform feedback is not active");
  object.end();
}

void pause_capture(Context& c) {
  TransformFeedbackObject& object = object_to_change(c);
  require(object.is_capturing(), GL_INVALID_OPERATION,
          "transform feedback is not active, or is paused");
  object.is_paused = true;
}

void resume_capture(Context& c) {
  TransformFeedbackObject& object = object_to_change(c);
  require(object.is_paused, GL_INVALID_OPERATION, "transform feedback is not paused");
  require(object.program == c.programs.current, GL_INVALID_OPERATION, "another program is in use");
  object.is_paused = false;
}

void bind_capture_object(Context& c, GLenum target, GLuint name) {
  TransformFeedbackState& state = c.transform_feedback;
  one_of(target, {GL_TRANSFORM_FEEDBACK});
  require(!state.bound->is_capturing(), GL_INVALID_OPERATION, "transform feedback is active");
  require(name == 0 || state.objects.is_used(name), GL_INVALID_OPERATION,
          "the name is not from glGenTransformFeedbacks");
  const auto make = [&] { return std::make_shared<TransformFeedbackObject>(name); };
  state.bound = name == 0 ? state.default_object : state.objects.find_or_make(name, make);
}

void delete_capture_objects(Context& c, GLsizei count, const GLuint* names) {
  TransformFeedbackState& state = c.transform_feedback;
  for (const GLuint name : names_in(count, names)) {
    const auto object = state.objects.find(name);
    require(!object || !object->is_active(), GL_INVALID_OPERATION, "the object is active");
  }
  for (const GLuint name : names_in(count, names)) {
    if (state.objects.erase(name) == state.bound) state.bound = state.default_object;
  }
}

}  // namespace

void TransformFeedbackObject::end() {
  if (!program) return;
  --program->captures;
  program.reset();
  is_paused = false;
  vertices_at_end = vertices;
}

std::uint64_t capture(Context& c, const raster::ShaderOutput& output) {
  TransformFeedbackObject& object = *c.transform_feedback.bound;
  const Executable& executable = *c.programs.executable;
  const std::size_t size = vertices_per_primitive(output.topology);
  const std::size_t count =
      size * std::min(output.indices.size() / size, room_in(object, executable));
  if (count == 0) return 0;

  // A triangle's provoking vertex goes where it will provoke if the buffer is drawn.
  const std::size_t turn = size == 3 && c.derived.assembly.first_provokes ? 2 : 0;
  const std::size_t outputs = executable.linked->last_vertex_code()->outputs.size();
  for (std::size_t buffer = 0; buffer < executable.captured_words.size(); ++buffer) {
    const std::vector<std::size_t>& places = executable.captured_words[buffer];
    const std::size_t stride = places.size() * sizeof(Word);
    const BufferRange& range = object.ranges[buffer];
    std::byte* next = range.buffer->write(range.offset + object.vertices * stride, count * stride);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t vertex = output.indices[i - i % size + (i + turn) % size];
      for (const std::size_t place : places) {
        const Word word = place < outputs ? output.words[vertex * outputs + place] : 0;
        std::memcpy(next, &word, sizeof word);
        next += sizeof word;
      }
    }
  }
  object.vertices += count;
  return count / size;
}

void require_es_capture(const Context& c, const ArrayDraw& draw) {
  const TransformFeedbackObject& object = *c.transform_feedback.bound;
  if (!object.is_capturing()) return;
  require(!draw.index_type, GL_INVALID_OPERATION, "ES captures no draws that have indices");
  require(primitives_of(draw.mode, draw.count) * draw.instances <=
              room_in(object, *c.programs.executable),
          GL_INVALID_OPERATION, "the transform feedback buffers are too small");
}

GLsizei captured_vertices(const Context& c, GLuint name) {
  const TransformFeedbackState& state = c.transform_feedback;
  const auto object = name == 0 ? state.default_object : state.objects.find(name);
  require(object != nullptr, GL_INVALID_VALUE, "no transform feedback object has that name");
  require(object->vertices_at_end.has_value(), GL_INVALID_OPERATION,
          "the object has captured nothing");
  return static_cast<GLsizei>(object->vertices_at_end.value_or(0));
}

StateTables transform_feedback_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_TRANSFORM_FEEDBACK_BINDING, c.transform_feedback.bound->name),
      GL_VARIABLE(GL_TRANSFORM_FEEDBACK_ACTIVE, c.transform_feedback.bound->is_active()),
      GL_VARIABLE(GL_TRANSFORM_FEEDBACK_PAUSED, c.transform_feedback.bound->is_paused),
      GL_VARIABLE(GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, limits::interleaved_components),
      GL_VARIABLE(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, limits::separate_components),
      GL_VARIABLE(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, limits::separate_attributes),
  };
  static constexpr std::array extensions{
      Extensions{apis::desktop, "GL_ARB_transform_feedback2 GL_EXT_transform_feedback"}};
  return {.variables = variables, .extensions = extensions};
}

GL_LISTED(glBeginTransformFeedback, begin_capture)
GL_LISTED(glEndTransformFeedback, end_capture)
GL_LISTED(glPauseTransformFeedback, pause_capture)
GL_LISTED(glResumeTransformFeedback, resume_capture)
GL_LISTED(glBindTransformFeedback, bind_capture_object)
GL_UNLISTED(glGenTransformFeedbacks, [](Context& c, GLsizei count, GLuint* names) {
  c.transform_feedback.objects.generate(count, names);
})
GL_UNLISTED(glDeleteTransformFeedbacks, delete_capture_objects)
GL_UNLISTED(glIsTransformFeedback, [](Context& c, GLuint name) {
  return c.transform_feedback.objects.find(name) != nullptr;
})

}  // namespace rc::gl
