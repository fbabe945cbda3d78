// Where each vertex attribute comes from: a mesh's buffer, a streamed buffer or a constant.
#pragma once

#include <array>
#include <vector>

#include "frame/frame.h"
#include "gl_backend/resources.h"
#include "gl_backend/shadow.h"

namespace rc::gl {

class VertexArrays {
 public:
  VertexArrays(const Api& api, Resources& resources, int unit_count)
      : gl(api), resources_(resources), unit_count_(unit_count) {}

  void use(const MeshHandle& mesh, const FixedFunction& shading);

  // The UVs arrive as coordinate set 0, and the tangents as set 1.
  void use(const MeshHandle& mesh, const LightingModel& shading);

  void draw_triangles() const;

 private:
  // An array is known by the address of its data, which is unique while the frame lives.
  struct Array {
    Shadow<const void*> data;
    Shadow<bool> enabled;
  };

  void use_mesh(const MeshHandle& mesh);
  void use_colors(const std::vector<vec4>& colors, const vec4& otherwise);
  template <class Vector>
  void use_coordinates(int unit, const std::vector<Vector>& values, std::size_t offset);
  void disable_coordinates_from(int unit);

  // Binds the buffer that holds `values`, and returns their place in it as gl*Pointer takes it.
  template <class Vector>
  const void* locate(const std::vector<Vector>& values, std::size_t offset, int stream);

  const Api& gl;
  Resources& resources_;
  int unit_count_;
  const Mesh* mesh_ = nullptr;
  const MeshBuffers* buffers_ = nullptr;
  Shadow<bool> has_normals_;
  Array colors_;
  Shadow<vec4> constant_color_;
  std::array<Array, limits::texture_units> coordinates_;
};

}  // namespace rc::gl
