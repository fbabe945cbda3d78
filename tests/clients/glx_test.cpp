// A GLX program, to be run on our driver under an X server.
#include <array>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/catch.h"
// After Catch, for its macros.
#include <GL/glx.h>

namespace {

constexpr unsigned long red = 0xFF0000;
constexpr unsigned long blue = 0x0000FF;

int last_x_error = 0;

class Client {
 public:
  Client() {
    REQUIRE(display != nullptr);
    last_x_error = 0;
    XSetErrorHandler([](Display*, XErrorEvent* error) { return last_x_error = error->error_code; });
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() {
    glXMakeCurrent(display, None, nullptr);
    for (GLXContext context : contexts_) glXDestroyContext(display, context);
    XCloseDisplay(display);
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

  // Shows a window of 40x30 with a current context.
  GLXContext open(GLXFBConfig config) {
    XVisualInfo* visual = glXGetVisualFromFBConfig(display, config);
    const Window root = XDefaultRootWindow(display);
    XSetWindowAttributes values{
        .override_redirect = True,
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    window = XCreateWindow(display, root, 0, 0, 40, 30, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWOverrideRedirect, &values);
    XFree(visual);
    XMapWindow(display, window);
    REQUIRE(glXMakeCurrent(display, window, make_context(config)));
    return glXGetCurrentContext();
  }

  // What the server has, from the top left.
  std::vector<unsigned long> shown(int x, int y, int width = 1, int height = 1) const {
    XImage* image = XGetImage(display, window, x, y, width, height, AllPlanes, ZPixmap);
    REQUIRE(image != nullptr);
    std::vector<unsigned long> pixels(static_cast<std::size_t>(width) * height);
    for (int i = 0; i < width * height; ++i) {
      pixels[i] = XGetPixel(image, i % width, i / width) & 0xFFFFFF;
    }
    XDestroyImage(image);
    return pixels;
  }

  Display* const display = XOpenDisplay(nullptr);
  Window window = 0;

 private:
  std::vector<GLXContext> contexts_;
};

void draw_red_over_blue() {
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(1, 0, 0);
  glRectf(-1, 0, 1, 1);
}

int integer(GLenum name) {
  GLint value = -1;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace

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

TEST_CASE_METHOD(Client, "a core or later context is refused with an X error") {
  const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
      glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
  const std::array oldest{GLX_CONTEXT_MINOR_VERSION_ARB, 5, 0};
  GLXContext context = create(display, choose({}), nullptr, True, oldest.data());
  REQUIRE(context != nullptr);
  glXDestroyContext(display, context);

  const auto request =
      GENERATE(std::array{GLX_CONTEXT_MAJOR_VERSION_ARB, 2, 0},
               std::array{GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB, 0});
  CHECK(create(display, choose({}), nullptr, True, request.data()) == nullptr);
  CHECK(last_x_error != 0);
}
