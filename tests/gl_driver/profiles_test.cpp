// What a core context lacks, and how a program hears of its errors.
#include <array>
#include <set>
#include <string>
#include <vector>

#include "tests/gl_driver/programs.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

TEST_CASE("a core context has neither the commands nor the state of fixed function") {
  const Canvas canvas = Canvas::core();
  CHECK(get_integer(GL_CONTEXT_PROFILE_MASK) == GL_CONTEXT_CORE_PROFILE_BIT);
  CHECK(glGetError() == GL_NO_ERROR);
  glColor3f(1, 1, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glEnable(GL_LIGHTING);
  CHECK(glGetError() == GL_INVALID_ENUM);
  get_integer(GL_MATRIX_MODE);
  CHECK(glGetError() == GL_INVALID_ENUM);
  CHECK(glGetString(GL_EXTENSIONS) == nullptr);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glDrawArrays(GL_QUADS, 0, 4);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glBindBuffer(GL_ARRAY_BUFFER, 77);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("a core context draws from vertex array objects, which keep their own arrays") {
  Canvas canvas = Canvas::core();
  use({"#version 330 core\nin vec4 p; void main() { gl_Position = p; }",
       "#version 330 core\nout vec4 color; void main() { color = vec4(1); }"});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  std::array<GLuint, 2> objects{};
  glGenVertexArrays(2, objects.data());
  for (const int i : {0, 1}) {
    glBindVertexArray(objects[i]);
    bind_buffer_of(GL_ARRAY_BUFFER, std::vector<vec2>{{0, 0}, {1, 0}, {0, i - 1}, {1, i - 1}});
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
  }
  glBindVertexArray(objects[0]);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  CHECK(canvas.count(white) == 64);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("extensions are named once each, and those of fixed function not in a core context") {
  const auto extensions = [] {
    std::set<std::string> names;
    for (int i = 0; i < get_integer(GL_NUM_EXTENSIONS); ++i) {
      const std::string name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i));
      CHECK(name.starts_with("GL_"));
      CHECK(names.insert(name).second);
    }
    return names;
  };
  const Canvas compatibility;
  CHECK(extensions().contains("GL_ARB_multitexture"));
  const Canvas core = Canvas::core();
  CHECK(!extensions().contains("GL_ARB_multitexture"));
}

TEST_CASE("debug output names the command and the reason, unless a group turns it off") {
  const Canvas canvas;
  std::vector<std::string> heard;
  glEnable(GL_DEBUG_OUTPUT);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr,
                        GL_FALSE);
  glDebugMessageCallback(
      [](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text, const void* list) {
        static_cast<std::vector<std::string>*>(const_cast<void*>(list))->emplace_back(text);
      },
      &heard);
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 1, -1, "quiet");
  glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  glLineWidth(-1);
  glPopDebugGroup();
  glUniform1f(0, 0);
  CHECK(heard == std::vector<std::string>{"glUniform1f: no program is in use"});
}

TEST_CASE("a label lasts as long as its object") {
  const Canvas canvas;
  const auto label = [] {
    std::array<char, 16> text{};
    glGetObjectLabel(GL_BUFFER, 3, text.size(), nullptr, text.data());
    return std::string(text.data());
  };
  const GLuint buffer = 3;
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glObjectLabel(GL_BUFFER, buffer, 4, "meshes");
  CHECK(label() == "mesh");
  glDeleteBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  CHECK(label().empty());
}

}  // namespace
}  // namespace rc::test
