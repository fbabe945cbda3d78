// Where each vertex attribute comes from: an array or a constant.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "frame/draw.h"
#include "gl_backend/objects/vertex_buffers.h"
#include "gl_backend/state/cached.h"

namespace rc::gl {

class VertexArrays {
 public:
  VertexArrays(const Api& api, VertexBuffers& buffers, int unit_count)
      : gl(api), buffers_(buffers), unit_count_(unit_count) {}

  // Any shading but FixedFunction gets its first UVs, its tangents and its second UVs as coordinate
  // sets 0, 1 and 2.
  void use(const PrimitivesHandle& primitives, const DrawState& state);

  // After that, for a user's vertex shader. A location of -1 is passed over.
  void use_generic(GLint location, int number);

  // Leaves the generic arrays off.
  void draw();

 private:
  struct Array {
    Cached<const Attribute*> source;
    Cached<bool> enabled;
  };

  void use_primitives(const PrimitivesHandle& primitives, bool with_edge_flags);
  void use_coordinates(int unit, const Attribute& values);

  // Returns whether the array is on.
  bool enable(GLenum name, Cached<bool>& cached, bool enabled);
  const void* locate(const Attribute& values);

  const Api& gl;
  VertexBuffers& buffers_;
  int unit_count_;
  Cached<std::pair<const Primitives*, bool>> requested_;
  PrimitivesHandle primitives_;  // those, or a copy in a form that GL takes
  const void* indices_ = nullptr;
  std::vector<GLboolean> edge_flags_;
  Cached<bool> has_normals_;
  Cached<bool> has_colors_;
  Cached<bool> has_secondary_colors_;
  Cached<bool> has_fog_coordinates_;
  std::vector<GLuint> generic_locations_;
  std::vector<std::vector<vec4>> stand_ins_;  // for the attributes that the primitives lack
  vec4 color_{1};
  Cached<bool> has_edge_flags_;
  Cached<vec4> constant_color_;
  std::array<Array, limits::texture_units> coordinates_;
};

}  // namespace rc::gl
