#include "gl_driver/vertices/array_reading.h"

#include <algorithm>
#include <utility>

#include "gl_driver/api/values.h"
#include "gl_driver/vertices/vertex_list.h"

namespace rc::gl {
namespace {

enum class Conversion { floats, normalized_floats, positions, indexed_shape, plain_shape };

template <class Value, class Make>
std::shared_ptr<const Value> cached(const BufferHandle& buffer, const Conversions::Key& key,
                                    const Make& make) {
  if (!buffer) return std::make_shared<const Value>(make());
  require(!buffer->is_mapped, GL_INVALID_OPERATION);
  return buffer->conversions.get<Value>(key, (1 << 20) + 16 * buffer->bytes->size(), make);
}

const std::byte* bytes_at(const BufferHandle& buffer, std::uintptr_t address, std::size_t offset,
                          std::size_t size) {
  if (buffer) return buffer->read(address + offset, size);
  require(address != 0, GL_INVALID_OPERATION);
  return reinterpret_cast<const std::byte*>(address + offset);
}

const std::byte* elements_at(const VertexArray& array, std::size_t first, std::size_t count) {
  require(!array.has_lost_buffer, GL_INVALID_OPERATION);
  const std::size_t step = array.step();
  return bytes_at(array.buffer, array.address, first * step,
                  (count - 1) * step + array.element_bytes());
}

void convert(const VertexArray& array, bool normalizes, const std::byte* first,
             const ArraySubset& subset, float* out) {
  const std::size_t step = array.step();
  const std::size_t count = subset.vertex_count();
  const int size = array.size;
  visit_type(array.type, [&]<class T>(T) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::byte* element = first + step * (subset.chosen.empty() ? i : subset.chosen[i]);
      for (int k = 0; k < size; ++k) {
        const T number = load<T>(element + k * sizeof(T));
        *out++ = normalizes ? normalized(number) : static_cast<float>(number);
      }
    }
  });
}

Column make_column(const VertexArray& array, int which, const ArraySubset& subset) {
  const std::byte* first = elements_at(array, subset.first, subset.count);
  const auto size = static_cast<std::uint32_t>(array.size);
  Column column;
  const bool is_rgba8 = array.type == GL_UNSIGNED_BYTE && size == 4 && which == attribute::color;
  const std::size_t step = array.step();
  if (array.buffer && !array.buffer->is_streamed && subset.chosen.empty() &&
      (array.type == GL_FLOAT || is_rgba8) && (array.address | step) % 4 == 0) {
    column.view = is_rgba8 ? Attribute(reinterpret_cast<const glm::u8vec4*>(first), step / 4)
                           : Attribute(reinterpret_cast<const float*>(first), step / 4, size);
    column.source = array.buffer->bytes;
  } else if (is_rgba8) {
    column.colors.resize(subset.vertex_count());
    for (std::size_t i = 0; i < column.colors.size(); ++i) {
      column.colors[i] =
          load<glm::u8vec4>(first + step * (subset.chosen.empty() ? i : subset.chosen[i]));
    }
    column.view = {column.colors.data(), 1};
  } else {
    column.floats.resize(std::size_t{subset.vertex_count()} * size);
    convert(array, is_normalized(which), first, subset, column.floats.data());
    column.view = {column.floats.data(), size, size};
  }
  if (which == attribute::position && array.buffer) {
    column.bounds = bounds_of(column.view, subset.vertex_count());
  }
  return column;
}

Elements assemble(const ArrayState& state, const ShapeRequest& request, const ArraySubset& subset) {
  Column flags;
  const VertexArray& array = state.arrays[attribute::edge_flag];
  const float constant = request.edge_flag ? 1 : 0;
  if (array.enabled) {
    flags = make_column(array, attribute::edge_flag, subset);
  } else if (!request.edge_flag) {
    flags.view = {&constant, 0, 1};
  }
  Elements elements;
  elements.append(request.mode, request.strips, 0, subset.vertex_count(), flags.view);
  return elements;
}

// Only the buffer's own bytes may go into what is kept with it.
BufferHandle shape_cache(const ArrayState& state, const BufferHandle& buffer) {
  return state.arrays[attribute::edge_flag].enabled ? nullptr : buffer;
}

Conversions::Key shape_key(Conversion kind, const ShapeRequest& request, std::size_t start,
                           std::size_t count, GLenum type) {
  const std::size_t options =
      (request.strips == Strips::keep ? 2 : 0) + (request.edge_flag ? 1 : 0);
  return {static_cast<std::size_t>(kind), start, count, type, request.mode, options};
}

}  // namespace

std::shared_ptr<const Column> read_column(const ArrayState& state, int which,
                                          const ArraySubset& subset) {
  const VertexArray& array = state.arrays[which];
  const Conversion kind = which == attribute::position ? Conversion::positions
                          : is_normalized(which)       ? Conversion::normalized_floats
                                                       : Conversion::floats;
  const Conversions::Key key{static_cast<std::size_t>(kind),
                             array.address + subset.first * array.step(),
                             subset.count,
                             array.type,
                             array.step(),
                             static_cast<std::size_t>(array.size)};
  return cached<Column>(subset.chosen.empty() ? array.buffer : nullptr, key,
                        [&] { return make_column(array, which, subset); });
}

vec4 read_element(const ArrayState& state, int which, std::uint32_t index) {
  const VertexArray& array = state.arrays[which];
  std::array<float, 4> value{0, 0, 0, 1};
  convert(array, is_normalized(which), elements_at(array, index, 1), {index, 1}, value.data());
  return {value[0], value[1], value[2], value[3]};
}

std::vector<std::uint32_t> read_indices(const ArrayState& state, const IndexArray& indices) {
  const std::byte* first =
      bytes_at(state.element_buffer, reinterpret_cast<std::uintptr_t>(indices.pointer), 0,
               indices.count * size_of_number(indices.type));
  std::vector<std::uint32_t> values(indices.count);
  visit_type(indices.type, [&]<class T>(T) {
    if constexpr (std::is_unsigned_v<T>) {
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = load<T>(first + i * sizeof(T));
    }
  });
  return values;
}

std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ShapeRequest& request,
                                      std::uint32_t first, std::uint32_t count) {
  const VertexArray& positions = state.arrays[attribute::position];
  elements_at(positions, first, count);  // so that an impossible count allocates nothing
  const auto make = [&] { return Shape{{first, count}, assemble(state, request, {first, count})}; };
  return cached<Shape>(shape_cache(state, positions.buffer),
                       shape_key(Conversion::plain_shape, request, first, count, 0), make);
}

std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ShapeRequest& request,
                                      const IndexArray& indices) {
  const auto make = [&] {
    std::vector<std::uint32_t> chosen = read_indices(state, indices);
    const auto [least, most] = std::ranges::minmax(chosen);
    require(most - least != ~0U, GL_INVALID_OPERATION);
    for (std::uint32_t& index : chosen) index -= least;
    Shape shape{{least, most - least + 1, std::move(chosen)}};
    shape.elements = assemble(state, request, shape.subset);

    // Every vertex is shaded, so the whole range is taken only where that is no more work.
    if (shape.subset.count <= 2 * shape.subset.chosen.size()) {
      const auto vertices = std::exchange(shape.subset.chosen, {});
      for (std::uint32_t& index : shape.elements.indices) index = vertices[index];
    }
    return shape;
  };
  const auto start = reinterpret_cast<std::uintptr_t>(indices.pointer);
  return cached<Shape>(
      shape_cache(state, state.element_buffer),
      shape_key(Conversion::indexed_shape, request, start, indices.count, indices.type), make);
}

}  // namespace rc::gl
