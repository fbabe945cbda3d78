// The generation of a unit's texture coordinates (section 2.11.4).
#include <glm/matrix.hpp>

#include "gl_driver/api/parameter_commands.h"

namespace rc::gl {

namespace {

TexGenState& texgen_of(Context& c, GLenum coordinate) {
  return c.textures.units[c.textures.active_coordinate_set()]
      .texgen[index_from(coordinate, GL_S, 4)];
}

void tex_gen(Context& c, GLenum coordinate, GLenum name, const Parameter& value) {
  TexGenState& texgen = texgen_of(c, coordinate);
  switch (name) {
    case GL_TEXTURE_GEN_MODE: {
      const auto mode = from_gl<TexGenMode>(value.name());
      const GLenum last = mode == TexGenMode::sphere_map  ? GL_T
                          : mode > TexGenMode::sphere_map ? GL_R
                                                          : GL_Q;
      require(coordinate <= last, GL_INVALID_ENUM);
      texgen.mode = mode;
      break;
    }
    case GL_OBJECT_PLANE: texgen.object_plane = value.vector(); break;
    case GL_EYE_PLANE:
      texgen.eye_plane = dvec4(value.vector()) * glm::inverse(dmat4(c.matrices.modelview.top()));
      break;
    default: fail(GL_INVALID_ENUM);
  }
  c.changed(stale::textures);
}

Values get_tex_gen(Context& c, GLenum coordinate, GLenum name) {
  const TexGenState& texgen = texgen_of(c, coordinate);
  switch (name) {
    case GL_TEXTURE_GEN_MODE: return texgen.mode;
    case GL_OBJECT_PLANE: return texgen.object_plane;
    case GL_EYE_PLANE: return texgen.eye_plane;
    default: fail(GL_INVALID_ENUM);
  }
}

}  // namespace

GL_PARAMETER_ENTRIES(glTexGen, SetParameter<tex_gen>{})
GL_ENTRIES(glTexGend, SetParameter<tex_gen>{})
GL_UNLISTED(glGetTexGeniv, GetParameter<get_tex_gen>{})
GL_UNLISTED(glGetTexGenfv, GetParameter<get_tex_gen>{})
GL_UNLISTED(glGetTexGendv, GetParameter<get_tex_gen>{})

}  // namespace rc::gl
