// Random calls for programs, and for the arrays, buffers and textures that only they can read.
#include <array>
#include <vector>

#include "tests/gl_driver/programs.h"
#include "tests/gl_driver/random_caller.h"

namespace rc::test {
namespace {

const char* const fixed_vertex = R"(
  attribute vec4 shift; uniform sampler2D map; uniform mat3 turn;
  void main() {
    gl_Position = ftransform() + 0.1 * shift * texture2DLod(map, shift.xy, 1.0);
    gl_ClipVertex = gl_Vertex;
    gl_PointSize = 4.0 * gl_Color.r;
    gl_FrontColor = gl_Color * gl_FrontMaterial.diffuse;
    gl_BackColor = gl_LightSource[1].diffuse;
    gl_TexCoord[0] = vec4(turn * gl_Normal, 1.0) + gl_MultiTexCoord0;
  })";

const char* const fixed_fragment = R"(
  uniform samplerCube cube; uniform vec4 tints[3]; uniform int count;
  void main() {
    if (gl_Color.g > 0.9) discard;
    gl_FragColor = gl_Color + 0.3 * textureCube(cube, gl_TexCoord[0].xyz);
    for (int i = 0; i < count && i < 4; ++i) gl_FragColor += tints[i];
  })";

const char* const instanced_vertex = R"(#version 330
  layout(location = 0) in vec4 position; layout(location = 1) in ivec2 cell;
  layout(std140) uniform Shifts { vec4 shifts[9]; };
  uniform samplerBuffer colors;
  out vec4 color;
  void main() {
    gl_Position = position + 0.1 * shifts[gl_InstanceID + cell.x];
    gl_ClipDistance[0] = position.x;
    color = texelFetch(colors, gl_VertexID) + position;
  })";

const char* const layering_geometry = R"(#version 330
  layout(triangles) in; layout(triangle_strip, max_vertices = 4) out;
  out vec4 color;
  void main() {
    for (int i = 0; i < 5; ++i) {
      gl_Position = gl_in[i % 3].gl_Position + 0.1 * i;
      gl_Layer = gl_PrimitiveIDIn - 1;
      gl_PrimitiveID = i;
      color = gl_Position;
      EmitVertex();
    }
  })";

const char* const sampling_fragment = R"(#version 330
  uniform sampler2DArray layers; uniform sampler2DMS samples; uniform isampler2D numbers;
  uniform sampler2DShadow shadow; uniform float depth;
  in vec4 color; out vec4 outputs[2];
  void main() {
    outputs[0] = color + texture(layers, color.xyz) * texture(shadow, color.xyz);
    outputs[1] = texelFetch(samples, ivec2(gl_FragCoord), gl_PrimitiveID) +
                 textureOffset(numbers, color.xy, ivec2(-3, 2));
    gl_FragDepth = depth;
  })";

// Each sampler has a unit of its own.
void use_with_units(const ShaderSources& sources) {
  glUseProgram(linked(sources));
  int unit = 0;
  for (const char* name : {"map", "cube", "colors", "layers", "samples", "numbers", "shadow"}) {
    glUniform1i(uniform(name), unit++);
  }
}

void add_object_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto name = r.between(0, 9);
  const auto location = r.between(-1, 6);
  const auto count = r.between(0, 3);
  const auto numbers = [&] { return &memory.numbers[r.random.integer(0, 999)]; };
  auto* const integers = reinterpret_cast<GLint*>(memory.results.data());
  auto* const text = reinterpret_cast<GLchar*>(memory.results.data());
  r.add([&r] {
    static const std::array<ShaderSources, 5> programs{{
        {fixed_vertex, fixed_fragment},
        {.vertex = fixed_vertex, .captured = {"gl_Position"}},
        {.fragment = fixed_fragment},
        {.vertex = instanced_vertex, .fragment = sampling_fragment, .captured = {"color"}},
        {instanced_vertex, sampling_fragment, layering_geometry, {"color"}},
    }};
    use_with_units(programs[r.random.integer(0, programs.size() - 1)]);
  });
  r.add(glUseProgram, name);
  r.add(glUseProgram, 0);
  r.add(glCreateShader, r.between(GL_FRAGMENT_SHADER, GL_VERTEX_SHADER));
  r.add([name] { glShaderSource(name(), 1, &fixed_fragment, nullptr); });
  r.add(glCompileShader, name);
  r.add(glAttachShader, name, name);
  r.add(glDetachShader, name, name);
  r.add(glBindAttribLocation, name, count, "shift");
  r.add(glBindFragDataLocationIndexed, name, count, r.between(0, 1), "outputs");
  r.add(glLinkProgram, name);
  r.add(glValidateProgram, name);
  r.add(glDeleteObjectARB, name);
  r.add(glUniform1i, location, location);
  r.add(glUniform1f, location, r.real(0, 1));
  r.add(glUniform4fv, location, count, numbers);
  r.add(glUniformMatrix3fv, location, count, count, numbers);
  r.add(glUniformBlockBinding, name, 0, count);
  r.add(glGetUniformfv, name, location, memory.results.data());
  r.add(glGetProgramiv, name, r.between(GL_DELETE_STATUS, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH),
        integers);
  r.add(glGetActiveUniform, name, count, name, nullptr, integers, memory.hits.data(), text);
  r.add(glGetActiveUniformsiv, name, count, memory.indices.data(),
        r.between(GL_UNIFORM_TYPE, GL_UNIFORM_IS_ROW_MAJOR), integers);
  r.add(glGetActiveUniformBlockiv, name, 0,
        r.between(GL_UNIFORM_BLOCK_BINDING, GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER),
        integers);
  r.add(glPushDebugGroup, GL_DEBUG_SOURCE_APPLICATION, name, count, "group");
  r.add(glPopDebugGroup);
  r.add(glGetDebugMessageLog, count, 99, nullptr, nullptr, nullptr, nullptr, integers, text);
  r.add(glObjectLabel, r.between(GL_BUFFER, GL_SAMPLER), name, count, "label");
}

void add_primitive_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto name = r.between(0, 2);
  const auto index = r.between(0, 1);
  const auto coordinate = r.real(-1, 1);
  const auto mode = r.pick({GL_POINTS, GL_LINE_LOOP, GL_TRIANGLES, GL_TRIANGLES, GL_TRIANGLE_STRIP,
                            GL_QUADS, GL_LINE_STRIP_ADJACENCY, GL_TRIANGLE_STRIP_ADJACENCY});
  const auto array = address(r, GL_ARRAY_BUFFER_BINDING, memory.numbers.data());
  const auto indices = address(r, GL_ELEMENT_ARRAY_BUFFER_BINDING, memory.indices.data());
  const auto indexed = r.pick({GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER});
  const auto target = r.pick({GL_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER});
  const auto offset = r.pick({0, 16, 48});
  const auto capability = r.pick({GL_PRIMITIVE_RESTART, GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                  GL_DEPTH_CLAMP, GL_CLIP_DISTANCE7, GL_PROGRAM_POINT_SIZE,
                                  GL_VERTEX_PROGRAM_TWO_SIDE, GL_DEBUG_OUTPUT});
  r.add(glEnable, capability);
  r.add(glDisable, capability);
  r.add([&r] { (r.random.chance(0.2F) ? glEnable : glDisable)(GL_RASTERIZER_DISCARD); });
  r.add(glProvokingVertex, r.between(GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION));
  r.add(glPrimitiveRestartIndex, r.between(0, 20));
  r.add(glPrimitiveRestartNV);
  r.add(glVertexAttrib3f, index, coordinate, coordinate, coordinate);
  r.add(glVertexAttribI2i, index, name, name);
  r.add(glVertexAttribP4ui, index, GL_INT_2_10_10_10_REV, index, r.between(0, 1 << 30));
  r.add(glVertexAttribPointer, index, r.pick({1, 3, 4, GL_BGRA}),
        r.pick(
            {GL_FLOAT, GL_FLOAT, GL_UNSIGNED_BYTE, GL_HALF_FLOAT, GL_FIXED, GL_INT_2_10_10_10_REV}),
        index, r.between(0, 20), array);
  r.add(glVertexAttribIPointer, index, r.between(1, 4), r.between(GL_BYTE, GL_UNSIGNED_INT), 0,
        array);
  r.add(glVertexAttribDivisor, index, name);
  r.add(glEnableVertexAttribArray, index);
  r.add(glDisableVertexAttribArray, index);
  r.add(glGenVertexArrays, 1, memory.hits.data());
  r.add(glBindVertexArray, r.pick({0, 0, 0, 1, 2}));
  r.add(glDeleteVertexArrays, 3, memory.indices.data());
  for (int i = 0; i < 2; ++i) {
    r.add([=, &r] {
      glDrawArraysInstanced(mode(), name(), r.random.integer(-1, 30), r.random.integer(-1, 4));
    });
    r.add([=, &r] {
      glDrawElementsInstancedBaseVertex(mode(), r.random.integer(0, 40), GL_UNSIGNED_INT, indices(),
                                        name(), name());
    });
  }

  r.add([=, &r, &memory] {
    const GLenum bound = indexed();
    glBindBufferBase(bound, 0, r.random.integer(1, 2));
    glBufferData(bound, r.random.integer(0, 2000), memory.numbers.data(), GL_STREAM_COPY);
  });
  r.add(glBindBufferRange, indexed, index, name, offset, r.pick({16, 100, 4000}));
  r.add(glCopyBufferSubData, target, target, offset, offset, offset);
  r.add(glMapBufferRange, target, offset, offset, r.between(0, 7));
  r.add(glUnmapBuffer, target);
  r.add(glInvalidateBufferSubData, name, offset, offset);
  r.add(glBeginTransformFeedback, r.pick({GL_LINES, GL_TRIANGLES, GL_TRIANGLES}));
  r.add(glEndTransformFeedback);
  r.add(glPauseTransformFeedback);
  r.add(glResumeTransformFeedback);
  r.add(glGenTransformFeedbacks, 1, memory.hits.data());
  r.add(glBindTransformFeedback, GL_TRANSFORM_FEEDBACK, name);
  r.add(glDeleteTransformFeedbacks, 3, memory.indices.data());
  r.add(glDrawTransformFeedback, mode, name);
}

void add_sampling_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto name = r.between(0, 3);
  const auto side = r.pick({1, 4, 4, 8, 9});
  const auto offset = r.pick({0, 0, 1, 4});
  const auto source = address(r, GL_PIXEL_UNPACK_BUFFER_BINDING, memory.numbers.data());
  const auto format = r.pick({GL_R8, GL_RGBA16F, GL_RG32F, GL_RGBA8_SNORM, GL_RGB9_E5, GL_R32I,
                              GL_RGBA16UI, GL_DEPTH_COMPONENT32F});
  const auto compressed = r.pick({GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SIGNED_RED_RGTC1,
                                  GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_R11_EAC});
  const auto target = r.pick({GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_1D_ARRAY});
  r.add(glActiveTexture, r.between(GL_TEXTURE0, GL_TEXTURE8));
  r.add(glBindTexture, target, r.between(4, 8));
  r.add(glTexStorage2D, target, name, format, side, side);
  r.add(glTexStorage3D, GL_TEXTURE_2D_ARRAY, name, format, side, side, name);
  r.add(glTexImage2D, target, 0, GL_R32I, side, side, 0, GL_RED_INTEGER, GL_INT, source);
  r.add(glTexImage2D, target, 0, compressed, side, side, 0, GL_RGBA, GL_FLOAT, source);
  r.add(glCompressedTexImage2D, target, 0, compressed, side, side, 0, r.pick({8, 32}), source);
  r.add(glCompressedTexSubImage2D, target, 0, offset, offset, 4, 4, compressed, 8, source);
  r.add(glGetCompressedTexImage, target, 0,
        address(r, GL_PIXEL_PACK_BUFFER_BINDING, memory.results.data()));
  r.add(glTexParameteri, target, r.between(GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_A),
        r.pick({GL_ONE, GL_GREEN, GL_ALPHA}));
  r.add(glGenSamplers, 1, memory.hits.data());
  r.add(glBindSampler, r.between(0, 6), name);
  r.add(glSamplerParameteri, name, GL_TEXTURE_MIN_FILTER, r.between(GL_NEAREST, GL_LINEAR));
  r.add(glSamplerParameteri, name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  r.add(glDeleteSamplers, 3, memory.indices.data());

  // A texture for each of the samplers of use_with_units(), whether or not its format fits.
  r.add([=] {
    const auto bind = [](int unit, GLenum to) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(to, 40 + unit);
      glTexParameteri(to, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(to, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    };
    const GLsizei size = side();
    bind(2, GL_TEXTURE_BUFFER);
    const GLuint buffer = name();
    glTexBuffer(GL_TEXTURE_BUFFER, format(), buffer);
    bind(3, GL_TEXTURE_2D_ARRAY);
    const void* const texels = source();
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format(), size, size, 2, 0, GL_RGBA, GL_FLOAT, texels);
    bind(4, GL_TEXTURE_2D_MULTISAMPLE);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, format(), size, size, GL_TRUE);
    for (const int unit : {5, 6}) {
      bind(unit, GL_TEXTURE_2D);
      glTexStorage2D(GL_TEXTURE_2D, 1, format(), size, size);
    }
    glActiveTexture(GL_TEXTURE0);
  });
}

}  // namespace

void add_program_calls(RandomCaller& caller, ProgramMemory& memory) {
  add_object_calls(caller, memory);
  add_primitive_calls(caller, memory);
  add_sampling_calls(caller, memory);
}

}  // namespace rc::test
