// Transform feedback (OpenGL 3.3, section 2.16, and ARB_transform_feedback2).
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "gl_driver/api/names.h"
#include "gl_driver/buffers/bindings.h"

namespace rc::raster {
struct ShaderOutput;
}

namespace rc::gl {

struct ArrayDraw;
struct ProgramObject;

struct TransformFeedbackObject {
  explicit TransformFeedbackObject(GLuint object_name = 0) : name(object_name) {}
  TransformFeedbackObject(const TransformFeedbackObject&) = delete;
  TransformFeedbackObject& operator=(const TransformFeedbackObject&) = delete;
  ~TransformFeedbackObject() { end(); }

  bool is_active() const { return program != nullptr; }
  bool is_capturing() const { return is_active() && !is_paused; }
  void end();

  GLuint name;
  std::array<BufferRange, limits::separate_attributes> ranges;
  std::shared_ptr<ProgramObject> program;  // between Begin and End
  bool is_paused = false;
  GLenum mode = GL_POINTS;
  std::size_t vertices = 0;                    // written since Begin
  std::optional<std::size_t> vertices_at_end;  // of the last time
};

struct TransformFeedbackState {
  Names<TransformFeedbackObject> objects;
  std::shared_ptr<TransformFeedbackObject> default_object =
      std::make_shared<TransformFeedbackObject>();
  std::shared_ptr<TransformFeedbackObject> bound = default_object;
};

// Writes as many whole primitives as there is room for, and returns their number.
std::uint64_t capture(Context& c, const raster::ShaderOutput& output);

// While ES captures, it takes only draws whose size it can tell, and which fit.
void require_es_capture(const Context& c, const ArrayDraw& draw);

// For glDrawTransformFeedback.
GLsizei captured_vertices(const Context& c, GLuint name);

}  // namespace rc::gl
