#include <array>
#include <memory>

#include "tests/gl_driver/canvas.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

void point_at(float x) { glVertex2f(x + 0.5F, 0.5F); }

TEST_CASE("a list takes the attributes that it lacks from its caller, and leaves its own") {
  Canvas canvas;
  glNewList(1, GL_COMPILE);
  glBegin(GL_POINTS);
  point_at(0);
  glEnd();
  glBegin(GL_POINTS);
  point_at(1);
  glColor3f(0, 0, 1);
  point_at(2);
  glEnd();
  glBegin(GL_POINTS);
  glColor3f(1, 0, 0);
  point_at(3);
  glColor3f(1, 1, 0);
  glEnd();
  glEndList();
  CHECK(get_vector(GL_CURRENT_COLOR) == vec4(1));

  glColor3f(0, 1, 0);
  glCallList(1);
  CHECK(std::array{canvas.at(0, 0), canvas.at(1, 0), canvas.at(2, 0), canvas.at(3, 0)} ==
        std::array{green, green, blue, red});
  CHECK(get_vector(GL_CURRENT_COLOR) == vec4(1, 1, 0, 1));
}

TEST_CASE("a block may be spread over lists") {
  Canvas canvas;
  glNewList(1, GL_COMPILE);
  glBegin(GL_POINTS);
  point_at(0);
  glEndList();
  glNewList(2, GL_COMPILE);
  point_at(1);
  glEndList();
  const std::array<GLubyte, 4> offsets{0, 0, 0, 1};
  glListBase(1);
  glCallLists(2, GL_2_BYTES, offsets.data());
  glEnd();
  CHECK(canvas.count(white) == 2);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a large list draws all that is in view, and a rectangle in it is one command") {
  Canvas canvas(64);
  glNewList(1, GL_COMPILE);
  for (int i = 0; i < 64 * 64; ++i) glRecti(i % 64, i / 64, i % 64 + 1, i / 64 + 1);
  glEndList();
  glBegin(GL_POINTS);
  glCallList(1);
  glEnd();
  CHECK(glGetError() == GL_INVALID_OPERATION);
  CHECK(canvas.count(white) == 0);
  glCallList(1);
  CHECK(canvas.count(white) == 64 * 64);
  Canvas::clear();
  glTranslatef(0, 41, 0);
  glCallList(1);
  CHECK(canvas.count(white) == 64 * 23);
}

TEST_CASE("a list copies its arguments, and has its errors when it is called") {
  const Canvas canvas;
  vec4 color(0.25, 0.5, 0.75, 1);
  glNewList(1, GL_COMPILE);
  glDepthFunc(GL_RED);
  glFogfv(GL_FOG_COLOR, &color.x);
  glEndList();
  color.x = 0;
  CHECK(glGetError() == GL_NO_ERROR);
  glCallList(1);
  CHECK(glGetError() == GL_INVALID_ENUM);
  CHECK(get_vector(GL_FOG_COLOR) == vec4(0.25, 0.5, 0.75, 1));
}

TEST_CASE("a list that calls itself stops at the nesting limit") {
  const Canvas canvas;
  glNewList(1, GL_COMPILE_AND_EXECUTE);
  glTranslatef(1, 0, 0);
  glCallList(1);
  glEndList();
  glCallList(1);
  mat4 modelview;
  glGetFloatv(GL_MODELVIEW_MATRIX, &modelview[0].x);
  CHECK(modelview[3].x == 1 + get_integer(GL_MAX_LIST_NESTING));
}

TEST_CASE("lists belong to a share group") {
  auto first = std::make_unique<Canvas>();
  const GLuint list = glGenLists(1);
  glNewList(list, GL_COMPILE);
  glRecti(0, 0, 2, 2);
  glEndList();
  const Canvas apart;
  CHECK_FALSE(glIsList(list));
  Canvas second(16, first.get());
  first.reset();
  glCallList(list);
  CHECK(second.count(white) == 4);
}

}  // namespace
}  // namespace rc::test
