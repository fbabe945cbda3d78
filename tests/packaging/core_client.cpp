// An OpenGL 3.3 core program for scripts/test-package. It draws three 64x48 frames with the
// fragment shader that is its argument, and tells that how long it has run.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include <array>
#include <chrono>

namespace {

constexpr const char* covering_triangle = R"(#version 330 core
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); })";

void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE};
  const std::array size{EGL_WIDTH, 64, EGL_HEIGHT, 48, EGL_NONE};
  const std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (eglMakeCurrent(display, surface, surface, context) == EGL_FALSE) return 1;

  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, covering_triangle);
  attach(program, GL_FRAGMENT_SHADER, argv[1]);
  glLinkProgram(program);
  glUseProgram(program);
  GLuint vertex_array = 0;
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);

  using Quarters = std::chrono::duration<GLint, std::ratio<1, 4>>;
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < 3; ++frame) {
    const auto age = std::chrono::round<Quarters>(std::chrono::steady_clock::now() - start);
    glUniform1i(glGetUniformLocation(program, "quarters"), age.count());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    eglSwapBuffers(display, surface);
  }
  return glGetError() == GL_NO_ERROR ? 0 : 1;
}
