// A GLX program, to be run on our driver under an X server.
#include <array>
#include <string>
#include <thread>
#include <vector>

#include "tests/clients/x_client.h"

namespace rc::test {
namespace {

class Client : public XClient {
 public:
  ~Client() {
    glXMakeCurrent(display, None, nullptr);
    for (GLXContext context : contexts_) glXDestroyContext(display, context);
  }

  // Null if there is none.
  GLXFBConfig choose(std::vector<int> attributes) const {
    attributes.push_back(0);
    int count = 0;
    GLXFBConfig* configs = glXChooseFBConfig(display, 0, attributes.data(), &count);
    GLXFBConfig best = count > 0 ? configs[0] : nullptr;
    XFree(configs);
    return best;
  }

  int attribute(GLXFBConfig config, int name) const {
    int value = -1;
    CHECK(glXGetFBConfigAttrib(display, config, name, &value) == Success);
    return value;
  }

  GLXContext make_context(GLXFBConfig config, GLXContext share = nullptr) {
    return contexts_.emplace_back(glXCreateNewContext(display, config, GLX_RGBA_TYPE, share, True));
  }

  // Shows a window with a current context.
  GLXContext open(GLXFBConfig config) {
    show_window(attribute(config, GLX_VISUAL_ID));
    REQUIRE(glXMakeCurrent(display, window, make_context(config)));
    return glXGetCurrentContext();
  }

  // Makes it current, and returns its GL_VERSION; or nothing, if it is refused.
  std::string ask_for(int version, int profile, int flags = 0) {
    const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    const std::array request{GLX_CONTEXT_MAJOR_VERSION_ARB,
                             version / 10,
                             GLX_CONTEXT_MINOR_VERSION_ARB,
                             version % 10,
                             GLX_CONTEXT_PROFILE_MASK_ARB,
                             profile,
                             GLX_CONTEXT_FLAGS_ARB,
                             flags,
                             0};
    last_x_error = 0;
    GLXContext context = create(display, choose({}), nullptr, True, request.data());
    CHECK((context == nullptr) == (last_x_error != 0));
    if (context == nullptr) return "";
    REQUIRE(glXMakeCurrent(display, window, contexts_.emplace_back(context)));
    return reinterpret_cast<const char*>(glGetString(GL_VERSION));
  }

 private:
  std::vector<GLXContext> contexts_;
};

int integer(GLenum name) {
  GLint value = -1;
  glGetIntegerv(name, &value);
  return value;
}

TEST_CASE_METHOD(Client, "a config has what was asked for and no more, and so has its context") {
  CHECK(attribute(choose({}), GLX_DEPTH_SIZE) == 0);
  CHECK(attribute(choose({GLX_DEPTH_SIZE, 16}), GLX_STENCIL_SIZE) == 0);
  CHECK(choose({GLX_STEREO, True}) == nullptr);
  CHECK(choose({GLX_SAMPLES, 8}) == nullptr);
  CHECK(choose({GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT}) == nullptr);

  open(choose({GLX_DOUBLEBUFFER, True, GLX_STENCIL_SIZE, 1, GLX_SAMPLES, 2}));
  CHECK_THAT(reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
             Catch::Matchers::StartsWith("render-cube"));
  CHECK(integer(GL_DOUBLEBUFFER) == 1);
  CHECK(integer(GL_STENCIL_BITS) == 8);
  CHECK(integer(GL_SAMPLES) == 4);
  CHECK(integer(GL_ALPHA_BITS) == 0);
}

TEST_CASE_METHOD(Client, "a draw into both buffers is depth-tested in each") {
  open(choose({GLX_DOUBLEBUFFER, True, GLX_DEPTH_SIZE, 24}));
  glDrawBuffer(GL_FRONT_AND_BACK);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glBegin(GL_TRIANGLES);
  for (const float depth : {0.0F, 0.5F}) {  // red in front of blue
    glColor3f(1 - 2 * depth, 0, 2 * depth);
    glVertex3f(-1, -1, depth);
    glVertex3f(3, -1, depth);
    glVertex3f(-1, 3, depth);
  }
  glEnd();
  for (const GLenum buffer : {GL_FRONT, GL_BACK}) {
    std::array<GLubyte, 4> pixel{};
    glReadBuffer(buffer);
    glReadPixels(20, 15, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    CHECK(pixel == std::array<GLubyte, 4>{255, 0, 0, 255});
  }
}

TEST_CASE_METHOD(Client, "a visual is single-buffered unless asked, and never of colour indices") {
  std::array wanted{GLX_RGBA, GLX_DEPTH_SIZE, 1, 0};
  CHECK(glXChooseVisual(display, 0, &wanted[1]) == nullptr);
  XVisualInfo* visual = glXChooseVisual(display, 0, wanted.data());
  for (const auto& [name, expected] : {std::array{GLX_DOUBLEBUFFER, 0}, {GLX_DEPTH_SIZE, 24}}) {
    int value = -1;
    glXGetConfig(display, visual, name, &value);
    CHECK(value == expected);
  }
  XFree(visual);
}

TEST_CASE_METHOD(Client, "a back buffer is shown at a swap, and a single buffer at a flush") {
  const bool has_two = GENERATE(false, true);
  open(choose({GLX_DOUBLEBUFFER, has_two ? True : False}));
  glClear(GL_COLOR_BUFFER_BIT);
  glXSwapBuffers(display, window);
  draw_red_over_blue();
  glFlush();
  CHECK(shown(39, 0)[0] == (has_two ? 0 : red));
  glXSwapBuffers(display, window);
  CHECK(shown(39, 14, 1, 2) == std::vector{red, blue});
}

TEST_CASE_METHOD(Client, "the buffers follow a window's size") {
  open(choose({GLX_DOUBLEBUFFER, True}));
  draw_red_over_blue();
  XResizeWindow(display, window, 100, 80);
  if (GENERATE(false, true)) glXSwapBuffers(display, window);
  glViewport(0, 0, 100, 80);
  draw_red_over_blue();
  glXSwapBuffers(display, window);
  CHECK(shown(99, 39, 1, 2) == std::vector{red, blue});
  unsigned width = 0;
  glXQueryDrawable(display, window, GLX_WIDTH, &width);
  CHECK(width == 100);
}

TEST_CASE_METHOD(Client, "the buffers follow a resize after glXWaitX") {
  open(choose({GLX_DOUBLEBUFFER, True}));
  XResizeWindow(display, window, 100, 80);
  glXWaitX();
  clear_to_blue();
  glXSwapBuffers(display, window);
  CHECK(shown(99, 79)[0] == blue);
}

TEST_CASE_METHOD(Client, "a visual is sRGB-capable, and encodes only when that is enabled") {
  GLXFBConfig config = choose({GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True});
  REQUIRE(config != nullptr);
  open(config);
  const bool encodes = GENERATE(false, true);
  if (encodes) glEnable(GL_FRAMEBUFFER_SRGB);
  glColor3f(0, 0, 0.2F);
  glRectf(-1, -1, 1, 1);
  glFlush();
  CHECK(shown(5, 5)[0] == (encodes ? 124 : 51));
}

TEST_CASE_METHOD(Client, "a pbuffer keeps its picture, to be copied into a window") {
  GLXFBConfig config = choose({GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT | GLX_WINDOW_BIT});
  GLXContext context = open(config);
  const std::array size{GLX_PBUFFER_WIDTH, 40, GLX_PBUFFER_HEIGHT, 30, 0};
  const GLXPbuffer pbuffer = glXCreatePbuffer(display, config, size.data());
  REQUIRE(glXMakeContextCurrent(display, pbuffer, pbuffer, context));
  draw_red_over_blue();
  REQUIRE(glXMakeContextCurrent(display, window, pbuffer, context));
  glXDestroyPbuffer(display, pbuffer);
  glRasterPos2f(-1, -1);
  glCopyPixels(0, 0, 40, 30, GL_COLOR);
  glXWaitGL();
  CHECK(shown(0, 14, 1, 2) == std::vector{red, blue});
  CHECK(last_x_error == 0);
}

TEST_CASE_METHOD(Client, "a pixmap has one buffer, whatever its config") {
  GLXFBConfig config = choose({GLX_DOUBLEBUFFER, True});
  window = XCreatePixmap(display, XDefaultRootWindow(display), 40, 30, 24);
  const GLXPixmap pixmap = glXCreatePixmap(display, config, window, nullptr);
  REQUIRE(glXMakeCurrent(display, pixmap, make_context(config)));
  draw_red_over_blue();
  glXWaitGL();
  CHECK(shown(0, 14, 1, 2) == std::vector{red, blue});
  glXDestroyPixmap(display, pixmap);
  CHECK(last_x_error == 0);
}

TEST_CASE_METHOD(Client, "text from glXUseXFont is the server's own, whatever the pixel store") {
  open(choose({}));
  const std::string text = "Ag j_%";
  XGCValues values{.foreground = 0xFFFFFF, .font = XLoadFont(display, "fixed")};
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 77);
  glXUseXFont(values.font, 0, 300, 1000);
  CHECK(integer(GL_UNPACK_ROW_LENGTH) == 77);
  glClear(GL_COLOR_BUFFER_BIT);
  glFlush();
  GC gc = XCreateGC(display, window, GCForeground | GCFont, &values);
  XDrawString(display, window, gc, 0, 15, text.data(), static_cast<int>(text.size()));
  XFreeGC(display, gc);
  const std::vector<unsigned long> expected = shown(0, 0, 40, 30);
  REQUIRE(expected != std::vector<unsigned long>(expected.size()));

  glRasterPos2f(-1, 0);
  glListBase(1000);
  glCallLists(static_cast<GLsizei>(text.size()), GL_UNSIGNED_BYTE, text.data());
  glFlush();
  CHECK(shown(0, 0, 40, 30) == expected);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE_METHOD(Client, "contexts share lists, and copy the state that a mask chooses") {
  GLXContext first = open(choose({}));
  glNewList(5, GL_COMPILE);
  glEndList();
  glCullFace(GL_FRONT);
  glDepthFunc(GL_GREATER);
  GLXContext second = make_context(choose({}), first);
  glXCopyContext(display, first, second, GL_POLYGON_BIT);
  REQUIRE(glXMakeCurrent(display, window, second));
  CHECK(glIsList(5));
  CHECK(integer(GL_CULL_FACE_MODE) == GL_FRONT);
  CHECK(integer(GL_DEPTH_FUNC) == GL_LESS);
}

TEST_CASE_METHOD(Client, "a context is current on one thread at a time") {
  GLXContext context = open(choose({}));
  Bool was_taken = True;
  std::thread([&] { was_taken = glXMakeCurrent(display, window, context); }).join();
  CHECK_FALSE(was_taken);
  CHECK(last_x_error == BadAccess);
}

TEST_CASE_METHOD(Client, "GLX grants each profile, which it ignores below 3.2") {
  using Catch::Matchers::StartsWith;
  constexpr int core = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
  constexpr int compatibility = GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
  open(choose({}));
  for (const auto& [version, asked, given] : {std::array{15, core, compatibility},
                                              {21, 0, compatibility},
                                              {32, core, core},
                                              {33, compatibility, compatibility}}) {
    CHECK_THAT(ask_for(version, asked), StartsWith("3.3"));
    CHECK(integer(GL_CONTEXT_PROFILE_MASK) == given);
  }
  ask_for(33, core, GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB);
  CHECK(integer(GL_CONTEXT_FLAGS) ==
        (GL_CONTEXT_FLAG_DEBUG_BIT | GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT));
  CHECK_THAT(ask_for(20, GLX_CONTEXT_ES2_PROFILE_BIT_EXT), StartsWith("OpenGL ES 2.0"));
  CHECK_THAT(ask_for(30, GLX_CONTEXT_ES2_PROFILE_BIT_EXT), StartsWith("OpenGL ES 3.0"));

  CHECK(ask_for(41, core).empty());
  CHECK(ask_for(31, GLX_CONTEXT_ES2_PROFILE_BIT_EXT).empty());
  CHECK(ask_for(33, core | compatibility).empty());
  CHECK(ask_for(25, compatibility).empty());
  CHECK(last_x_error == BadMatch);
}

}  // namespace
}  // namespace rc::test
