// The emboss cube as a program of its time would draw it: GLUT, two texture units and texgen. It
// knows nothing of render-cube. It turns by the clock, and the E key switches its emboss mode.
// docs/run.md tests it as one would any windowed program:
//
//   c++ -std=c++20 emboss_cube.cpp -o emboss_cube -lglut -lGL
//   render-cube run --capture 'new/###.png' --frames 0..60:20 --input keys.txt -- ./emboss_cube
//   render-cube compare golden new --report report
#include <GL/glut.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace {

using Vector = std::array<GLfloat, 3>;

float dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

struct Face {
  Vector s, t, normal;
};

constexpr std::array<Face, 6> faces{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                     {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                     {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
                                     {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
                                     {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                     {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}};

constexpr std::array<GLfloat, 4> toward_light{-0.48F, 0.6F, 0.64F, 0};  // in eye space
constexpr float emboss_depth = 0.02F;                                   // in texture widths
constexpr int texture_side = 128;

GLuint half_height = 0;
GLuint half_inverse = 0;
GLuint plate = 0;

enum Mode { embossed, bumps_only, flat, mode_count };
int emboss_mode = embossed;

// A ring around a diamond, from 0 to 1. x and y run from -1 to 1.
float height_at(float x, float y) {
  const float ring = 0.11F - std::abs(std::sqrt(x * x + y * y) - 0.72F);
  const float diamond = 0.45F - std::abs(x) - std::abs(y);
  return std::clamp(std::max(ring, diamond) * 16, 0.0F, 1.0F);
}

GLuint make_texture(Vector (*color_of)(float height)) {
  const auto coordinate = [](int texel) { return (2.0F * GLfloat(texel) + 1) / texture_side - 1; };
  std::vector<Vector> texels;
  for (int y = 0; y < texture_side; ++y) {
    for (int x = 0; x < texture_side; ++x) {
      texels.push_back(color_of(height_at(coordinate(x), coordinate(y))));
    }
  }
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, texture_side, texture_side, 0, GL_RGB, GL_FLOAT,
               texels.data());
  return name;
}

// Projects the texture onto the face, moved by `shift`, of which only the part in the face counts.
void project(GLenum unit, GLuint texture, GLint mode, const Face& face, const Vector& shift) {
  glActiveTexture(unit);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode);
  for (const GLenum coordinate : {GL_S, GL_T}) {
    const Vector& axis = coordinate == GL_S ? face.s : face.t;
    const std::array plane{axis[0] / 2, axis[1] / 2, axis[2] / 2, 0.5F + dot(axis, shift)};
    glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTexGenfv(coordinate, GL_OBJECT_PLANE, plane.data());
    glEnable(coordinate == GL_S ? GL_TEXTURE_GEN_S : GL_TEXTURE_GEN_T);
  }
}

void draw_quad(const Face& face) {
  glBegin(GL_QUADS);
  glNormal3fv(face.normal.data());
  for (const auto& [s, t] : {std::array{-1.0F, -1.0F}, {1, -1}, {1, 1}, {-1, 1}}) {
    Vector corner = face.normal;
    for (int i = 0; i < 3; ++i) corner[i] += s * face.s[i] + t * face.t[i];
    glVertex3fv(corner.data());
  }
  glEnd();
}

// lit plate * (1 + H(uv) - H(uv + shift)). GL holds no negative colour, so the first pass builds
// half of the bracket, and the second pass's blend doubles the product.
void draw_face(const Face& face, const Vector& shift) {
  glDisable(GL_BLEND);
  project(GL_TEXTURE0, half_height, GL_REPLACE, face, {});
  project(GL_TEXTURE1, half_inverse, GL_ADD, face, emboss_mode == flat ? Vector{} : shift);
  draw_quad(face);
  glDisable(GL_TEXTURE_2D);  // of the second unit
  if (emboss_mode == bumps_only) return;

  glEnable(GL_BLEND);
  glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
  project(GL_TEXTURE0, plate, GL_MODULATE, face, {});
  draw_quad(face);
}

void display() {
  static const int start = glutGet(GLUT_ELAPSED_TIME);
  glClear(GL_COLOR_BUFFER_BIT);
  glLoadIdentity();
  glLightfv(GL_LIGHT0, GL_POSITION, toward_light.data());
  glTranslatef(0, 0, -6.2F);
  glRotatef(24, 1, 0, 0);
  glRotatef(32 + 0.06F * GLfloat((glutGet(GLUT_ELAPSED_TIME) - start) % 6000), 0, 1, 0);

  // The rotation's columns are the cube's axes in eye space.
  std::array<std::array<GLfloat, 4>, 4> columns{};
  glGetFloatv(GL_MODELVIEW_MATRIX, columns[0].data());
  Vector shift{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) shift[i] += emboss_depth * columns[i][j] * toward_light[j];
  }
  for (const Face& face : faces) draw_face(face, shift);
  glutSwapBuffers();
}

void keyboard(unsigned char key, int /*x*/, int /*y*/) {
  if (key == 'e') emboss_mode = (emboss_mode + 1) % mode_count;
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  const double right = 0.32 * width / std::max(height, 1);
  glFrustum(-right, right, -0.32, 0.32, 1, 20);
  glMatrixMode(GL_MODELVIEW);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(320, 240);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
  glutCreateWindow("Emboss cube");

  half_height = make_texture([](float h) { return Vector{h / 2, h / 2, h / 2}; });
  half_inverse = make_texture([](float h) {
    return Vector{(1 - h) / 2, (1 - h) / 2, (1 - h) / 2};
  });
  plate = make_texture([](float h) {
    return Vector{0.3F + 0.5F * h, 0.45F + 0.15F * h, 0.5F - 0.25F * h};
  });
  constexpr std::array<GLfloat, 4> ambient{0.38F, 0.38F, 0.38F, 1};
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient.data());
  for (const GLenum feature : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_CULL_FACE}) {
    glEnable(feature);
  }
  glClearColor(0.07F, 0.09F, 0.12F, 1);

  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutReshapeFunc(reshape);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
