// The limits of programs, and the extensions that concern them.
#include "gl_driver/context.h"
#include "gl_driver/programs/objects.h"
#include "gl_driver/state/tables.h"
#include "glsl/limits.h"

namespace rc::gl {

#define GL_STAGE_LIMITS(STAGE)                                          \
  GL_VARIABLE(GL_MAX_##STAGE##_UNIFORM_COMPONENTS, uniform_components), \
      GL_VARIABLE(GL_MAX_##STAGE##_UNIFORM_BLOCKS, uniform_blocks),     \
      GL_VARIABLE(GL_MAX_COMBINED_##STAGE##_UNIFORM_COMPONENTS,         \
                  uniform_components + uniform_blocks * uniform_block_bytes / 4)

StateTables program_tables() {
  using namespace limits;
  static constexpr std::array variables{
      GL_VARIABLE(GL_CURRENT_PROGRAM, name_of(c.programs.current)),
      GL_STAGE_LIMITS(VERTEX),
      GL_STAGE_LIMITS(GEOMETRY),
      GL_STAGE_LIMITS(FRAGMENT),
      GL_VARIABLE(GL_MAX_VERTEX_UNIFORM_VECTORS, uniform_components / 4),
      GL_VARIABLE(GL_MAX_FRAGMENT_UNIFORM_VECTORS, uniform_components / 4),
      GL_VARIABLE(GL_MAX_COMBINED_UNIFORM_BLOCKS, combined_uniform_blocks),
      GL_VARIABLE(GL_MAX_UNIFORM_BLOCK_SIZE, uniform_block_bytes),
      GL_VARIABLE(GL_MAX_VERTEX_ATTRIBS, generic_attributes),
      GL_VARIABLE(GL_MAX_VARYING_VECTORS, varyings),
      GL_VARIABLE(GL_MAX_VARYING_COMPONENTS, varying_components),
      GL_VARIABLE(GL_MAX_VERTEX_OUTPUT_COMPONENTS, varying_components),
      GL_VARIABLE(GL_MAX_GEOMETRY_INPUT_COMPONENTS, varying_components),
      GL_VARIABLE(GL_MAX_GEOMETRY_OUTPUT_COMPONENTS, varying_components),
      GL_VARIABLE(GL_MAX_FRAGMENT_INPUT_COMPONENTS, varying_components),
      GL_VARIABLE(GL_MAX_GEOMETRY_OUTPUT_VERTICES, geometry_vertices),
      GL_VARIABLE(GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS, geometry_components),
      GL_VARIABLE(GL_MIN_PROGRAM_TEXEL_OFFSET, min_texel_offset),
      GL_VARIABLE(GL_MAX_PROGRAM_TEXEL_OFFSET, max_texel_offset),
      GL_VARIABLE(GL_SHADER_COMPILER, true),
      GL_VARIABLE(GL_NUM_SHADER_BINARY_FORMATS, 0),
      GL_VARIABLE(GL_SHADER_BINARY_FORMATS, Values()),
      GL_VARIABLE(GL_NUM_PROGRAM_BINARY_FORMATS, 0),
      GL_VARIABLE(GL_PROGRAM_BINARY_FORMATS, Values()),
  };
  static constexpr std::array extensions{
      Extensions{apis::desktop,
                 "GL_ARB_ES2_compatibility GL_ARB_ES3_compatibility "
                 "GL_ARB_explicit_attrib_location GL_ARB_fragment_coord_conventions "
                 "GL_ARB_fragment_shader GL_ARB_shader_bit_encoding GL_ARB_shader_objects "
                 "GL_ARB_shader_texture_lod GL_ARB_uniform_buffer_object GL_ARB_vertex_shader"},
      Extensions{apis::compatibility, "GL_ARB_compatibility GL_ARB_shading_language_100"},
      Extensions{apis::es,
                 "GL_EXT_frag_depth GL_EXT_shader_texture_lod GL_OES_fragment_precision_high "
                 "GL_OES_standard_derivatives"},
  };
  return {.variables = variables, .extensions = extensions};
}

}  // namespace rc::gl
