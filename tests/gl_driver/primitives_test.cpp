// What OpenGL 3 adds between the arrays and the rasterizer. Transform feedback shows most of it.
#include <string>
#include <vector>

#include "tests/gl_driver/programs.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

using Numbers = std::vector<GLint>;

// The values of the program's one captured varying, for the whole primitives that `draw` makes.
template <class T, class Draw>
std::vector<T> captured_from(GLenum mode, const Draw& draw) {
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                   bind_buffer_of(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector<T>(64)));
  GLuint query = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
  glBeginTransformFeedback(mode);
  draw();
  glEndTransformFeedback();
  glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
  GLuint written = 0;
  glGetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
  CHECK(glGetError() == GL_NO_ERROR);
  return contents_of<T>(GL_TRANSFORM_FEEDBACK_BUFFER, written * (mode == GL_TRIANGLES ? 3
                                                                 : mode == GL_LINES   ? 2
                                                                                      : 1));
}

const std::string numbering_vertex = R"(#version 330
  layout(location = 1) in int extra; flat out int number;
  void main() { number = gl_VertexID + 100 * gl_InstanceID + extra; gl_Position = vec4(0); })";

void use_numbering() {
  use({.vertex = numbering_vertex, .captured = {"number"}});
  glVertexAttribI1i(1, 0);
}

TEST_CASE("gl_VertexID counts from the base vertex, and a restart index splits a strip") {
  const Canvas canvas;
  use_numbering();
  const std::vector<GLubyte> indices{0, 1, 2, 7, 50, 40, 7, 7, 3};
  glEnable(GL_PRIMITIVE_RESTART);
  glPrimitiveRestartIndex(7);
  CHECK(captured_from<GLint>(GL_LINES, [&] {
          glDrawElementsBaseVertex(GL_LINE_STRIP, 9, GL_UNSIGNED_BYTE, indices.data(), 10);
        }) == Numbers{10, 11, 11, 12, 60, 50});
}

TEST_CASE("instances come in order, each with its own element of a divided array") {
  const Canvas canvas;
  use_numbering();
  const std::vector<GLshort> extras{1000, -2000};
  glVertexAttribIPointer(1, 1, GL_SHORT, 0, extras.data());
  glVertexAttribDivisor(1, 2);
  glEnableVertexAttribArray(1);
  CHECK(captured_from<GLint>(GL_POINTS, [] { glDrawArraysInstanced(GL_POINTS, 5, 2, 3); }) ==
        Numbers{1005, 1006, 1105, 1106, -1795, -1794});
}

TEST_CASE("transform feedback stops at the last whole primitive that fits") {
  const Canvas canvas;
  use_numbering();
  const Numbers numbers =
      captured_from<GLint>(GL_TRIANGLES, [] { glDrawArrays(GL_TRIANGLES, 0, 90); });
  REQUIRE(numbers.size() == 63);
  CHECK(numbers.back() == 62);
}

TEST_CASE("the provoking vertex is the first or the last of each triangle") {
  Canvas canvas;
  glShadeModel(GL_FLAT);
  glNewList(1, GL_COMPILE);
  glBegin(GL_TRIANGLE_STRIP);
  for (int i = 0; i < 4; ++i) {
    glColor4ubv(&std::array{red, green, blue, white}[i].x);
    glVertex2i(i % 2 * 16, i / 2 * 16);
  }
  glEnd();
  glEndList();
  glCallList(1);
  CHECK(std::pair(canvas.at(1, 1), canvas.at(14, 14)) == std::pair(blue, white));
  glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  glCallList(1);
  CHECK(std::pair(canvas.at(1, 1), canvas.at(14, 14)) == std::pair(red, green));
}

TEST_CASE("a geometry shader gets a strip's adjacent vertices, and no other kind of primitive") {
  const Canvas canvas;
  use({.vertex = numbering_vertex,
       .geometry = R"(#version 330
    layout(triangles_adjacency) in; layout(points, max_vertices = 6) out;
    flat in int number[]; flat out int seen;
    void main() { for (int i = 0; i < 6; ++i) { seen = number[i]; EmitVertex(); } })",
       .captured = {"seen"}});
  glVertexAttribI1i(1, 1);
  CHECK(captured_from<GLint>(GL_POINTS, [] { glDrawArrays(GL_TRIANGLE_STRIP_ADJACENCY, 0, 10); }) ==
        Numbers{1, 2, 3, 7, 5, 4, 5, 1, 3, 6, 7, 9, 5, 3, 7, 10, 9, 8});
  glDrawArrays(GL_TRIANGLES, 0, 3);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("arrays of every format become the same attribute") {
  const Canvas canvas;
  use({.vertex = "#version 330\nlayout(location = 3) in vec4 a; out vec4 b; void main() { b = a; "
                 "gl_Position = a; }",
       .captured = {"b"}});
  glEnableVertexAttribArray(3);
  const auto read = [](GLint size, GLenum type, bool normalizes, const auto& element) {
    glVertexAttribPointer(3, size, type, normalizes, 0, &element);
    return captured_from<vec4>(GL_POINTS, [] { glDrawArrays(GL_POINTS, 0, 1); }).at(0);
  };
  CHECK(read(2, GL_HALF_FLOAT, false, std::array<GLushort, 2>{0x3C00, 0xB800}) ==
        vec4(1, -0.5, 0, 1));
  CHECK(read(2, GL_FIXED, true, ivec2(0x10000, -0x8000)) == vec4(1, -0.5, 0, 1));
  CHECK(read(3, GL_BYTE, true, std::array<GLbyte, 3>{127, -128, 0}) == vec4(1, -1, 0, 1));
  CHECK(read(GL_BGRA, GL_UNSIGNED_BYTE, true, red) == vec4(0, 0, 1, 1));
  CHECK(read(4, GL_INT_2_10_10_10_REV, false, 5U | 1023U << 10 | 2U << 30) == vec4(5, -1, 0, -2));
  CHECK(read(4, GL_UNSIGNED_INT_2_10_10_10_REV, true, 1023U << 20 | 3U << 30) == vec4(0, 0, 1, 1));
}

TEST_CASE("gl_PrimitiveID counts quads, from each Begin") {
  Canvas canvas;
  use({"void main() { gl_Position = ftransform(); }",
       "#version 150\nout vec4 c; void main() { c = vec4(gl_PrimitiveID == 0, gl_PrimitiveID == 1, "
       "0, 1); }"});
  for (const int y : {0, 8}) {
    glBegin(GL_QUAD_STRIP);
    for (int i = 0; i < 6; ++i) glVertex2i(i / 2 * 8, y + i % 2 * 8);
    glEnd();
  }
  CHECK(canvas.count(red) == 128);
  CHECK(canvas.count(green) == 128);
}

TEST_CASE("every vertex and instance is drawn with its own number") {
  Canvas canvas;
  use({R"(#version 140
    void main() { gl_Position = vec4(vec2(gl_VertexID, gl_InstanceID) / 8 - 15.0 / 16, 0, 1); })",
       "void main() { gl_FragColor = vec4(1); }"});
  glDrawArraysInstanced(GL_POINTS, 2, 5, 3);
  CHECK(canvas.count(white) == 15);
  CHECK(canvas.at(6, 2) == white);
}

TEST_CASE("discarding leaves the pixels as they are") {
  Canvas canvas;
  glEnable(GL_RASTERIZER_DISCARD);
  glClearColor(1, 1, 1, 1);
  Canvas::clear();
  glRecti(0, 0, 4, 4);
  glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &blue);
  CHECK(canvas.count(blank) == 256);
}

}  // namespace
}  // namespace rc::test
