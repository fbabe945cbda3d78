#include "gl_driver/vertices/array_reading.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "gl_driver/vertices/vertex_list.h"

namespace rc::gl {
namespace {

// Where no array's size bounds a draw's count.
constexpr std::uint32_t most_unread_vertices = 1 << 26;

template <class Value, class Make>
std::shared_ptr<const Value> cached(const BufferHandle& buffer, const Conversions::Key& key,
                                    const Make& make) {
  return buffer ? buffer->converted<Value>(key, make) : std::make_shared<const Value>(make());
}

const std::byte* bytes_at(const BufferHandle& buffer, std::uintptr_t address, std::size_t offset,
                          std::size_t size) {
  if (buffer) return buffer->read(address + offset, size);
  require(address != 0, GL_INVALID_OPERATION, "an array has neither a buffer nor an address");
  return reinterpret_cast<const std::byte*>(address + offset);
}

const std::byte* elements_at(const VertexArray& array, std::size_t first, std::size_t count) {
  require(!array.has_lost_buffer, GL_INVALID_OPERATION, "an array's buffer has been deleted");
  const std::size_t step = array.step();
  return bytes_at(array.buffer, array.address, first * step,
                  (count - 1) * step + array.format.element_bytes());
}

// Those of one kind are read alike.
Conversion kind_of_column(int which) {
  if (which == attribute::position) return Conversion::positions;
  return which == attribute::color || which >= attribute::generic ? Conversion::words
                                                                  : Conversion::floats;
}

Column make_column(const VertexArray& array, Conversion kind, const ArraySubset& subset) {
  const ArrayFormat& format = array.format;
  const ArrayElements elements{elements_at(array, subset.first, subset.count), array.step(),
                               subset.vertex_count(), subset.chosen};
  const auto size = static_cast<std::uint32_t>(format.size);
  const bool is_integer = kind == Conversion::words && format.reading == Reading::integer;
  const bool is_rgba8 = kind == Conversion::words && format.type == GL_UNSIGNED_BYTE && size == 4 &&
                        format.normalizes() && !format.is_bgra;
  const bool has_words =
      format.type == GL_FLOAT || (is_integer && format.element_bytes() == 4 * size);
  Column column;
  if (array.buffer && !array.buffer->is_streamed && subset.chosen.empty() &&
      (has_words || is_rgba8) && (array.address | elements.step) % 4 == 0) {
    const auto stride = static_cast<std::uint32_t>(elements.step / 4);
    column.view = is_rgba8
                      ? Attribute(reinterpret_cast<const glm::u8vec4*>(elements.first), stride)
                      : Attribute(reinterpret_cast<const float*>(elements.first), stride, size);
    column.source = array.buffer->bytes;
  } else if (is_rgba8) {
    column.colors.resize(elements.count);
    for (std::size_t i = 0; i < elements.count; ++i)
      column.colors[i] = load<glm::u8vec4>(elements[i]);
    column.view = {column.colors.data(), 1};
  } else {
    column.floats.resize(elements.count * size);
    convert(format, elements, column.floats.data());
    column.view = {column.floats.data(), size, size};
  }
  if (is_integer) column.view.type = ComponentType::int32;
  if (kind == Conversion::positions && array.buffer) {
    column.bounds = bounds_of(column.view, subset.vertex_count());
  }
  return column;
}

std::optional<std::uint32_t> restart_index_of(const ArrayState& state, GLenum type) {
  if (state.restarts_at_largest) return ~0U >> (32 - 8 * size_of_number(type));
  return state.restarts ? std::optional(state.restart_index) : std::nullopt;
}

Column edge_flags_of(const ArrayState& state, const ShapeRequest& request,
                     const ArraySubset& subset) {
  static constexpr float hidden = 0;
  const VertexArray& array = state.object->arrays[attribute::edge_flag];
  if (array.enabled) return make_column(array, Conversion::floats, subset);
  return {.view = request.edge_flag ? Attribute() : Attribute(&hidden, 0, 1)};
}

// The first that the draw reads for every vertex, if there is one.
const VertexArray* leading_array(const VertexArrayObject& object, AttributeSet attributes) {
  for (; attributes != 0; attributes &= attributes - 1) {
    const VertexArray& array = object.source_of(std::countr_zero(attributes));
    if (array.enabled && array.divisor == 0) return &array;
  }
  return nullptr;
}

// So that an impossible count allocates nothing.
void require_vertices(const VertexArray* leading, const ArraySubset& subset) {
  if (leading != nullptr) elements_at(*leading, subset.first, subset.count);
  require(leading != nullptr || subset.vertex_count() <= most_unread_vertices, GL_OUT_OF_MEMORY);
}

Shape plain_shape(const ArrayState& state, const ArrayDraw& draw, const ShapeRequest& request) {
  Shape shape{{static_cast<std::uint32_t>(draw.first), static_cast<std::uint32_t>(draw.count)}};
  require_vertices(leading_array(*state.object, request.attributes), shape.subset);
  shape.elements.append(draw.mode, request.assembly, 0, draw.count,
                        edge_flags_of(state, request, shape.subset).view);
  return shape;
}

Shape indexed_shape(const ArrayState& state, const ArrayDraw& draw, const ShapeRequest& request) {
  IndexRuns runs = read_indices(state, draw);
  if (runs.indices.empty()) return {};
  const auto [least, most] = std::ranges::minmax(runs.indices);
  require(most - least != ~0U, GL_INVALID_OPERATION);
  for (std::uint32_t& index : runs.indices) index -= least;
  Shape shape{{least, most - least + 1, std::move(runs.indices)}};
  const Column flags = edge_flags_of(state, request, shape.subset);
  for_each_run(runs.restarts, shape.subset.chosen.size(),
               [&](std::uint32_t first, std::uint32_t count) {
                 shape.elements.append(draw.mode, request.assembly, first, count, flags.view);
               });

  // Every vertex is shaded, so the whole range is taken only where that is no more work.
  if (shape.subset.count <= 2 * shape.subset.chosen.size() || request.keeps_numbers) {
    const auto vertices = std::exchange(shape.subset.chosen, {});
    for (std::uint32_t& index : shape.elements.indices) index = vertices[index];
  }
  require_vertices(leading_array(*state.object, request.attributes), shape.subset);
  return shape;
}

std::size_t flag_bits(std::initializer_list<bool> flags) {
  std::size_t bits = 0;
  for (const bool flag : flags) bits = 2 * bits + (flag ? 1 : 0);
  return bits;
}

}  // namespace

std::shared_ptr<const Column> read_column(const VertexArray& array, int which,
                                          const ArraySubset& subset) {
  const ArrayFormat& format = array.format;
  const Conversion kind = kind_of_column(which);
  const Conversions::Key key{static_cast<std::size_t>(kind),
                             array.address + subset.first * array.step(),
                             subset.count,
                             format.type,
                             array.step(),
                             static_cast<std::size_t>(array.size()),
                             static_cast<std::size_t>(format.reading)};
  return cached<Column>(subset.chosen.empty() ? array.buffer : nullptr, key,
                        [&] { return make_column(array, kind, subset); });
}

vec4 read_element(const VertexArray& array, std::uint32_t index) {
  return convert_one(array.format, elements_at(array, array.divisor == 0 ? index : 0, 1));
}

IndexRuns read_indices(const ArrayState& state, const ArrayDraw& draw) {
  const GLenum type = draw.index_type.value();
  const std::byte* first =
      bytes_at(state.object->element_buffer, reinterpret_cast<std::uintptr_t>(draw.indices), 0,
               draw.count * size_of_number(type));
  IndexRuns runs{std::vector<std::uint32_t>(draw.count)};
  std::vector<std::uint32_t>& indices = runs.indices;
  visit_type(type, [&]<class T>(T) {
    if constexpr (std::is_unsigned_v<T>) {
      for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = load<T>(first + i * sizeof(T));
    }
  });
  if (const auto restart = restart_index_of(state, type)) {
    std::uint32_t kept = 0;
    for (const std::uint32_t index : indices) {
      if (index == *restart) {
        runs.restarts.push_back(kept);
      } else {
        indices[kept++] = index;
      }
    }
    indices.resize(kept);
  }
  if (draw.first != 0) {
    for (std::uint32_t& index : indices) index += static_cast<std::uint32_t>(draw.first);
  }
  return runs;
}

std::shared_ptr<const Shape> shape_of(const ArrayState& state, const ArrayDraw& draw,
                                      const ShapeRequest& request) {
  const VertexArrayObject& object = *state.object;
  const auto make = [&] {
    return (draw.index_type ? indexed_shape : plain_shape)(state, draw, request);
  };

  // Only the buffer's own bytes may go into what is kept with it.
  if (object.arrays[attribute::edge_flag].enabled) return cached<Shape>(nullptr, {}, make);
  const Assembly& assembly = request.assembly;
  const Conversions::Key key{
      static_cast<std::size_t>(Conversion::shape),
      reinterpret_cast<std::uintptr_t>(draw.indices),
      static_cast<std::size_t>(draw.count),
      static_cast<std::size_t>(draw.first),
      draw.index_type.value_or(0),
      draw.mode,
      state.restart_index,
      flag_bits({assembly.keeps_strips, assembly.first_provokes, assembly.keeps_adjacency,
                 request.edge_flag, request.keeps_numbers, state.restarts,
                 state.restarts_at_largest})};
  if (draw.index_type) return cached<Shape>(object.element_buffer, key, make);
  const VertexArray* leading = leading_array(object, request.attributes);
  return cached<Shape>(leading != nullptr ? leading->buffer : nullptr, key, make);
}

}  // namespace rc::gl
