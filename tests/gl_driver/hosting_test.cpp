// The OSMesa door, and what host programs do around the driver.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <future>
#include <string>
#include <vector>

#include "raster/rasterizer.h"
#include "tests/gl_driver/canvas.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// Enough for every thread to have some of.
std::vector<Rgba8> busy_picture(int rounding = FE_TONEAREST) {
  Random random(1);
  std::vector<vec3> points(900);
  for (vec3& point : points) point = random.vector<3>();
  Canvas canvas(256);
  std::fesetround(rounding);
  glEnable(GL_DEPTH_TEST);
  glRotatef(7, 0, 0, 1);
  glScalef(255.3F, 255.3F, 0.7F);
  glBegin(GL_TRIANGLES);
  for (const vec3& point : points) {
    glColor3fv(&point.x);
    glVertex3fv(&point.x);
  }
  glEnd();
  return canvas.pixels();
}

// An empty setting is the same as none.
class Setting {
 public:
  Setting(const char* name, const std::string& value)
      : name_(name), before_(std::getenv(name) != nullptr ? std::getenv(name) : "") {
    setenv(name, value.c_str(), 1);
  }
  ~Setting() { setenv(name_, before_.c_str(), 1); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  const char* name_;
  std::string before_;
};

TEST_CASE("OSMesa writes the picture in the layout that the program asks for") {
  OSMesaContext context = OSMesaCreateContext(OSMESA_ARGB, nullptr);
  std::array<Rgba8, 6> pixels;
  pixels.fill(Rgba8(9));
  REQUIRE(OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, 2, 2));
  OSMesaPixelStore(OSMESA_ROW_LENGTH, 3);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthRange(0, 0);
  glColor4ub(1, 2, 3, 4);
  glRecti(0, 0, 1, 1);
  glFinish();
  CHECK(pixels == std::array{blank, Rgba8(4, 1, 2, 3), Rgba8(9), blank, blank, Rgba8(9)});

  ivec2 size;
  GLint bytes = 0;
  void* buffer = nullptr;
  REQUIRE(OSMesaGetDepthBuffer(context, &size.x, &size.y, &bytes, &buffer));
  REQUIRE(bytes == 4);
  CHECK(*static_cast<std::array<GLuint, 4>*>(buffer) ==
        std::array<GLuint, 4>{0xFFFFFF, 0xFFFFFF, 0xFFFFFF,
                              0});  // from the bottom, whatever OSMESA_Y_UP is
  OSMesaDestroyContext(context);
  CHECK(OSMesaGetCurrentContext() == nullptr);
  CHECK(glGetString(GL_VERSION) == nullptr);
}

TEST_CASE("OSMesa's depths have the bits that GL_DEPTH_BITS says") {
  const auto [asked, stencil, given] = GENERATE(
      table<int, int, int>({{8, 0, 16}, {16, 0, 16}, {16, 8, 24}, {24, 0, 24}, {32, 0, 24}}));
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, asked, stencil, 0, nullptr);
  Rgba8 pixel;
  REQUIRE(OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1));
  glClear(GL_DEPTH_BUFFER_BIT);
  CHECK(get_integer(GL_DEPTH_BITS) == given);
  ivec2 size;
  GLint bytes = 0;
  void* buffer = nullptr;
  REQUIRE(OSMesaGetDepthBuffer(context, &size.x, &size.y, &bytes, &buffer));
  REQUIRE(bytes == (given == 16 ? 2 : 4));
  GLint farthest = 0;
  std::memcpy(&farthest, buffer, bytes);
  CHECK(farthest == (1 << given) - 1);
  OSMesaDestroyContext(context);
}

TEST_CASE("OSMesa writes the picture when its context is switched or released, but not destroyed") {
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
  Rgba8 pixel = blank;
  const auto clear_to = [&](Rgba8 color) {
    REQUIRE(OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1));
    glClearColor(color.x, color.y, color.z, color.w);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  clear_to(red);
  const Canvas other;
  CHECK(pixel == red);
  clear_to(green);
  OSMesaMakeCurrent(nullptr, nullptr, 0, 0, 0);
  CHECK(pixel == green);
  clear_to(blue);
  OSMesaDestroyContext(context);
  CHECK(pixel == green);
}

TEST_CASE("OSMesa grants both profiles up to 3.3, or up to a version that is claimed") {
  const auto profile_for = [](int profile, int version) {
    const std::array attributes{OSMESA_PROFILE,
                                profile,
                                OSMESA_CONTEXT_MAJOR_VERSION,
                                version / 10,
                                OSMESA_CONTEXT_MINOR_VERSION,
                                version % 10,
                                0};
    OSMesaContext context = OSMesaCreateContextAttribs(attributes.data(), nullptr);
    Rgba8 pixel;
    if (!OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1)) return 0;
    CHECK(get_integer(GL_MAJOR_VERSION) * 10 + get_integer(GL_MINOR_VERSION) >= version);
    const GLint mask = get_integer(GL_CONTEXT_PROFILE_MASK);
    OSMesaDestroyContext(context);
    return mask;
  };
  for (const int version : {10, 21, 33}) {
    CHECK(profile_for(OSMESA_COMPAT_PROFILE, version) == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    CHECK(profile_for(OSMESA_CORE_PROFILE, version) == GL_CONTEXT_CORE_PROFILE_BIT);
  }
  CHECK(profile_for(OSMESA_CORE_PROFILE, 41) == 0);
  const Setting setting("RENDER_CUBE_CLAIM_VERSION", "4.1");
  CHECK(profile_for(OSMESA_CORE_PROFILE, 41) == GL_CONTEXT_CORE_PROFILE_BIT);
  CHECK(profile_for(OSMESA_CORE_PROFILE, 42) == 0);
}

TEST_CASE("an extension's name for a command finds that command") {
  CHECK(OSMesaGetProcAddress("glBindBufferARB") == OSMesaGetProcAddress("glBindBuffer"));
  CHECK(OSMesaGetProcAddress("glBindBuffer") != nullptr);
  CHECK(OSMesaGetProcAddress("glBindBuffe") == nullptr);
}

TEST_CASE("pictures are the same on several threads, in a forked child and under any rounding") {
  const auto expected = busy_picture();
  std::array<std::future<std::vector<Rgba8>>, 3> others;
  for (auto& other : others) other = std::async(std::launch::async, busy_picture, FE_TONEAREST);
  for (auto& other : others) CHECK((other.get() == expected));

  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(busy_picture() == expected ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);

  const auto rounded_up = busy_picture(FE_UPWARD);
  const volatile float tiny = 1e-20F;
  const volatile float sum = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  CHECK(sum > 1);
  CHECK((rounded_up == expected));
}

TEST_CASE("pictures are the same for every instruction set and number of threads") {
  const auto expected = busy_picture();
  for (const char* jobs : {"1", "2", "7"}) {
    const Setting setting("RENDER_CUBE_JOBS", jobs);
    CHECK((busy_picture() == expected));
  }
  for (const auto& name : raster::simd_targets()) {
    const Setting setting("RENDER_CUBE_SIMD", std::string(name));
    CHECK((busy_picture() == expected));
  }
}

TEST_CASE("a bad setting in the environment gives no context") {
  const Setting setting(GENERATE("RENDER_CUBE_JOBS", "RENDER_CUBE_SIMD"), "many");
  CHECK(OSMesaCreateContext(OSMESA_RGBA, nullptr) == nullptr);
}

// A sanitizer holds on to freed memory.
#ifndef RENDER_CUBE_SANITIZED
std::int64_t resident_bytes() {
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

TEST_CASE("memory stays flat in a program that never flushes") {
  const Canvas canvas(4);
  const auto draw_frames = [](int count) {
    for (int frame = 0; frame < count; ++frame) {
      Canvas::clear();
      glLoadIdentity();
      for (int i = 0; i < 4; ++i) {
        glTranslatef(0.5, 0, 0);
        glRecti(0, 0, 1, 1);
      }
    }
  };
  draw_frames(2000);
  const std::int64_t before = resident_bytes();
  draw_frames(10000);
  CHECK(resident_bytes() - before < 4 << 20);
}
#endif

}  // namespace
}  // namespace rc::test
