#include <array>
#include <vector>

#include "tests/gl_driver/canvas.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

struct ColoredVertex {
  Rgba8 color;
  vec2 position;
};

std::vector<ColoredVertex> random_vertices(int count) {
  Random random(count);
  std::vector<ColoredVertex> vertices(count);
  for (ColoredVertex& vertex : vertices) vertex = {random.rgba8(), random.vector<2>(0, 16)};
  return vertices;
}

void draw_immediately(GLenum mode, const std::vector<ColoredVertex>& vertices) {
  glBegin(mode);
  for (const ColoredVertex& vertex : vertices) {
    glColor4ubv(&vertex.color.x);
    glVertex2fv(&vertex.position.x);
  }
  glEnd();
}

TEST_CASE("every way of giving vertices draws the same picture") {
  const GLenum mode = GENERATE(range(0, 10));
  const GLenum shading = GENERATE(GL_SMOOTH, GL_FLAT);
  const bool is_outlined = GENERATE(false, true);
  const int count = GENERATE(9, 33);  // a small draw of arrays takes a way of its own
  CAPTURE(mode, shading, is_outlined, count);
  Canvas canvas;
  glShadeModel(shading);
  if (is_outlined) {
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(1, 0x3F0F);
  }
  const auto vertices = random_vertices(count);
  const auto expected = canvas.picture([&] { draw_immediately(mode, vertices); });
  REQUIRE(canvas.count(blank) < 256);

  glNewList(1, GL_COMPILE);
  draw_immediately(mode, vertices);
  glEndList();
  CHECK(canvas.picture([] { glCallList(1); }) == expected);

  glInterleavedArrays(GL_C4UB_V2F, 0, vertices.data());
  CHECK(canvas.picture([&] { glDrawArrays(mode, 0, count); }) == expected);
  glNewList(1, GL_COMPILE);
  glDrawArrays(mode, 0, count);
  glEndList();
  CHECK(canvas.picture([] { glCallList(1); }) == expected);

  // Indices that are close together, and then far apart.
  for (const int step : {1, 5}) {
    std::vector<ColoredVertex> spread(200);
    std::vector<GLubyte> indices;
    for (int i = 0; i < count; ++i) spread[indices.emplace_back(190 - i * step)] = vertices[i];
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, 200 * sizeof spread[0], spread.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count, indices.data(), GL_STATIC_DRAW);
    glInterleavedArrays(GL_C4UB_V2F, 0, nullptr);
    CHECK(canvas.picture([&] { glDrawElements(mode, count, GL_UNSIGNED_BYTE, nullptr); }) ==
          expected);
  }
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("flat shading takes a quad's last vertex and a polygon's first") {
  Canvas canvas;
  glShadeModel(GL_FLAT);
  const std::vector<ColoredVertex> corners{
      {red, {0, 0}}, {white, {16, 0}}, {green, {16, 16}}, {blue, {0, 16}}};
  draw_immediately(GL_QUADS, corners);
  CHECK(canvas.count(blue) == 256);
  draw_immediately(GL_POLYGON, corners);
  CHECK(canvas.count(red) == 256);
  draw_immediately(GL_QUAD_STRIP, {corners[0], corners[1], corners[3], corners[2]});
  CHECK(canvas.count(green) == 256);
}

TEST_CASE("an outlined quad shows its flagged edges and no diagonal") {
  Canvas canvas;
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glBegin(GL_QUADS);
  glVertex2f(2.5, 2.5);
  glVertex2f(12.5, 2.5);
  glEdgeFlag(GL_FALSE);
  glVertex2f(12.5, 12.5);
  glEdgeFlag(GL_TRUE);
  glVertex2f(2.5, 12.5);
  glEnd();
  CHECK(canvas.count(white) == 30);
  CHECK(canvas.at(7, 12) == blank);
}

TEST_CASE("a draw keeps the vertices that its buffer had at the time") {
  using Points = std::array<vec2, 40>;
  Canvas canvas;
  glBindBuffer(GL_ARRAY_BUFFER, 1);
  glBufferData(GL_ARRAY_BUFFER, sizeof(Points), nullptr, GL_STREAM_DRAW);
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  for (int i = 0; i < 8; ++i) {
    Points points;
    points.fill(vec2(i + 0.5F));
    if (i % 2 == 0) {
      glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof points, &points);
    } else {
      *static_cast<Points*>(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY)) = points;
      glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    glDrawArrays(GL_POINTS, 0, 40);
  }
  CHECK(canvas.count(white) == 8);

  glDrawArrays(GL_POINTS, 1, 40);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("materials between Begin and End light each vertex") {
  Canvas canvas;
  glEnable(GL_LIGHTING);
  const vec4 none(0, 0, 0, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, &none.x);
  auto vertices = random_vertices(6);
  for (ColoredVertex& vertex : vertices) vertex.color.a = 255;
  const auto lit = canvas.picture([&] {
    glBegin(GL_TRIANGLES);
    for (const ColoredVertex& vertex : vertices) {
      const vec4 emission = vec4(vertex.color) / 255.F;
      glMaterialfv(GL_FRONT, GL_EMISSION, &emission.x);
      glVertex2fv(&vertex.position.x);
    }
    glEnd();
  });
  glDisable(GL_LIGHTING);
  CHECK(lit == canvas.picture([&] { draw_immediately(GL_TRIANGLES, vertices); }));
}

TEST_CASE("an evaluated curve is a Bezier curve, as feedback shows") {
  Canvas canvas;
  const std::array<vec3, 3> points{{{2, 2, 0}, {8, 14, 0}, {14, 2, 0}}};
  glMap1f(GL_MAP1_VERTEX_3, 1, 3, 3, 3, &points[0].x);
  glEnable(GL_MAP1_VERTEX_3);
  glMapGrid1f(2, 1, 3);
  std::vector<float> reported(12);
  glFeedbackBuffer(12, GL_2D, reported.data());
  glRenderMode(GL_FEEDBACK);
  glPassThrough(7);
  glEvalMesh1(GL_LINE, 0, 2);
  CHECK(glRenderMode(GL_RENDER) == 12);
  CHECK(reported == std::vector<float>{GL_PASS_THROUGH_TOKEN, 7, GL_LINE_RESET_TOKEN, 2, 2, 8, 8,
                                       GL_LINE_TOKEN, 8, 8, 14, 2});
  CHECK(canvas.count(blank) == 256);
}

TEST_CASE("selection records the names and depths of what is in view") {
  Canvas canvas;
  std::vector<GLuint> hits(4);
  glSelectBuffer(4, hits.data());
  glRenderMode(GL_SELECT);
  glPushName(1);
  glRecti(20, 20, 30, 30);
  glLoadName(2);
  glRecti(-5, -5, 5, 5);
  CHECK(glRenderMode(GL_RENDER) == 1);
  CHECK(hits == std::vector<GLuint>{1, 0x80000000, 0x80000000, 2});
}

TEST_CASE("the raster position is transformed and clipped like a point") {
  const Canvas canvas;
  glTranslatef(4, 2, 0);
  glColor3f(1, 0.5, 0);
  glRasterPos3f(1, 1, 0.5);
  CHECK(get_vector(GL_CURRENT_RASTER_POSITION) == vec4(5, 3, 0.25, 1));
  CHECK(get_vector(GL_CURRENT_RASTER_COLOR) == vec4(1, 0.5, 0, 1));
  glRasterPos2i(13, 0);
  CHECK(get_integer(GL_CURRENT_RASTER_POSITION_VALID) == GL_FALSE);
}

TEST_CASE("an occlusion query counts only the samples drawn while it is active") {
  const Canvas canvas;
  glRecti(0, 0, 2, 2);
  glBeginQuery(GL_SAMPLES_PASSED, 1);
  glRecti(0, 0, 5, 3);
  glEndQuery(GL_SAMPLES_PASSED);
  glRecti(0, 0, 2, 2);
  GLuint samples = 0;
  glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
  CHECK(samples == 15);
}

}  // namespace
}  // namespace rc::test
