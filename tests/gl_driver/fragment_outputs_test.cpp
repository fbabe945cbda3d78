// From shaders' outputs, and fixed function's unclamped colours, to a framebuffer object.
#include <array>
#include <initializer_list>
#include <vector>

#include "tests/gl_driver/programs.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// It is left bound.
GLuint filled_texture(GLenum format, const vec4& color, int side = 16) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  const std::vector<vec4> texels(side * side, color);
  glTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, GL_RGBA, GL_FLOAT, texels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

// Binds a new framebuffer that draws into a renderbuffer of each format.
GLuint draw_into(std::initializer_list<GLenum> formats, int samples = 0) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  std::vector<GLenum> buffers;
  for (const GLenum format : formats) {
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, 16, 16);
    buffers.push_back(GL_COLOR_ATTACHMENT0 + buffers.size());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, buffers.back(), GL_RENDERBUFFER, name);
  }
  glDrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
  return framebuffer;
}

template <class Color = vec4>
Color color_in(int attachment, GLenum format = GL_RGBA, GLenum type = GL_FLOAT) {
  Color color(0);
  glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
  glReadPixels(1, 1, 1, 1, format, type, &color);
  return color;
}

void fill_target() { glRecti(0, 0, 16, 16); }

TEST_CASE("each output of a shader reaches its draw buffer, in that buffer's type") {
  const Canvas canvas;
  draw_into({GL_RGBA16F, GL_RGBA8I, GL_RG32UI, GL_RGBA32F});
  const vec4 untouched(9, 8, 7, 6);
  glClearBufferfv(GL_COLOR, 3, &untouched.x);
  glBlendFunc(GL_ONE, GL_ONE);
  glEnable(GL_BLEND);
  use({.fragment = R"(#version 330
    layout(location = 0) out vec4 halves;
    layout(location = 1) out ivec4 bytes;
    layout(location = 2) out uvec4 words;
    void main() {
      halves = vec4(-3, 100, 0.25, 1); bytes = ivec4(-200, -5, 5, 200); words = uvec4(0xFFFFFFFFu);
    })"});
  fill_target();
  fill_target();
  CHECK(color_in(0) == vec4(-6, 200, 0.5, 2));
  CHECK(color_in<glm::ivec4>(1, GL_RGBA_INTEGER, GL_INT) == glm::ivec4(-128, -5, 5, 127));
  CHECK(color_in<glm::uvec4>(2, GL_RGBA_INTEGER, GL_UNSIGNED_INT) == glm::uvec4(~0U, ~0U, 0, 1));
  CHECK(color_in(3) == untouched);
  glUseProgram(0);
  fill_target();
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("a shader's second source is a factor of blending, for one draw buffer") {
  const Canvas canvas;
  draw_into({GENERATE(GLenum{GL_RGBA8}, GLenum{GL_RGBA32F})});
  glClearColor(0, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  use({.fragment = R"(#version 330
    layout(location = 0, index = 0) out vec4 color;
    layout(location = 0, index = 1) out vec4 share;
    void main() { color = vec4(1, 0, 0, 0); share = vec4(1, 1, 0, 0); })"});
  glBlendFunc(GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR);
  glEnable(GL_BLEND);
  fill_target();
  CHECK(color_in(0) == vec4(1, 0, 1, 1));
  CHECK(get_integer(GL_BLEND_DST_RGB) == GL_ONE_MINUS_SRC1_COLOR);
  draw_into({GL_RGBA8, GL_RGBA8});
  fill_target();
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("alpha-to-one applies to every draw buffer") {
  const Canvas canvas;
  const GLuint samples = draw_into({GL_RGBA8, GL_RGBA8, GL_RGBA16F}, 4);
  use({.fragment =
           "void main() { for (int i = 0; i < 3; ++i) gl_FragData[i] = vec4(1, 0, 0, 0); }"});
  glEnable(GL_SAMPLE_ALPHA_TO_ONE);
  fill_target();
  for (const int attachment : {0, 1, 2}) {
    const GLuint resolved = draw_into({GL_RGBA32F});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, samples);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
    glBlitFramebuffer(0, 0, 16, 16, 0, 0, 16, 16, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    CHECK(color_in(0) == vec4(1, 0, 0, 1));
  }
}

TEST_CASE("two textures can each be drawn from the other, many times before a flush") {
  const Canvas canvas;
  const GLenum format = GENERATE(GL_RGBA8, GL_RGBA16F);
  const std::array textures{filled_texture(format, vec4(0)), filled_texture(format, vec4(0))};
  use({.fragment = "uniform sampler2D last; void main() { gl_FragColor = texture2D(last, "
                   "vec2(0.5)) + 0.2; }"});
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  for (int step = 0; step < 4; ++step) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[step % 2],
                           0);
    glBindTexture(GL_TEXTURE_2D, textures[1 - step % 2]);
    fill_target();
  }
  CHECK(color_in(0).r == Approx(0.8).margin(0.002));
}

TEST_CASE("a depth buffer that stays attached is sampled as the draws before left it") {
  const Canvas canvas(200);
  filled_texture(GL_RGBA8, vec4(0), 200);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                         get_integer(GL_TEXTURE_BINDING_2D), 0);
  const GLuint depths = filled_texture(GL_RGBA8, vec4(0));
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 200, 200, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
  glDepthFunc(GL_ALWAYS);
  const auto write_depth = [](double depth) {
    glUseProgram(0);
    glEnable(GL_DEPTH_TEST);
    glDepthRange(depth, depth);
    glRecti(0, 8, 200, 200);
    glDisable(GL_DEPTH_TEST);
  };
  write_depth(0.2);
  use({.fragment = "uniform sampler2D depths; void main() { gl_FragColor = texture2D(depths, "
                   "vec2(0.9, 0.1)) + texture2D(depths, vec2(0.9)); }"});
  glRecti(0, 0, 4, 4);
  write_depth(0.1);
  CHECK(color_in(0).r == Approx(0.4).margin(0.003));
}

TEST_CASE("fixed function goes beyond 0 to 1 in a float buffer, unless it is told to clamp") {
  const Canvas canvas;
  draw_into({GL_RGBA32F});
  filled_texture(GL_RGBA32F, {8, -4, 1, 1});
  glEnable(GL_TEXTURE_2D);
  glColor4f(0.5F, 1, 3, 1);
  fill_target();
  CHECK(color_in(0) == vec4(4, -4, 1, 1));
  glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
  fill_target();
  CHECK(color_in(0) == vec4(4, -4, 3, 1));
  glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
  CHECK(color_in(0) == vec4(1, 0, 1, 1));
  glClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
  glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
  fill_target();
  CHECK(color_in(0).g == 0);
}

TEST_CASE("a texel above 1 is scaled by fixed function before it is clamped") {
  Canvas canvas;
  filled_texture(GL_RGBA16F, {4, 16, -1, 1});
  glEnable(GL_TEXTURE_2D);
  glColor3f(0.1F, 0.1F, 0.1F);
  fill_target();
  CHECK(canvas.at(1, 1) == Rgba8(102, 255, 0, 255));
}

TEST_CASE("a float buffer gets the environments, colour sum and fog that a fixed-point one does") {
  const Canvas canvas;
  Random random(5);
  const auto pick = [&](std::initializer_list<GLint> names) {
    return names.begin()[random.integer(0, static_cast<int>(names.size()) - 1)];
  };
  const std::array framebuffers{draw_into({GL_RGBA16}), draw_into({GL_RGBA32F})};
  glEnable(GL_TEXTURE_2D);
  glTranslatef(0, 0, -0.5F);
  for (int i = 0; i < 40; ++i) {
    filled_texture(
        pick({GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY}),
        random.vector<4>(), 1);
    const auto set = [](GLenum name, GLint value) { glTexEnvi(GL_TEXTURE_ENV, name, value); };
    const GLint mode =
        i % 2 == 0 ? GL_COMBINE : pick({GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD});
    set(GL_TEXTURE_ENV_MODE, mode);
    set(GL_COMBINE_RGB,
        pick({GL_MODULATE, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB}));
    set(GL_COMBINE_ALPHA, pick({GL_REPLACE, GL_ADD, GL_INTERPOLATE}));
    set(GL_SRC0_RGB + i % 3, pick({GL_TEXTURE, GL_TEXTURE0, GL_CONSTANT, GL_PRIMARY_COLOR}));
    set(GL_OPERAND0_RGB + i % 3,
        pick({GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA}));
    const std::array colors{random.vector<4>(), random.vector<4>(), random.vector<4>(),
                            random.vector<4>(0, 0.1F)};
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, &colors[0].x);
    glFogfv(GL_FOG_COLOR, &colors[1].x);
    glColor4fv(&colors[2].x);
    glSecondaryColor3fv(&colors[3].x);
    glFogi(GL_FOG_MODE, pick({GL_EXP, GL_EXP2, GL_LINEAR}));

    // These may leave the range, and only one of the two would then clamp before the fog.
    const bool is_plain = mode == GL_COMBINE || mode == GL_ADD;
    for (const GLenum stage : {GL_FOG, GL_COLOR_SUM}) is_plain ? glDisable(stage) : glEnable(stage);
    std::array<vec4, 2> results;
    for (const int k : {0, 1}) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[k]);
      fill_target();
      results[k] = glm::clamp(color_in(0), 0.0F, 1.0F);
    }
    REQUIRE(glm::distance(results[0], results[1]) < 0.003);
  }
}

}  // namespace
}  // namespace rc::test
