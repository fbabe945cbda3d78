#include "gl_backend/vertex_arrays.h"

#include <span>

namespace rc::gl {
namespace {

// In place of an offset: the values are the draw's own, and in none of the mesh's buffers.
constexpr std::size_t streamed = -1;

}  // namespace

void VertexArrays::use(const MeshHandle& mesh, const FixedFunction& shading) {
  use_mesh(mesh);
  use_colors(shading.colors ? *shading.colors : mesh->colors, shading.color);
  const int count = static_cast<int>(shading.units.size());
  for (int i = 0; i < count; ++i) {
    const auto& own = shading.units[i].uvs;
    use_coordinates(i, own ? *own : mesh->uvs, own ? streamed : buffers_->uvs);
  }
  disable_coordinates_from(count);
}

void VertexArrays::use(const MeshHandle& mesh, const LightingModel& /*shading*/) {
  use_mesh(mesh);
  use_colors(mesh->colors, vec4(1));
  use_coordinates(0, mesh->uvs, buffers_->uvs);
  use_coordinates(1, mesh->tangents, buffers_->tangents);
  disable_coordinates_from(2);
}

void VertexArrays::draw_triangles() const {
  gl.DrawRangeElements(GL_TRIANGLES, 0, mesh_->positions.size() - 1,
                       static_cast<GLsizei>(mesh_->indices.size()), GL_UNSIGNED_INT, nullptr);
}

void VertexArrays::use_mesh(const MeshHandle& mesh) {
  if (mesh_ == mesh.get()) return;
  buffers_ = &resources_.buffers(mesh);
  mesh_ = mesh.get();
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_->indices);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffers_->vertices);
  gl.VertexPointer(3, GL_FLOAT, 0, nullptr);
  const bool has_normals = !mesh->normals.empty();
  if (has_normals) gl.NormalPointer(GL_FLOAT, 0, reinterpret_cast<const void*>(buffers_->normals));
  if (has_normals_.change(has_normals)) {
    gl.set_array_enabled(GL_NORMAL_ARRAY, has_normals);
    if (!has_normals) gl.Normal3f(0, 0, 1);
  }
}

void VertexArrays::use_colors(const std::vector<vec4>& colors, const vec4& otherwise) {
  if (colors_.enabled.change(!colors.empty())) {
    gl.set_array_enabled(GL_COLOR_ARRAY, !colors.empty());
    constant_color_.forget();  // drawing from an array leaves the current value undefined
  }
  if (colors.empty()) {
    if (constant_color_.change(otherwise)) gl.Color4fv(&otherwise[0]);
  } else if (colors_.data.change(colors.data())) {
    const std::size_t offset = &colors == &mesh_->colors ? buffers_->colors : streamed;
    gl.ColorPointer(4, GL_FLOAT, 0, locate(colors, offset, Resources::stream_count - 1));
  }
}

template <class Vector>
void VertexArrays::use_coordinates(int unit, const std::vector<Vector>& values,
                                   std::size_t offset) {
  Array& array = coordinates_[unit];
  if (array.enabled.change(!values.empty())) {
    gl.ClientActiveTexture(GL_TEXTURE0 + unit);
    gl.set_array_enabled(GL_TEXTURE_COORD_ARRAY, !values.empty());
    if (values.empty()) gl.MultiTexCoord2f(GL_TEXTURE0 + unit, 0, 0);
  }
  if (!values.empty() && array.data.change(values.data())) {
    gl.ClientActiveTexture(GL_TEXTURE0 + unit);
    gl.TexCoordPointer(Vector::length(), GL_FLOAT, 0, locate(values, offset, unit));
  }
}

void VertexArrays::disable_coordinates_from(int unit) {
  for (; unit < unit_count_; ++unit) use_coordinates<vec2>(unit, {}, 0);
}

template <class Vector>
const void* VertexArrays::locate(const std::vector<Vector>& values, std::size_t offset,
                                 int stream) {
  if (offset == streamed) {
    resources_.stream(stream, values.data(), std::span(values).size_bytes());
    return nullptr;
  }
  gl.BindBuffer(GL_ARRAY_BUFFER, buffers_->vertices);
  return reinterpret_cast<const void*>(offset);
}

}  // namespace rc::gl
