// The commands that give one value to a generic attribute, or a packed one to any (section 2.7).
#include <bit>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

namespace rc::gl {
namespace {

void issue_value(Context& c, int which, const vec4& value) {
  issue(c, {.what = unaliased(which), .value = value});
}

template <int size, bool normalizes = false>
constexpr auto generic_setter = [](Context& c, GLuint index, auto... numbers) {
  issue_value(c, generic_attribute(index), to_vector<size, normalizes>(numbers...));
};

template <int size>
struct SetIntegers {
  template <class T>
  void operator()(Context& c, GLuint index, const T* numbers) const {
    glm::ivec4 value(0, 0, 0, 1);
    for (int i = 0; i < size; ++i) value[i] = static_cast<GLint>(+numbers[i]);
    issue_value(c, generic_attribute(index), std::bit_cast<vec4>(value));
  }
  template <class... Ts>
  void operator()(Context& c, GLuint index, Ts... numbers) const {
    const std::array values{numbers...};
    (*this)(c, index, values.data());
  }
};

GLuint packed_word(GLuint word) { return word; }
GLuint packed_word(const GLuint* word) { return *word; }

void issue_packed(Context& c, int which, const ArrayFormat& format, GLuint word) {
  require(is_packed_type(format.type), GL_INVALID_ENUM);
  issue_value(c, which, convert_one(format, &word));
}

template <int which, int size>
constexpr auto packed_setter = [](Context& c, GLenum type, auto word) {
  issue_packed(c, which, {size, type, is_normalized(which) ? Reading::fraction : Reading::number},
               packed_word(word));
};

template <int size>
constexpr auto packed_unit_setter = [](Context& c, GLenum unit, GLenum type, auto word) {
  const int which = attribute::texcoord + index_from(unit, GL_TEXTURE0, limits::texture_units);
  issue_packed(c, which, {size, type}, packed_word(word));
};

template <int size>
constexpr auto packed_generic_setter =
    [](Context& c, GLuint index, GLenum type, GLboolean normalizes, auto word) {
      issue_packed(c, generic_attribute(index),
                   {size, type, normalizes != 0 ? Reading::fraction : Reading::number},
                   packed_word(word));
    };

}  // namespace

#define GL_ATTRIBUTES_OF_SIZE(size)                                           \
  GL_ENTRIES(glVertexAttrib##size##s, generic_setter<size>)                   \
  GL_ENTRIES(glVertexAttrib##size##f, generic_setter<size>)                   \
  GL_ENTRIES(glVertexAttrib##size##d, generic_setter<size>)                   \
  GL_ENTRIES(glVertexAttribI##size##i, SetIntegers<size>{})                   \
  GL_ENTRIES(glVertexAttribI##size##ui, SetIntegers<size>{})                  \
  GL_ENTRIES(glVertexAttribP##size##ui, packed_generic_setter<size>)          \
  GL_ENTRIES(glTexCoordP##size##ui, packed_setter<attribute::texcoord, size>) \
  GL_ENTRIES(glMultiTexCoordP##size##ui, packed_unit_setter<size>)
GL_ATTRIBUTES_OF_SIZE(1)
GL_ATTRIBUTES_OF_SIZE(2)
GL_ATTRIBUTES_OF_SIZE(3)
GL_ATTRIBUTES_OF_SIZE(4)

GL_ENTRY(glVertexAttrib4bv, generic_setter<4>)
GL_ENTRY(glVertexAttrib4iv, generic_setter<4>)
GL_ENTRY(glVertexAttrib4ubv, generic_setter<4>)
GL_ENTRY(glVertexAttrib4usv, generic_setter<4>)
GL_ENTRY(glVertexAttrib4uiv, generic_setter<4>)
GL_ENTRY(glVertexAttrib4Nbv, generic_setter<4, true>)
GL_ENTRY(glVertexAttrib4Nsv, generic_setter<4, true>)
GL_ENTRY(glVertexAttrib4Niv, generic_setter<4, true>)
GL_ENTRIES(glVertexAttrib4Nub, generic_setter<4, true>)
GL_ENTRY(glVertexAttrib4Nusv, generic_setter<4, true>)
GL_ENTRY(glVertexAttrib4Nuiv, generic_setter<4, true>)
GL_ENTRY(glVertexAttribI4bv, SetIntegers<4>{})
GL_ENTRY(glVertexAttribI4sv, SetIntegers<4>{})
GL_ENTRY(glVertexAttribI4ubv, SetIntegers<4>{})
GL_ENTRY(glVertexAttribI4usv, SetIntegers<4>{})

GL_ENTRIES(glVertexP2ui, packed_setter<attribute::position, 2>)
GL_ENTRIES(glVertexP3ui, packed_setter<attribute::position, 3>)
GL_ENTRIES(glVertexP4ui, packed_setter<attribute::position, 4>)
GL_ENTRIES(glNormalP3ui, packed_setter<attribute::normal, 3>)
GL_ENTRIES(glColorP3ui, packed_setter<attribute::color, 3>)
GL_ENTRIES(glColorP4ui, packed_setter<attribute::color, 4>)
GL_ENTRIES(glSecondaryColorP3ui, packed_setter<attribute::secondary_color, 3>)

}  // namespace rc::gl
