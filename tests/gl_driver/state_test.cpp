#include <array>
#include <limits>
#include <string>

#include "tests/gl_driver/canvas.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

TEST_CASE("the first error stays until it is read, and its command has no effect") {
  const Canvas canvas;
  glBlendFunc(GL_SRC_ALPHA, GL_LESS);
  glLineWidth(-1);
  CHECK(glGetError() == GL_INVALID_ENUM);
  CHECK(glGetError() == GL_NO_ERROR);
  CHECK(get_integer(GL_BLEND_SRC) == GL_ONE);

  glBegin(GL_POINTS);
  glEnable(GL_FOG);
  glEnd();
  CHECK(glGetError() == GL_INVALID_OPERATION);
  CHECK_FALSE(glIsEnabled(GL_FOG));
}

TEST_CASE("a command of a later version is an error, not silence") {
  const Canvas canvas;
  CHECK(std::string(reinterpret_cast<const char*>(glGetString(GL_VERSION))).starts_with("3.3 "));
  CHECK(glCreateShaderProgramv(GL_VERTEX_SHADER, 0, nullptr) == 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("queries convert between types") {
  const Canvas canvas;
  glColor4ub(255, 0, 0, 0);
  CHECK(get_integer(GL_CURRENT_COLOR) == std::numeric_limits<GLint>::max());
  glLineWidth(2.6F);
  CHECK(get_integer(GL_LINE_WIDTH) == 3);
  CHECK(get_vector(GL_DITHER).x == 1);
  std::array<GLboolean, 4> viewport{};
  glGetBooleanv(GL_VIEWPORT, viewport.data());
  CHECK(viewport == std::array<GLboolean, 4>{0, 0, 1, 1});
}

TEST_CASE("the attribute stack restores the groups that were pushed and no others") {
  Canvas canvas;
  glActiveTexture(GL_TEXTURE2);
  glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT);
  glEnable(GL_TEXTURE_GEN_S);
  glActiveTexture(GL_TEXTURE0);
  glScissor(0, 0, 1, 1);
  glEnable(GL_SCISSOR_TEST);
  glColor3f(1, 0, 0);
  glRecti(0, 0, 16, 16);
  glPopAttrib();
  glRecti(8, 0, 16, 16);
  CHECK(canvas.count(red) == 1);
  CHECK(canvas.count(white) == 128);
  CHECK(get_vector(GL_SCISSOR_BOX) == vec4(0, 0, 1, 1));
  glActiveTexture(GL_TEXTURE2);
  CHECK_FALSE(glIsEnabled(GL_TEXTURE_GEN_S));
  glPopAttrib();
  CHECK(glGetError() == GL_STACK_UNDERFLOW);
}

TEST_CASE("the list base, the stipple, the zoom and fog are each in an attribute group") {
  Canvas canvas;
  glPushAttrib(GL_LIST_BIT | GL_POLYGON_STIPPLE_BIT | GL_PIXEL_MODE_BIT | GL_FOG_BIT);
  const std::array<GLubyte, 128> no_bits{};
  glPolygonStipple(no_bits.data());
  glListBase(5);
  glPixelZoom(2, 2);
  glFogi(GL_FOG_END, 9);
  glPopAttrib();
  glEnable(GL_POLYGON_STIPPLE);
  glRecti(0, 0, 16, 16);
  CHECK(canvas.count(white) == 256);
  CHECK(get_integer(GL_LIST_BASE) == 0);
  CHECK(get_integer(GL_ZOOM_X) == 1);
  CHECK(get_integer(GL_FOG_END) == 1);
}

TEST_CASE("a parameter is read whole from its pointer, and a null pointer changes nothing") {
  const Canvas canvas;
  const vec4 given(0.25, 0.5, 0.75, 1);
  const auto round_trip = [&](auto set, auto get, GLenum target, GLenum name) {
    vec4 kept(0);
    set(target, name, &given.x);
    set(target, name, nullptr);
    get(target, name, &kept.x);
    return kept;
  };
  CHECK(round_trip(glLightfv, glGetLightfv, GL_LIGHT1, GL_POSITION) == given);
  CHECK(round_trip(glMaterialfv, glGetMaterialfv, GL_BACK, GL_EMISSION) == given);
  CHECK(round_trip(glTexEnvfv, glGetTexEnvfv, GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR) == given);
  CHECK(round_trip(glTexGenfv, glGetTexGenfv, GL_T, GL_EYE_PLANE) == given);
  CHECK(round_trip(glTexGenfv, glGetTexGenfv, GL_T, GL_OBJECT_PLANE) == given);
  CHECK(round_trip(glTexParameterfv, glGetTexParameterfv, GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR) ==
        given);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a material keeps the last colour that it tracked") {
  Canvas canvas;
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glColor3f(0, 1, 0);
  glDisable(GL_COLOR_MATERIAL);
  glColor3f(1, 0, 0);
  glRecti(0, 0, 16, 16);
  CHECK(canvas.count(green) == 256);
}

TEST_CASE("blocks that are merged into a draw keep the state that each had") {
  Canvas canvas;
  glRecti(0, 0, 1, 1);
  glColor3f(1, 0, 0);
  glRecti(1, 0, 2, 1);
  glTranslatef(2, 0, 0);
  glRecti(0, 0, 1, 1);
  glEnable(GL_COLOR_LOGIC_OP);
  glLogicOp(GL_SET);
  glRecti(1, 0, 2, 1);
  glScissor(1, 0, 1, 1);
  glEnable(GL_SCISSOR_TEST);
  glClear(GL_COLOR_BUFFER_BIT);
  CHECK(std::array{canvas.at(0, 0), canvas.at(1, 0), canvas.at(2, 0), canvas.at(3, 0)} ==
        std::array{white, blank, red, white});
}

}  // namespace
}  // namespace rc::test
