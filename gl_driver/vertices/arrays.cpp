#include "gl_driver/vertices/arrays.h"

#include <initializer_list>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

// Both packed types have one bit.
constexpr unsigned type_set(std::initializer_list<GLenum> types) {
  unsigned set = 0;
  for (const GLenum type : types) {
    set |= is_packed_type(type) ? 1U << 16 : type - GL_BYTE < 16 ? 1U << (type - GL_BYTE) : 0;
  }
  return set;
}

constexpr unsigned real_types = type_set({GL_HALF_FLOAT, GL_FLOAT, GL_DOUBLE});
constexpr unsigned coordinate_types =
    real_types | type_set({GL_INT_2_10_10_10_REV}) | type_set({GL_SHORT, GL_INT});
constexpr unsigned color_types =
    coordinate_types | type_set({GL_BYTE, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT});

// Table 2.4.
struct ArrayKind {
  int which;
  GLenum name;
  GLenum pointer_name;
  ivec2 sizes;
  unsigned types;
};

constexpr auto array_kinds = std::to_array<ArrayKind>({
    {attribute::position, GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_POINTER, {2, 4}, coordinate_types},
    {attribute::normal,
     GL_NORMAL_ARRAY,
     GL_NORMAL_ARRAY_POINTER,
     {3, 3},
     coordinate_types | type_set({GL_BYTE})},
    {attribute::color, GL_COLOR_ARRAY, GL_COLOR_ARRAY_POINTER, {3, 4}, color_types},
    {attribute::secondary_color,
     GL_SECONDARY_COLOR_ARRAY,
     GL_SECONDARY_COLOR_ARRAY_POINTER,
     {3, 3},
     color_types},
    {attribute::fog_coordinate, GL_FOG_COORD_ARRAY, GL_FOG_COORD_ARRAY_POINTER, {1, 1}, real_types},
    {attribute::texcoord,
     GL_TEXTURE_COORD_ARRAY,
     GL_TEXTURE_COORD_ARRAY_POINTER,
     {1, 4},
     coordinate_types},
    {attribute::edge_flag,
     GL_EDGE_FLAG_ARRAY,
     GL_EDGE_FLAG_ARRAY_POINTER,
     {1, 1},
     type_set({GL_UNSIGNED_BYTE})},
    {attribute::color_index,
     GL_INDEX_ARRAY,
     GL_INDEX_ARRAY_POINTER,
     {1, 1},
     type_set({GL_UNSIGNED_BYTE, GL_SHORT, GL_INT, GL_FLOAT, GL_DOUBLE})},
});

template <class Key>
const ArrayKind& array_kind(Key ArrayKind::*column, Key key) {
  const auto* found = std::ranges::find(array_kinds, key, column);
  require(found != array_kinds.end(), GL_INVALID_ENUM);
  return *found;
}

VertexArray& array_of(Context& c, int which) {
  return c.arrays.object
      ->arrays[which == attribute::texcoord ? which + c.arrays.active_unit : which];
}

ArrayFormat format_of(int which, GLint size, GLenum type) {
  return {size, type, is_normalized(which) ? Reading::fraction : Reading::number};
}

template <int which>
void set_array(Context& c, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  const ArrayKind& kind = array_kind(&ArrayKind::which, which);
  const bool is_color = which == attribute::color || which == attribute::secondary_color;
  const bool is_whole_color = is_color && (size == GL_BGRA || (size == 4 && is_packed_type(type)));
  require(is_whole_color || (size >= kind.sizes[0] && size <= kind.sizes[1]), GL_INVALID_VALUE);
  require((kind.types & type_set({type})) != 0, GL_INVALID_ENUM);
  require(!is_packed_type(type) || size >= kind.sizes[1], GL_INVALID_OPERATION,
          "a packed type has four components");
  point_array(c, array_of(c, which), format_of(which, size, type), stride, pointer);
}

template <int which, GLint size>
void set_sized_array(Context& c, GLenum type, GLsizei stride, const void* pointer) {
  set_array<which>(c, size, type, stride, pointer);
}

void set_edge_flag_array(Context& c, GLsizei stride, const void* pointer) {
  set_array<attribute::edge_flag>(c, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

template <bool enabled>
void set_client_state(Context& c, GLenum name) {
  client_flag(c, name) = enabled;
}

// Table 2.5. An element has these numbers of components, in this order.
struct InterleavedFormat {
  GLenum name;
  int texcoord;
  int color;
  GLenum color_type;
  int normal;
  int position;
};

constexpr auto interleaved_formats = std::to_array<InterleavedFormat>({
    {GL_V2F, 0, 0, GL_FLOAT, 0, 2},
    {GL_V3F, 0, 0, GL_FLOAT, 0, 3},
    {GL_C4UB_V2F, 0, 4, GL_UNSIGNED_BYTE, 0, 2},
    {GL_C4UB_V3F, 0, 4, GL_UNSIGNED_BYTE, 0, 3},
    {GL_C3F_V3F, 0, 3, GL_FLOAT, 0, 3},
    {GL_N3F_V3F, 0, 0, GL_FLOAT, 3, 3},
    {GL_C4F_N3F_V3F, 0, 4, GL_FLOAT, 3, 3},
    {GL_T2F_V3F, 2, 0, GL_FLOAT, 0, 3},
    {GL_T4F_V4F, 4, 0, GL_FLOAT, 0, 4},
    {GL_T2F_C4UB_V3F, 2, 4, GL_UNSIGNED_BYTE, 0, 3},
    {GL_T2F_C3F_V3F, 2, 3, GL_FLOAT, 0, 3},
    {GL_T2F_N3F_V3F, 2, 0, GL_FLOAT, 3, 3},
    {GL_T2F_C4F_N3F_V3F, 2, 4, GL_FLOAT, 3, 3},
    {GL_T4F_C4F_N3F_V4F, 4, 4, GL_FLOAT, 3, 4},
});

void interleaved_arrays(Context& c, GLenum name, GLsizei stride, const void* pointer) {
  const auto* format = std::ranges::find(interleaved_formats, name, &InterleavedFormat::name);
  require(stride >= 0, GL_INVALID_VALUE);
  require(format != interleaved_formats.end(), GL_INVALID_ENUM);
  if (stride == 0) {
    stride = static_cast<GLsizei>(format->color * size_of_number(format->color_type)) +
             4 * (format->texcoord + format->normal + format->position);
  }
  auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const auto next = [&](int which, int size, GLenum type = GL_FLOAT) {
    VertexArray& array = array_of(c, which);
    if (size > 0) {
      point_array(c, array, format_of(which, size, type), stride, reinterpret_cast<void*>(address));
      address += array.format.element_bytes();
    }
    array.enabled = size > 0;
  };
  next(attribute::texcoord, format->texcoord);
  next(attribute::color, format->color, format->color_type);
  next(attribute::normal, format->normal);
  next(attribute::position, format->position);
  for (const int which : {attribute::secondary_color, attribute::fog_coordinate,
                          attribute::edge_flag, attribute::color_index}) {
    next(which, 0);
  }
}

void* pointer_named(Context& c, GLenum name) {
  if (name == GL_DEBUG_CALLBACK_FUNCTION) return reinterpret_cast<void*>(c.debug.callback);
  if (name == GL_DEBUG_CALLBACK_USER_PARAM) return const_cast<void*>(c.debug.user_data);
  require(c.api.is_compatibility(), GL_INVALID_ENUM);
  if (name == GL_FEEDBACK_BUFFER_POINTER) return c.feedback.feedback.values.data();
  if (name == GL_SELECTION_BUFFER_POINTER) return c.feedback.selection.values.data();
  return reinterpret_cast<void*>(
      array_of(c, array_kind(&ArrayKind::pointer_name, name).which).address);
}

void lock_arrays(Context& c, GLint first, GLsizei count) {
  require(first >= 0 && count > 0, GL_INVALID_VALUE);
  require(c.arrays.locked[1] == 0, GL_INVALID_OPERATION);
  c.arrays.locked = {first, count};
}

void unlock_arrays(Context& c) {
  require(c.arrays.locked[1] != 0, GL_INVALID_OPERATION);
  c.arrays.locked = {0, 0};
}

}  // namespace

VertexArrayObject::VertexArrayObject(GLuint object_name) : name(object_name) {
  for (const ArrayKind& kind : array_kinds) arrays[kind.which].format.size = kind.sizes[1];
  arrays[attribute::edge_flag].format.type = GL_UNSIGNED_BYTE;
}

bool& client_flag(Context& c, GLenum name) {
  if (name == GL_PRIMITIVE_RESTART_NV) return c.arrays.restarts;
  return array_of(c, array_kind(&ArrayKind::name, name).which).enabled;
}

#define GL_ARRAY_VARIABLES(NAME, which)                             \
  GL_VARIABLE(GL_##NAME##_ARRAY_STRIDE, array_of(c, which).stride), \
      GL_VARIABLE(GL_##NAME##_ARRAY_BUFFER_BINDING, name_of(array_of(c, which).buffer))

StateTables array_tables() {
  using namespace attribute;
  static constexpr std::array variables{
      GL_ARRAY_VARIABLES(VERTEX, position),
      GL_ARRAY_VARIABLES(NORMAL, normal),
      GL_ARRAY_VARIABLES(COLOR, color),
      GL_ARRAY_VARIABLES(SECONDARY_COLOR, secondary_color),
      GL_ARRAY_VARIABLES(FOG_COORD, fog_coordinate),
      GL_ARRAY_VARIABLES(TEXTURE_COORD, texcoord),
      GL_ARRAY_VARIABLES(EDGE_FLAG, edge_flag),
      GL_ARRAY_VARIABLES(INDEX, color_index),
      GL_VARIABLE(GL_VERTEX_ARRAY_SIZE, array_of(c, position).size()),
      GL_VARIABLE(GL_COLOR_ARRAY_SIZE, array_of(c, color).size()),
      GL_VARIABLE(GL_SECONDARY_COLOR_ARRAY_SIZE, array_of(c, secondary_color).size()),
      GL_VARIABLE(GL_TEXTURE_COORD_ARRAY_SIZE, array_of(c, texcoord).size()),
      GL_VARIABLE(GL_VERTEX_ARRAY_TYPE, array_of(c, position).format.type),
      GL_VARIABLE(GL_NORMAL_ARRAY_TYPE, array_of(c, normal).format.type),
      GL_VARIABLE(GL_COLOR_ARRAY_TYPE, array_of(c, color).format.type),
      GL_VARIABLE(GL_SECONDARY_COLOR_ARRAY_TYPE, array_of(c, secondary_color).format.type),
      GL_VARIABLE(GL_FOG_COORD_ARRAY_TYPE, array_of(c, fog_coordinate).format.type),
      GL_VARIABLE(GL_TEXTURE_COORD_ARRAY_TYPE, array_of(c, texcoord).format.type),
      GL_VARIABLE(GL_INDEX_ARRAY_TYPE, array_of(c, color_index).format.type),
      GL_VARIABLE(GL_VERTEX_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_NORMAL_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_COLOR_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_TEXTURE_COORD_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_EDGE_FLAG_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_INDEX_ARRAY_COUNT_EXT, 0),
      GL_VARIABLE(GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE0 + c.arrays.active_unit),
      GL_VARIABLE(GL_ARRAY_ELEMENT_LOCK_FIRST_EXT, c.arrays.locked[0]),
      GL_VARIABLE(GL_ARRAY_ELEMENT_LOCK_COUNT_EXT, c.arrays.locked[1]),
  };
  return {.variables = variables};
}

GL_UNLISTED(glVertexPointer, set_array<attribute::position>)
GL_UNLISTED(glNormalPointer, set_sized_array<attribute::normal, 3>)
GL_UNLISTED(glColorPointer, set_array<attribute::color>)
GL_UNLISTED(glSecondaryColorPointer, set_array<attribute::secondary_color>)
GL_UNLISTED(glFogCoordPointer, set_sized_array<attribute::fog_coordinate, 1>)
GL_UNLISTED(glTexCoordPointer, set_array<attribute::texcoord>)
GL_UNLISTED(glEdgeFlagPointer, set_edge_flag_array)
GL_UNLISTED(glIndexPointer, set_sized_array<attribute::color_index, 1>)

// EXT_vertex_array's forms also say how many elements never change, which is only a hint.
#define GL_COUNTED_POINTER(name, which)                                              \
  GL_UNLISTED(name, [](Context& c, GLint size, GLenum type, GLsizei stride, GLsizei, \
                       const void* p) { set_array<which>(c, size, type, stride, p); })
GL_COUNTED_POINTER(glVertexPointerEXT, attribute::position)
GL_COUNTED_POINTER(glColorPointerEXT, attribute::color)
GL_COUNTED_POINTER(glTexCoordPointerEXT, attribute::texcoord)
GL_UNLISTED(glNormalPointerEXT,
            [](Context& c, GLenum type, GLsizei stride, GLsizei, const void* p) {
              set_array<attribute::normal>(c, 3, type, stride, p);
            })
GL_UNLISTED(glIndexPointerEXT, [](Context& c, GLenum type, GLsizei stride, GLsizei, const void* p) {
  set_array<attribute::color_index>(c, 1, type, stride, p);
})
GL_UNLISTED(glEdgeFlagPointerEXT, [](Context& c, GLsizei stride, GLsizei, const void* p) {
  set_edge_flag_array(c, stride, p);
})

GL_UNLISTED(glInterleavedArrays, interleaved_arrays)
GL_UNLISTED(glEnableClientState, set_client_state<true>)
GL_UNLISTED(glDisableClientState, set_client_state<false>)
GL_UNLISTED(glClientActiveTexture, [](Context& c, GLenum unit) {
  c.arrays.active_unit = index_from(unit, GL_TEXTURE0, limits::texture_units);
})
GL_UNLISTED(glGetPointerv,
            [](Context& c, GLenum name, void** out) { *out = pointer_named(c, name); })
GL_UNLISTED(glLockArraysEXT, lock_arrays)
GL_UNLISTED(glUnlockArraysEXT, unlock_arrays)

}  // namespace rc::gl
