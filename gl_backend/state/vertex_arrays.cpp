#include "gl_backend/state/vertex_arrays.h"

#include <algorithm>
#include <span>
#include <utility>

#include "frame/gl_tokens.h"

namespace rc::gl {
namespace {

GLsizei byte_stride(const Attribute& values) {
  return static_cast<GLsizei>(values.stride * sizeof(float));
}

// Whether GL can take the arrays as they are: of floats, with a stride, and with as many components
// as each gl*Pointer needs.
bool fits_arrays(const Primitives& primitives) {
  for (int i = 0; i < attribute::count; ++i) {
    const Attribute& values = primitives.attributes[i];
    const std::uint32_t least_size = i == attribute::position          ? 2
                                     : i <= attribute::secondary_color ? 3
                                                                       : 1;
    if (values.type != ComponentType::float32) return false;
    if (values && (values.stride == 0 || values.size < least_size)) return false;
  }
  return true;
}

// A copy without indices, in which each attribute has four components.
PrimitivesHandle expanded(const PrimitivesHandle& source) {
  const auto copy = variant_of(source);
  const auto expand = [&](Attribute& view) {
    if (!view) return;
    std::vector<vec4> values(source->element_count());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = view[source->vertex_of(i)];
    const Attribute old = std::exchange(view, copy->own(std::move(values)));
    if (old.type != ComponentType::int32) return;
    view.type = old.type;
    view.size = old.size;
  };
  std::ranges::for_each(copy->attributes, expand);
  std::ranges::for_each(copy->generics, expand, &GenericAttribute::values);
  copy->vertex_count = static_cast<std::uint32_t>(source->element_count());
  copy->indices = {};
  return copy;
}

}  // namespace

void VertexArrays::use(const PrimitivesHandle& primitives, const DrawState& state) {
  const bool with_edge_flags = primitives->topology == Topology::triangles &&
                               !primitives->edge_flags.empty() &&
                               std::ranges::max(state.polygons.mode) != PolygonMode::fill;
  if (requested_.change({primitives.get(), with_edge_flags})) {
    use_primitives(primitives, with_edge_flags);
  }
  const auto* fixed = std::get_if<FixedFunction>(&state.shading);
  color_ = fixed != nullptr ? fixed->color : vec4(1);
  if (!primitives_->attributes[attribute::color] && constant_color_.change(color_))
    gl.Color4fv(&color_[0]);

  const Attribute* sets = &primitives_->attributes[attribute::texcoord];
  int unit = 0;
  if (state.shaders.program) {
    for (; unit < unit_count_; ++unit) use_coordinates(unit, sets[unit]);
  } else if (fixed != nullptr) {
    for (const TextureUnit& each : fixed->units) use_coordinates(unit++, sets[each.uv_set]);
  } else {
    use_coordinates(unit++, sets[0]);
    use_coordinates(unit++, primitives_->attributes[attribute::tangent]);
    use_coordinates(unit++, sets[1]);
  }
  while (unit < unit_count_) use_coordinates(unit++, Attribute());
}

void VertexArrays::use_generic(GLint location, int number) {
  if (location < 0) return;
  const Attribute values = primitives_->attribute_at(number).values;
  const auto index = static_cast<GLuint>(location);
  generic_locations_.push_back(index);
  gl.EnableVertexAttribArray(index);
  if (!values || values.stride == 0) {
    // A constant would not do at location 0, where the positions show through.
    const vec4 value = values                        ? values[0]
                       : number == attribute::color  ? color_
                       : number == attribute::normal ? vec4(0, 0, 1, 1)
                                                     : vec4(0, 0, 0, 1);
    gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    gl.VertexAttribPointer(index, 4, GL_FLOAT, GL_FALSE, 0,
                           stand_ins_.emplace_back(primitives_->vertex_count, value).data());
  } else if (values.type == ComponentType::int32) {
    gl.VertexAttribIPointer(index, values.size, GL_INT, byte_stride(values), locate(values));
  } else {
    const bool is_bytes = values.type == ComponentType::unorm8;
    gl.VertexAttribPointer(index, values.size, is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, is_bytes,
                           byte_stride(values), locate(values));
  }
}

void VertexArrays::draw() {
  const GLenum mode = to_gl(primitives_->topology);
  const auto count = static_cast<GLsizei>(primitives_->element_count());
  if (primitives_->indices.empty()) {
    gl.DrawArrays(mode, 0, count);
  } else {
    gl.DrawRangeElements(mode, 0, primitives_->vertex_count - 1, count, GL_UNSIGNED_INT, indices_);
  }
  for (const GLuint index : generic_locations_) gl.DisableVertexAttribArray(index);
  generic_locations_.clear();
  stand_ins_.clear();
}

void VertexArrays::use_primitives(const PrimitivesHandle& primitives, bool with_edge_flags) {
  // GL's edge flags belong to vertices, which therefore cannot be shared.
  primitives_ = with_edge_flags || !fits_arrays(*primitives) ? expanded(primitives) : primitives;
  const Primitives& p = *primitives_;
  const Attribute& positions = p.attributes[attribute::position];
  const Attribute& normals = p.attributes[attribute::normal];
  const Attribute& colors = p.attributes[attribute::color];
  const Attribute& secondary_colors = p.attributes[attribute::secondary_color];
  const Attribute& fog_coordinates = p.attributes[attribute::fog_coordinate];

  if (!p.indices.empty()) {
    indices_ = buffers_.bind(GL_ELEMENT_ARRAY_BUFFER, primitives_, std::as_bytes(p.indices));
  }
  gl.VertexPointer(static_cast<GLint>(positions.size), GL_FLOAT, byte_stride(positions),
                   locate(positions));
  if (has_normals_.change(!!normals)) {
    gl.set_array_enabled(GL_NORMAL_ARRAY, !!normals);
    if (!normals) gl.Normal3f(0, 0, 1);
  }
  if (normals) gl.NormalPointer(GL_FLOAT, byte_stride(normals), locate(normals));
  if (enable(GL_COLOR_ARRAY, has_colors_, !!colors)) {
    gl.ColorPointer(static_cast<GLint>(colors.size), GL_FLOAT, byte_stride(colors), locate(colors));
    constant_color_.forget();  // drawing from an array leaves the current value undefined
  }
  if (has_secondary_colors_.change(!!secondary_colors)) {
    gl.set_array_enabled(GL_SECONDARY_COLOR_ARRAY, !!secondary_colors);
    gl.set_enabled(GL_COLOR_SUM, !!secondary_colors);
  }
  if (secondary_colors) {
    gl.SecondaryColorPointer(3, GL_FLOAT, byte_stride(secondary_colors), locate(secondary_colors));
  }
  if (has_fog_coordinates_.change(!!fog_coordinates)) {
    gl.set_array_enabled(GL_FOG_COORD_ARRAY, !!fog_coordinates);
    gl.Fogi(GL_FOG_COORD_SRC, fog_coordinates ? GL_FOG_COORD : GL_FRAGMENT_DEPTH);
  }
  if (fog_coordinates) {
    gl.FogCoordPointer(GL_FLOAT, byte_stride(fog_coordinates), locate(fog_coordinates));
  }
  if (enable(GL_EDGE_FLAG_ARRAY, has_edge_flags_, with_edge_flags)) {
    edge_flags_.assign(p.vertex_count, GL_TRUE);
    for (std::size_t i = 0; i < 3 * p.count(); ++i)
      edge_flags_[i] = p.edge_flags[i / 3] >> i % 3 & 1;
    gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    gl.EdgeFlagPointer(0, edge_flags_.data());
  }
  for (Array& array : coordinates_) array.source.forget();
}

void VertexArrays::use_coordinates(int unit, const Attribute& values) {
  Array& array = coordinates_[unit];
  if (array.enabled.change(!!values)) {
    gl.ClientActiveTexture(GL_TEXTURE0 + unit);
    gl.set_array_enabled(GL_TEXTURE_COORD_ARRAY, !!values);
    if (!values) gl.MultiTexCoord4f(GL_TEXTURE0 + unit, 0, 0, 0, 1);
  }
  if (values && array.source.change(&values)) {
    gl.ClientActiveTexture(GL_TEXTURE0 + unit);
    gl.TexCoordPointer(static_cast<GLint>(values.size), GL_FLOAT, byte_stride(values),
                       locate(values));
  }
}

bool VertexArrays::enable(GLenum name, Cached<bool>& cached, bool enabled) {
  if (cached.change(enabled)) gl.set_array_enabled(name, enabled);
  return enabled;
}

const void* VertexArrays::locate(const Attribute& values) {
  const std::size_t last = values.type == ComponentType::unorm8 ? 1 : values.size;
  const std::size_t floats = std::size_t{primitives_->vertex_count - 1} * values.stride + last;
  return buffers_.bind(GL_ARRAY_BUFFER, primitives_,
                       std::as_bytes(std::span(values.at(0), floats)));
}

}  // namespace rc::gl
