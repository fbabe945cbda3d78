// The program that people write today to see a Shadertoy shader without a GPU: OSMesa, one
// rectangle, and stb_image_write as it comes.
//
//     plain-shadertoy SHADER PNG
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace {

constexpr int width = 640;
constexpr int height = 480;

void attach(GLuint program, GLenum stage, const std::string& text) {
  const GLuint shader = glCreateShader(stage);
  const char* start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: plain-shadertoy SHADER PNG\n", stderr);
    return 2;
  }
  std::ostringstream fragment;
  fragment << "#version 330\nuniform vec3 iResolution;\nuniform float iTime;\n"
           << std::ifstream(argv[1]).rdbuf()
           << "\nout vec4 result;\nvoid main() { mainImage(result, gl_FragCoord.xy); }\n";

  std::vector<GLubyte> pixels(4 * width * height);
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, nullptr);
  OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, width, height);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER,
         "#version 330\nlayout(location = 0) in vec4 corner;\n"
         "void main() { gl_Position = corner; }\n");
  attach(program, GL_FRAGMENT_SHADER, fragment.str());
  glLinkProgram(program);
  glUseProgram(program);
  glUniform3f(glGetUniformLocation(program, "iResolution"), width, height, 1);
  glRectf(-1, -1, 1, 1);
  glFinish();
  if (glGetError() != GL_NO_ERROR) {
    std::fputs("the shader does not compile\n", stderr);
    return 2;
  }

  for (int i = 0; i < 3 * width * height; ++i) pixels[i] = pixels[i / 3 * 4 + i % 3];
  const int is_written = stbi_write_png(argv[2], width, height, 3, pixels.data(), 0);
  OSMesaDestroyContext(context);
  return is_written != 0 ? 0 : 3;
}
