// What a successful link makes: the code, and the values that the program gives its uniforms.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gl_driver/api/errors.h"
#include "gl_driver/vertices/attributes.h"
#include "shader/linked.h"

namespace rc::gl {

struct Executable {
  // One element of a uniform.
  struct Location {
    const shader::Uniform* uniform;
    int element;
  };

  Executable(std::shared_ptr<const shader::Linked> program, GLenum buffer_mode);

  bool has(shader::Stage stage) const { return linked->code(stage).has_value(); }

  // Whether samplers of two shapes name one image unit, which makes a draw an error.
  bool has_clashing_samplers() const;

  std::shared_ptr<const shader::Linked> linked;
  std::string source_hash;                       // of its shaders' texts, for a capture's digests
  std::vector<const shader::Uniform*> uniforms;  // the active ones
  std::vector<Location> locations;
  std::vector<int> used_samplers;
  AttributeSet attributes = 0;
  unsigned texcoords_read = 0;  // a bit for each gl_TexCoord of the fragment shader
  bool reads_fixed_state = false;
  bool reads_buffers = false;  // through a block or a sampler
  bool reads_vertex_id = false;
  bool reads_primitive_id = false;
  bool writes_clip_distances = false;
  bool samples_before_fragments = false;
  bool has_scalar_shadows = false;  // from GLSL 1.30 on, a comparison gives one float

  // For each buffer of transform feedback, the places of a vertex's words among the outputs.
  GLenum capture_mode;
  std::vector<std::vector<std::size_t>> captured_words;

  std::shared_ptr<std::vector<shader::Word>> words;  // copied before a change, if draws share them
  std::vector<int> image_units;                      // of each sampler
  std::vector<GLuint> block_bindings;
};

// The same program, with fixed function for its other stages.
std::shared_ptr<const shader::Linked> stage_alone(const shader::Linked& program,
                                                  shader::Stage stage);

}  // namespace rc::gl
