#include "tests/gl_driver/programs.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace rc::test {
namespace {

const std::string plain_vertex = "void main() { gl_Position = ftransform(); }";
const std::string tinted_fragment = "uniform vec4 tint; void main() { gl_FragColor = tint; }";

void bind_texture_of(Rgba8 color) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &color);
}

TEST_CASE("a shader that does not compile has the place in its log, and does not link") {
  const Canvas canvas;
  const GLuint shader = compiled(GL_FRAGMENT_SHADER, "void main() {\n  gl_FragColor = tint;\n}");
  CHECK(log_of(shader).starts_with("shader " + std::to_string(shader) + ":2:"));
  const GLuint program = glCreateProgram();
  glAttachShader(program, shader);
  glLinkProgram(program);
  CHECK(program_integer(program, GL_LINK_STATUS) == GL_FALSE);
  CHECK(glGetError() == GL_NO_ERROR);
  CHECK(glGetUniformLocation(program, "tint") == -1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUseProgram(program);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("a deleted program and its shaders last until it is no longer in use") {
  Canvas canvas;
  const GLuint program = use({plain_vertex, "void main() { gl_FragColor = vec4(0, 1, 0, 1); }"});
  GLuint shader = 0;
  glGetAttachedShaders(program, 1, nullptr, &shader);
  glDeleteProgram(program);
  glRecti(0, 0, 4, 4);
  CHECK(glIsProgram(program));
  CHECK(glIsShader(shader));
  glUseProgram(0);
  CHECK(!glIsProgram(program));
  CHECK(!glIsShader(shader));
  CHECK(canvas.count(green) == 16);
}

TEST_CASE("each draw has the uniforms and the built-in state of its own time") {
  Canvas canvas;
  use({plain_vertex, tinted_fragment});
  glUniform4f(uniform("tint"), 1, 0, 0, 1);
  glRecti(0, 0, 2, 2);
  glTranslatef(4, 0, 0);
  glRecti(0, 0, 2, 2);
  glUniform4f(uniform("tint"), 0, 0, 1, 1);
  glRecti(0, 4, 2, 6);
  CHECK(canvas.at(1, 1) == red);
  CHECK(canvas.at(5, 1) == red);
  CHECK(canvas.at(5, 5) == blue);
}

TEST_CASE("uniforms are set by element, converted and checked") {
  const Canvas canvas;
  const GLuint program = use({.fragment = R"(#version 120
    uniform float weights[3]; uniform bool flag; uniform mat3x2 m; uniform vec2 given = vec2(7, 8);
    void main() { if (flag) gl_FragColor = vec4(m * vec3(weights[2]), given); })"});
  const std::array<float, 6> numbers{1, 2, 3, 4, 5, 6};
  const auto value_of = [&](const char* name) {
    std::array<float, 6> value{};
    glGetUniformfv(program, uniform(name), value.data());
    return value;
  };
  glUniform1fv(uniform("weights[1]"), 6, numbers.data());
  glUniform1f(uniform("flag"), 0.25F);
  glUniformMatrix3x2fv(uniform("m"), 1, GL_TRUE, numbers.data());
  glUniform1f(-1, 0);
  CHECK(value_of("weights")[0] == 0);
  CHECK(value_of("weights[2]")[0] == 2);
  CHECK(value_of("flag")[0] == 1);
  CHECK(value_of("m") == std::array<float, 6>{1, 4, 2, 5, 3, 6});
  CHECK(value_of("given")[1] == 8);
  for (const char* name : {"weights[3]", "weights[01]", "weights[", "flag[0]", "weight"})
    CHECK(uniform(name) == -1);
  CHECK(glGetError() == GL_NO_ERROR);
  glUniform1i(uniform("weights"), 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("an active array ends with the last element that any stage can read") {
  const Canvas canvas;
  const auto [reading, expected] = GENERATE(table<std::string, GLint>(
      {{"0.0", 3}, {"a[1]", 3}, {"a[5]", 6}, {"a[int(gl_FragCoord.x)]", 9}, {"last(a)", 9}}));
  const GLuint program =
      use({"#version 120\n uniform float a[9]; void main() { gl_Position = vec4(a[2]); }",
           "#version 120\n uniform float a[9]; float last(float b[9]) { return b[8]; }"
           "void main() { gl_FragColor = vec4(" +
               reading + "); }"});
  GLint size = 0;
  GLenum type = 0;
  std::array<char, 8> name{};
  glGetActiveUniform(program, 0, name.size(), nullptr, &size, &type, name.data());
  CHECK(size == expected);
  const GLuint index = 0;
  glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_SIZE, &size);
  CHECK(size == expected);
  CHECK((glGetUniformLocation(program, "a[8]") >= 0) == (expected == 9));
  glUniform1f(glGetUniformLocation(program, "a") + expected, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("a display list keeps programs, uniforms and generic attributes") {
  Canvas canvas;
  const GLuint program =
      use({"attribute vec4 paint; varying vec4 v; void main() { v = paint; gl_Position = "
           "ftransform(); }",
           "uniform vec4 tint; varying vec4 v; void main() { gl_FragColor = v + tint; }"});
  vec4 tint(0, 0, 0, 1);
  glNewList(1, GL_COMPILE);
  glUseProgram(program);
  glUniform4fv(uniform("tint"), 1, &tint.x);
  glVertexAttrib4f(glGetAttribLocation(program, "paint"), 0, 1, 0, 0);
  glRecti(0, 0, 4, 4);
  glEndList();
  tint = vec4(1);
  glUseProgram(0);
  glCallList(1);
  CHECK(canvas.count(green) == 16);
}

TEST_CASE("attribute 0 is the position") {
  Canvas canvas;
  glBegin(GL_POINTS);
  glVertexAttrib2f(0, 1.5F, 1.5F);
  glEnd();
  use({"#version 330\nlayout(location = 0) in vec4 p; void main() { gl_Position = p; }",
       "#version 330\nout vec4 color; void main() { color = vec4(1, 0, 0, 1); }"});
  glRecti(0, 0, 1, 1);
  CHECK(canvas.at(1, 1) == white);
  CHECK(canvas.count(red) == 64);
}

TEST_CASE("fixed function stands in for a stage that a program lacks") {
  Canvas canvas;
  bind_texture_of({255, 255, 0, 255});
  glEnable(GL_TEXTURE_2D);
  use(
      {"void main() { gl_FrontColor = vec4(0, 1, 1, 1); gl_TexCoord[0] = vec4(1); gl_Position = "
       "ftransform(); }"});
  glRecti(0, 0, 2, 2);
  CHECK(canvas.count(green) == 4);

  use({.fragment = "void main() { gl_FragColor = gl_TexCoord[1]; }"});
  glActiveTexture(GL_TEXTURE1);
  glMatrixMode(GL_TEXTURE);
  glTranslatef(0, 0, 1);
  glRecti(4, 4, 7, 7);
  CHECK(canvas.count(blue) == 9);
}

TEST_CASE("samplers follow their units, and two kinds on one unit are an error") {
  Canvas canvas;
  glActiveTexture(GL_TEXTURE20);
  bind_texture_of(blue);
  use({plain_vertex, R"(uniform sampler2D flat_map; uniform samplerCube cube;
    void main() { gl_FragColor = texture2D(flat_map, vec2(0)) + textureCube(cube, vec3(1)); })"});
  glBegin(GL_POINTS);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glUniform1i(uniform("flat_map"), 20);
  glRecti(0, 0, 2, 2);
  CHECK(canvas.count(blue) == 4);
}

TEST_CASE("the raster position takes the vertex shader, and pixels the fragment shader") {
  Canvas canvas;
  use(
      {"void main() { gl_FrontColor = vec4(1, 0, 0, 1); gl_Position = ftransform() + vec4(0.5, 0, "
       "0, 0); }",
       "void main() { gl_FragColor = gl_Color.bgra; }"});
  glRasterPos2i(1, 2);
  CHECK(vec2(get_vector(GL_CURRENT_RASTER_POSITION)) == vec2(5, 2));
  CHECK(get_vector(GL_CURRENT_RASTER_COLOR) == vec4(1, 0, 0, 1));
  glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &blue);
  CHECK(canvas.at(5, 2) == red);
}

TEST_CASE("a loop that never ends is stopped, and the shader goes on") {
  Canvas canvas;
  use({plain_vertex, R"(uniform float step;
    void main() { for (float x = 0.0; x < 1.0; x += step) {} gl_FragColor = vec4(1); })"});
  glRecti(0, 0, 1, 1);
  CHECK(canvas.count(white) == 1);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a uniform block reads its buffer as it is at each draw") {
  Canvas canvas;
  const GLuint program = use({plain_vertex, R"(#version 140
    layout(std140) uniform Paint { float unused; vec4 tint; };
    out vec4 color; void main() { color = tint; })"});
  const GLuint buffer = bind_buffer_of(GL_UNIFORM_BUFFER, std::vector<vec4>(3, {1, 0, 0, 1}));
  glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Paint"), 5);
  glBindBufferRange(GL_UNIFORM_BUFFER, 5, buffer, sizeof(vec4), 2 * sizeof(vec4));
  glRecti(0, 0, 1, 1);
  *static_cast<vec4*>(glMapBufferRange(GL_UNIFORM_BUFFER, 2 * sizeof(vec4), sizeof(vec4),
                                       GL_MAP_WRITE_BIT)) = {0, 1, 0, 1};
  glUnmapBuffer(GL_UNIFORM_BUFFER);
  glRecti(1, 0, 2, 1);
  CHECK(canvas.at(0, 0) == red);
  CHECK(canvas.at(1, 0) == green);
}

}  // namespace
}  // namespace rc::test
