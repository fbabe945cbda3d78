// Whatever a program calls, the driver stays within its memory, which a sanitizer's build checks,
// and the pixels depend on nothing but the calls.
#include <cstdint>
#include <cstdlib>
#include <set>
#include <utility>
#include <vector>

#include "tests/gl_driver/canvas.h"
#include "tests/gl_driver/random_caller.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

void add_state_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto numbers = [&] { return &memory.numbers[r.random.integer(0, 999)]; };
  const auto unit = r.real(0, 1);
  const auto face = r.pick({GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
  const auto func = r.between(GL_NEVER, GL_ALWAYS);
  const auto stencil_op = r.pick({GL_KEEP, GL_REPLACE, GL_INCR, GL_DECR_WRAP, GL_INVERT});
  const auto factor = r.between(GL_SRC_COLOR, GL_SRC_ALPHA_SATURATE);
  const auto capability = r.pick({GL_ALPHA_TEST,
                                  GL_AUTO_NORMAL,
                                  GL_BLEND,
                                  GL_CLIP_PLANE0,
                                  GL_CLIP_PLANE5,
                                  GL_COLOR_LOGIC_OP,
                                  GL_COLOR_MATERIAL,
                                  GL_COLOR_SUM,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_FOG,
                                  GL_LIGHT0,
                                  GL_LIGHT1,
                                  GL_LIGHTING,
                                  GL_LINE_SMOOTH,
                                  GL_LINE_STIPPLE,
                                  GL_MAP1_VERTEX_4,
                                  GL_MAP2_COLOR_4,
                                  GL_MAP2_VERTEX_3,
                                  GL_NORMALIZE,
                                  GL_POINT_SMOOTH,
                                  GL_POINT_SPRITE,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_POLYGON_STIPPLE,
                                  GL_RESCALE_NORMAL,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST,
                                  GL_STENCIL_TEST_TWO_SIDE_EXT,
                                  GL_TEXTURE_1D,
                                  GL_TEXTURE_2D,
                                  GL_TEXTURE_3D,
                                  GL_TEXTURE_CUBE_MAP,
                                  GL_TEXTURE_RECTANGLE,
                                  GL_TEXTURE_GEN_S,
                                  GL_TEXTURE_GEN_Q});
  for (int i = 0; i < 6; ++i) r.add(i < 4 ? glEnable : glDisable, capability);
  r.add(glGetFloatv, r.between(0x0B00, 0x0DFF), memory.results.data());
  r.add(glPushAttrib, r.between(0, 0xFFFFF));
  r.add(glPopAttrib);
  r.add(glMatrixMode, r.between(GL_MODELVIEW, GL_TEXTURE));
  r.add(glPushMatrix);
  r.add(glPopMatrix);
  r.add(glLoadIdentity);
  r.add(glMultMatrixf, numbers);
  r.add(glRotatef, r.real(0, 360), unit, unit, unit);
  r.add(glFrustum, -1, 1, -1, 1, unit, 9);
  r.add(glViewport, r.between(-9, 9), r.between(-9, 9), r.between(0, 99), r.between(0, 99));
  r.add(glScissor, r.between(-9, 9), r.between(-9, 9), r.between(0, 99), r.between(0, 99));
  r.add(glDepthRange, unit, unit);
  r.add(glClipControl, r.between(GL_LOWER_LEFT, GL_UPPER_LEFT),
        r.between(GL_NEGATIVE_ONE_TO_ONE, GL_ZERO_TO_ONE));
  r.add(glLightfv, r.between(GL_LIGHT0, GL_LIGHT1), r.between(GL_AMBIENT, GL_QUADRATIC_ATTENUATION),
        numbers);
  r.add(glLightModelfv, r.between(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_LIGHT_MODEL_AMBIENT), numbers);
  r.add(glMaterialfv, face, r.pick({GL_DIFFUSE, GL_SPECULAR, GL_SHININESS}), numbers);
  r.add(glColorMaterial, face, r.between(GL_AMBIENT, GL_SPECULAR));
  r.add(glShadeModel, r.between(GL_FLAT, GL_SMOOTH));
  r.add(glFogfv, r.between(GL_FOG_INDEX, GL_FOG_COLOR), numbers);
  r.add(glPointSize, r.real(0, 9));
  r.add(glPointParameterfv, r.between(GL_POINT_SIZE_MIN, GL_POINT_DISTANCE_ATTENUATION), numbers);
  r.add(glLineWidth, r.real(0, 9));
  r.add(glLineStipple, r.between(0, 3), r.between(0, 0xFFFF));
  r.add(glCullFace, face);
  r.add(glPolygonMode, face, r.between(GL_POINT, GL_FILL));
  r.add(glPolygonOffset, unit, unit);
  r.add(glAlphaFunc, func, unit);
  r.add(glDepthFunc, func);
  r.add(glStencilFunc, func, r.between(0, 3), 0xFF);
  r.add(glStencilOp, stencil_op, stencil_op, stencil_op);
  r.add(glBlendFuncSeparate, factor, factor, factor, factor);
  r.add(glBlendEquation, r.between(GL_FUNC_ADD, GL_FUNC_REVERSE_SUBTRACT));
  r.add(glLogicOp, r.between(GL_CLEAR, GL_SET));
  r.add(glColorMask, 1, r.between(0, 1), 1, 1);
  r.add(glDepthMask, r.between(0, 1));
  r.add(glStencilMask, r.between(0, 0xFF));
  r.add(glActiveStencilFaceEXT, face);
  r.add(glSampleCoverage, unit, r.between(0, 1));
  r.add([&r] {
    const dvec4 plane = r.random.vector<4>(-1, 1);
    glClipPlane(r.random.chance() ? GL_CLIP_PLANE0 : GL_CLIP_PLANE5, &plane.x);
  });
}

void add_vertex_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto mode = r.between(GL_POINTS, GL_POLYGON);
  const auto coordinate = r.real(-1, 1);
  const auto name = r.between(0, 3);
  const auto type = r.between(GL_BYTE, GL_DOUBLE);
  const auto array = address(r, GL_ARRAY_BUFFER_BINDING, memory.numbers.data());
  const auto array_name = r.between(GL_VERTEX_ARRAY, GL_EDGE_FLAG_ARRAY);
  const auto buffer_target =
      r.pick({GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER});
  for (int i = 0; i < 6; ++i) {
    r.add([&r, &memory, mode] {
      glBegin(mode());
      for (int left = r.random.integer(0, 9); left > 0; --left) {
        if (r.random.chance(0.1F)) r.call_one();
        glColor4fv(&memory.numbers[r.random.integer(0, 999)]);
        glVertex3fv(&memory.numbers[r.random.integer(0, 999)]);
      }
      glEnd();
    });
  }
  r.add(glEnd);
  r.add(glVertex4f, coordinate, coordinate, coordinate, coordinate);
  r.add(glNormal3f, coordinate, coordinate, coordinate);
  r.add(glMultiTexCoord4f, r.between(GL_TEXTURE0, GL_TEXTURE2), coordinate, coordinate, coordinate,
        1);
  r.add(glEdgeFlag, r.between(0, 1));
  r.add(glRectf, coordinate, coordinate, coordinate, coordinate);
  r.add(glRasterPos3f, coordinate, coordinate, coordinate);
  r.add(glWindowPos2f, r.real(-9, 40), r.real(-9, 40));
  r.add(glVertexPointer, r.between(2, 4), type, r.between(0, 20), array);
  r.add(glColorPointer, r.between(3, 4), type, r.between(0, 20), array);
  r.add(glNormalPointer, type, r.between(0, 20), array);
  r.add(glTexCoordPointer, r.between(1, 4), type, r.between(0, 20), array);
  r.add(glEdgeFlagPointer, 0, array);
  r.add(glInterleavedArrays, r.between(GL_V2F, GL_T4F_C4F_N3F_V4F), 0, array);
  r.add(glEnableClientState, array_name);
  r.add(glDisableClientState, array_name);
  r.add(glPushClientAttrib, r.between(0, 3));
  r.add(glPopClientAttrib);
  r.add([&r, mode] { glDrawArrays(mode(), r.random.integer(0, 9), r.random.integer(-1, 30)); });
  r.add(glDrawElements, mode, r.between(0, 60), type,
        address(r, GL_ELEMENT_ARRAY_BUFFER_BINDING, memory.indices.data()));
  // No other call writes this buffer, since any other bytes would be indices past the arrays' ends.
  r.add([&r, &memory] {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, r.random.chance() ? 9 : 0);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, r.random.integer(0, 300), memory.indices.data(),
                 GL_STATIC_DRAW);
  });
  r.add(glBindBuffer, buffer_target, r.pick({0, 0, 0, 1, 2}));
  r.add(glBufferData, buffer_target, r.between(0, 2000), memory.numbers.data(), GL_STATIC_DRAW);
  r.add(glBufferSubData, buffer_target, r.between(0, 99), r.between(0, 99), memory.numbers.data());
  r.add(glMapBuffer, buffer_target, GL_READ_WRITE);
  r.add(glUnmapBuffer, buffer_target);
  r.add(glDeleteBuffers, 3, memory.indices.data());
  r.add(glMap1f, r.between(GL_MAP1_COLOR_4, GL_MAP1_VERTEX_4), 0, 1, 4, r.between(1, 31),
        memory.numbers.data());
  r.add(glMap2f, r.between(GL_MAP2_COLOR_4, GL_MAP2_VERTEX_4), 0, 1, 4, 3, 0, 1, 12, 3,
        memory.numbers.data());
  r.add(glMapGrid2f, 3, 0, 1, 3, 0, 1);
  r.add([&r] { glEvalMesh2(r.random.integer(GL_POINT, GL_FILL), -1, 3, 0, 2); });
  r.add(glEvalCoord1f, coordinate);

  // A list calls only earlier ones, since one that calls itself twice takes 2^64 steps.
  r.add(glNewList, name, r.between(GL_COMPILE, GL_COMPILE_AND_EXECUTE));
  for (int i = 0; i < 3; ++i) {
    r.add(glEndList);
    r.add([name] {
      const GLuint open = get_integer(GL_LIST_INDEX);
      const GLuint called = name();
      if (glGetError() == GL_NO_ERROR && (open == 0 || called < open)) glCallList(called);
    });
    r.add(glRenderMode, GL_RENDER);
  }
  r.add(glDeleteLists, name, 1);
  r.add(glRenderMode, r.between(GL_RENDER, GL_SELECT));
  r.add(glFeedbackBuffer, 99, r.between(GL_2D, GL_4D_COLOR_TEXTURE), memory.results.data());
  r.add(glSelectBuffer, 16, memory.hits.data());
  r.add(glPushName, name);
  r.add(glPopName);
  r.add(glBeginQuery, GL_SAMPLES_PASSED, name);
  r.add(glEndQuery, GL_SAMPLES_PASSED);
  r.add(glDeleteQueries, 9, memory.indices.data());
  r.add(glGetQueryObjectuiv, name, GL_QUERY_RESULT, memory.hits.data());
}

void add_pixel_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto side = r.pick({0, 1, 4, 4, 4, 5, 8, 18});
  const auto offset = r.between(-2, 6);
  const auto level = r.pick({0, 0, 0, 1, 2});
  const auto name = r.between(0, 3);
  const auto target = r.pick({GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                              GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE});
  const auto image = r.pick({GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE,
                             GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, GL_PROXY_TEXTURE_2D});
  const auto internal = r.pick({GL_RGBA, GL_RGB5, GL_ALPHA, GL_INTENSITY, GL_SRGB8,
                                GL_DEPTH_COMPONENT, GL_DEPTH24_STENCIL8});
  const auto format = r.pick({GL_RGBA, GL_BGR, GL_LUMINANCE, GL_COLOR_INDEX, GL_DEPTH_COMPONENT,
                              GL_STENCIL_INDEX, GL_DEPTH_STENCIL});
  const auto type = r.pick({GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_FLOAT, GL_BITMAP,
                            GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_INT_24_8});
  const auto source = address(r, GL_PIXEL_UNPACK_BUFFER_BINDING, memory.numbers.data());
  const auto bits =
      address(r, GL_PIXEL_UNPACK_BUFFER_BINDING, reinterpret_cast<GLubyte*>(memory.numbers.data()));
  const auto destination = address(r, GL_PIXEL_PACK_BUFFER_BINDING, memory.results.data());
  const auto framebuffer = r.pick({GL_FRAMEBUFFER, GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER});
  const auto attachment = r.pick({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT,
                                  GL_DEPTH_STENCIL_ATTACHMENT});
  const auto color_buffer =
      r.pick({GL_NONE, GL_FRONT, GL_FRONT_AND_BACK, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  const auto buffers = r.pick(
      {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT, GL_ACCUM_BUFFER_BIT});
  r.add(glActiveTexture, r.pick({GL_TEXTURE0, GL_TEXTURE0, GL_TEXTURE1}));
  r.add(glBindTexture, target, name);
  r.add(glDeleteTextures, 3, memory.indices.data());
  r.add(glTexImage1D, GL_TEXTURE_1D, level, internal, side, r.between(0, 1), format, type, source);
  r.add(glTexImage2D, image, level, internal, side, side, r.between(0, 1), format, type, source);
  r.add(glTexImage2D, image, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_FLOAT, source);
  r.add(glTexImage3D, GL_TEXTURE_3D, level, internal, side, side, 4, 0, format, type, source);
  r.add(glTexSubImage2D, image, level, offset, offset, side, side, format, type, source);
  r.add(glCopyTexImage2D, image, level, internal, offset, offset, side, side, 0);
  r.add(glCopyTexSubImage2D, image, level, offset, offset, offset, offset, side, side);
  r.add(glTexSubImage3D, GL_TEXTURE_3D, level, offset, offset, offset, side, side, 2, format, type,
        source);
  r.add(glCopyTexSubImage3D, GL_TEXTURE_3D, level, offset, offset, offset, offset, offset, side,
        side);
  r.add(glGetTexImage, image, level, format, type, destination);
  r.add(glGenerateMipmap, target);
  r.add(glTexParameteri, target, GL_TEXTURE_MIN_FILTER,
        r.pick({GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR}));
  r.add(glTexParameteri, target, GL_TEXTURE_WRAP_S,
        r.pick({GL_CLAMP, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER}));
  r.add(glTexParameterf, target,
        r.pick({GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_MAX_LEVEL, GL_TEXTURE_MIN_LOD,
                GL_TEXTURE_LOD_BIAS, GL_GENERATE_MIPMAP, GL_TEXTURE_MAX_ANISOTROPY_EXT}),
        level);
  r.add(glTexEnvi, GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
        r.pick({GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE}));
  r.add(glTexEnvi, GL_TEXTURE_ENV, GL_SRC0_RGB, r.between(GL_TEXTURE0, GL_TEXTURE2));
  r.add(glTexGeni, r.between(GL_S, GL_Q), GL_TEXTURE_GEN_MODE,
        r.between(GL_EYE_LINEAR, GL_SPHERE_MAP));
  r.add([&r] {
    glPixelStorei(r.random.integer(GL_UNPACK_SWAP_BYTES, GL_UNPACK_ALIGNMENT),
                  r.random.integer(-1, 2));
  });
  r.add(glPixelTransferf, r.between(GL_MAP_COLOR, GL_DEPTH_BIAS), r.real(0, 2));
  r.add(glPixelMapfv, r.between(GL_PIXEL_MAP_I_TO_I, GL_PIXEL_MAP_A_TO_A), side, source);
  r.add(glPixelZoom, r.real(-3, 3), r.real(-3, 3));
  r.add(glDrawPixels, side, side, format, type, source);
  r.add(glReadPixels, offset, offset, side, side, format, type, destination);
  r.add(glCopyPixels, offset, offset, side, side, r.between(GL_COLOR, GL_STENCIL));
  r.add(glBitmap, side, side, offset, offset, offset, offset, bits);
  r.add(glPolygonStipple, bits);
  r.add(glAccum, r.between(GL_ACCUM, GL_ADD), r.real(0, 1));
  r.add(glClear, buffers);
  r.add(glBindFramebufferEXT, framebuffer, name);
  r.add(glBindFramebuffer, GL_FRAMEBUFFER, 0);
  r.add(glDeleteFramebuffers, 3, memory.indices.data());
  r.add(glBindRenderbufferEXT, GL_RENDERBUFFER, name);
  r.add(glRenderbufferStorageMultisample, GL_RENDERBUFFER, r.pick({0, 4}), internal, side, side);
  r.add(glFramebufferRenderbuffer, framebuffer, attachment, GL_RENDERBUFFER, name);
  r.add(glFramebufferTexture2D, framebuffer, attachment, image, name, level);
  r.add(glFramebufferTextureLayer, framebuffer, attachment, name, level, offset);
  r.add(glDeleteRenderbuffers, 3, memory.indices.data());
  r.add(glDrawBuffer, color_buffer);
  r.add(glReadBuffer, color_buffer);
  r.add(glBlitFramebuffer, offset, offset, side, side, offset, offset, side, side, buffers,
        r.between(GL_NEAREST, GL_LINEAR));
  r.add(glFlush);
}

// Single calls seldom add up to a complete texture or framebuffer.
void add_whole_objects(RandomCaller& r, ProgramMemory& memory) {
  const auto side = r.pick({1, 2, 5, 8, 17});
  const auto name = r.between(1, 3);
  const auto source = address(r, GL_PIXEL_UNPACK_BUFFER_BINDING, memory.numbers.data());
  const auto target =
      r.pick({GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE});
  const auto format = r.pick({GL_RGBA, GL_RGB, GL_LUMINANCE_ALPHA, GL_DEPTH_COMPONENT});

  r.add([=] {
    const GLenum bound = target();
    const GLenum kept = format();
    const GLsizei size = side();
    if (bound == GL_TEXTURE_3D)
      glTexImage3D(bound, 0, kept, size, size, 3, 0, kept, GL_FLOAT, source());
    for (int face = 0; face < (bound == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face) {
      const GLenum image =
          bound == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : bound;
      glTexImage2D(image, 0, kept, size, size, 0, kept, GL_FLOAT, source());
    }
    glGenerateMipmap(bound);
    glEnable(bound);
  });
  r.add(glTexParameteri, target, GL_TEXTURE_COMPARE_MODE,
        r.pick({GL_NONE, GL_COMPARE_R_TO_TEXTURE}));

  r.add([=, &r] {
    const int samples = r.random.chance() ? 4 : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    for (const auto& [attachment, internal] :
         {std::pair(GL_COLOR_ATTACHMENT0, GL_RGBA8),
          std::pair(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8)}) {
      const GLsizei size = side();
      glBindRenderbuffer(GL_RENDERBUFFER, attachment);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, internal, size, size);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, attachment);
    }
  });
  r.add([=] {
    const GLuint texture = name();
    const GLenum kept = format();
    const GLsizei size = side();
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, kept, size, size, 0, kept, GL_FLOAT, source());
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    glFramebufferTexture2D(GL_FRAMEBUFFER,
                           kept == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, texture, 0);
  });
  for (int i = 0; i < 3; ++i) r.add(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, 0);
}

void add_draw_buffer_calls(RandomCaller& r, ProgramMemory& memory) {
  const auto name = r.between(1, 3);
  const auto number = r.between(0, 2);
  const auto flag = r.between(0, 1);
  const auto side = r.pick({1, 5, 17});
  const auto attachment = r.between(GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT2);
  const auto format = r.pick({GL_RGBA8, GL_SRGB8_ALPHA8, GL_RG16F, GL_RGBA32F, GL_R11F_G11F_B10F,
                              GL_RGBA16_SNORM, GL_RGB10_A2, GL_RGBA16I});
  const auto query = r.pick({GL_ANY_SAMPLES_PASSED, GL_PRIMITIVES_GENERATED, GL_TIME_ELAPSED});
  const auto switched = r.pick({GL_FRAMEBUFFER_SRGB, GL_SAMPLE_MASK});
  static constexpr std::array<GLenum, 3> buffers{GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT0,
                                                 GL_COLOR_ATTACHMENT1};

  r.add([=, &r] {
    const bool is_layered = r.random.chance(0.3F);
    const int samples = r.random.chance(0.3F) ? 4 : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, 4 + flag());
    for (const GLenum buffer : buffers) {
      const GLuint object = 10 + r.random.integer(0, 8);
      const GLsizei size = side();
      const GLenum kept = format();
      if (is_layered) {
        glBindTexture(GL_TEXTURE_2D_ARRAY, object + 20);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, kept, size, size, name(), 0, GL_RGBA, GL_FLOAT,
                     nullptr);
        glFramebufferTexture(GL_FRAMEBUFFER, buffer, object + 20, 0);
      } else {
        glBindRenderbuffer(GL_RENDERBUFFER, object);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, kept, size, size);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, buffer, GL_RENDERBUFFER, object);
      }
    }
    glDrawBuffers(name(), buffers.data());
  });
  r.add([=] {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 4 + flag());
    glBlitFramebuffer(0, 0, 17, 17, 0, 17, 17, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  });
  r.add(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, 0);
  r.add(glFramebufferTexture, GL_FRAMEBUFFER, attachment, name, number);
  r.add(glDrawBuffers, number, buffers.data());
  r.add(glInvalidateFramebuffer, GL_FRAMEBUFFER, number, buffers.data());
  r.add(glClearBufferfv, r.between(GL_COLOR, GL_DEPTH), number, memory.numbers.data());
  r.add(glClearBufferuiv, GL_COLOR, number, memory.indices.data());
  r.add(glClearBufferfi, GL_DEPTH_STENCIL, 0, r.real(0, 1), number);
  r.add(glEnablei, GL_BLEND, number);
  r.add(glDisablei, GL_BLEND, number);
  r.add(glColorMaski, number, flag, flag, flag, flag);
  r.add(glBlendFunc, r.pick({GL_ONE, GL_SRC1_COLOR}),
        r.pick({GL_SRC_ALPHA_SATURATE, GL_SRC1_ALPHA}));
  r.add(glEnable, switched);
  r.add(glDisable, switched);
  r.add(glSampleMaski, 0, r.between(0, 15));
  r.add(glClampColor, r.between(GL_CLAMP_VERTEX_COLOR, GL_CLAMP_READ_COLOR), flag);
  r.add(glStencilOpSeparate, r.between(GL_FRONT, GL_BACK), GL_KEEP, GL_INVERT, GL_INCR);
  r.add(glBeginQuery, query, r.between(3, 6));
  r.add(glEndQuery, query);
  r.add(glBeginConditionalRender, name, GL_QUERY_WAIT);
  r.add(glEndConditionalRender);
  r.add([] { glDeleteSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)); });
}

std::vector<Rgba8> make_random_calls(std::uint32_t seed, std::set<GLenum>& errors) {
  RandomCaller caller(seed);
  ProgramMemory memory(caller.random);
  add_state_calls(caller, memory);
  add_vertex_calls(caller, memory);
  add_pixel_calls(caller, memory);
  add_whole_objects(caller, memory);
  add_draw_buffer_calls(caller, memory);
  if (seed % 2 == 1) add_program_calls(caller, memory);
  Canvas canvas(40);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  for (int i = 0; i < 1000; ++i) {
    caller.call_one();
    errors.insert(glGetError());
  }
  return canvas.pixels();
}

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : fallback;
}

TEST_CASE("random calls, bad ones among them, give GL's errors and repeatable pixels") {
  const int first = setting("RENDER_CUBE_FIRST_SEED", 0);
  const int seeds = setting("RENDER_CUBE_RANDOM_CALL_SEEDS", 40);
  std::set<GLenum> errors;
  int pictures = 0;
  for (int seed = first; seed < first + seeds; ++seed) {
    CAPTURE(seed);
    const auto picture = make_random_calls(seed, errors);
    REQUIRE((picture == make_random_calls(seed, errors)));
    pictures += std::ranges::count(picture, picture[0]) < std::ssize(picture) ? 1 : 0;
  }
  CHECK(pictures > seeds / 2);
  errors.erase(GL_STACK_OVERFLOW);
  CHECK(errors == std::set<GLenum>{GL_NO_ERROR, GL_INVALID_ENUM, GL_INVALID_VALUE,
                                   GL_INVALID_OPERATION, GL_STACK_UNDERFLOW,
                                   GL_INVALID_FRAMEBUFFER_OPERATION});
}

}  // namespace
}  // namespace rc::test
