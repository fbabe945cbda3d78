// A user's shaders after linking: their code, and the names by which they are given their data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/memo.h"
#include "shader/code/code.h"

namespace rc::shader {

RC_ENUM(Stage, vertex, geometry, fragment)

// A scalar, a vector, a matrix or a sampler.
struct DataType {
  Scalar scalar = Scalar::float_;  // of a sampler, that of its texels
  int rows = 1;
  int columns = 1;
  std::optional<SamplerShape> sampler;
  bool compares = false;

  int words() const { return rows * columns; }
  bool operator==(const DataType&) const = default;
};

// A struct's fields stand apart, under OpenGL's names for them, such as "lights[1].colour".
struct Named {
  std::string name;  // an array's has no last "[0]"
  DataType type;
  int array_size = 0;  // 0 unless it is an array
  SourceLine where;

  int elements() const { return array_size > 0 ? array_size : 1; }
};

struct Uniform : Named {
  bool is_used = false;  // main() can reach a mention of it
  bool has_initializer = false;

  // Its first place among the uniform words, which are packed, column by column, with booleans as 0
  // and 1. Or among the samplers; or, in bytes, in its block.
  std::uint32_t first = 0;

  int block = -1;
  int array_stride = 0;  // these three only in a block, and in bytes
  int matrix_stride = 0;
  bool is_row_major = false;

  int unread_elements = 0;  // at the end of an array
};

struct UniformBlock {
  std::string name;  // with its index, if it is of an array
  std::uint32_t bytes = 0;
  std::array<bool, 3> is_used_by{};  // each Stage
};

// A matrix takes a number for each column.
struct VertexInput : Named {
  int number = -1;  // in rc::attribute; -1 for gl_VertexID and gl_InstanceID
};

struct FragmentOutput : Named {
  int draw_buffer = 0;
  int index = 0;  // 1 for the second source of blending
};

// For transform feedback.
struct CapturedVarying : Named {
  std::vector<Pin> pins;  // among the outputs of the last stage before the fragments
};

RC_ENUM(GeometryInput, points, lines, lines_adjacency, triangles, triangles_adjacency)
RC_ENUM(GeometryOutput, points, line_strip, triangle_strip)

struct GeometryLayout {
  GeometryInput input = GeometryInput::triangles;
  GeometryOutput output = GeometryOutput::triangle_strip;
  int most_vertices = 0;
};

struct Linked {
  // Fixed function stands in for a vertex or a fragment stage that is absent.
  std::array<std::optional<Code>, 3> stages;
  GeometryLayout geometry;
  bool broadcasts_color = false;  // gl_FragColor goes to every draw buffer

  std::vector<Uniform> uniforms;  // all that are declared, and the built-in ones that are used
  std::vector<Word> initial_words;
  std::vector<DataType> samplers;
  std::vector<UniformBlock> blocks;
  std::vector<VertexInput> attributes;  // those that are used
  std::vector<FragmentOutput> outputs;  // the user's own
  std::vector<CapturedVarying> captured;

  Memo compiled;  // a backend's forms of the code

  const std::optional<Code>& code(Stage stage) const { return stages[static_cast<int>(stage)]; }

  // The last before the fragments; absent if that is fixed function.
  const std::optional<Code>& last_vertex_code() const {
    return code(code(Stage::geometry) ? Stage::geometry : Stage::vertex);
  }

  // Takes another program's code for one stage, and all that the code is given its data by.
  void take_stage(const Linked& whole, Stage stage) {
    stages[static_cast<int>(stage)] = whole.code(stage);
    broadcasts_color = whole.broadcasts_color;
    uniforms = whole.uniforms;
    initial_words = whole.initial_words;
    samplers = whole.samplers;
    blocks = whole.blocks;
    if (stage == Stage::vertex) attributes = whole.attributes;
    if (stage == Stage::fragment) outputs = whole.outputs;
  }
};

}  // namespace rc::shader
