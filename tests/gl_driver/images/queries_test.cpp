// Queries, conditional rendering and sync objects.
#include "tests/gl_driver/images/pbuffer.h"

namespace rc::egl_test {
namespace {

GLuint64 result_of(GLuint query) {
  GLuint64 result = 0;
  glGetQueryObjectui64v(query, GL_QUERY_RESULT, &result);
  return result;
}

}  // namespace

TEST_CASE_METHOD(Pbuffer, "draws, clears and blits depend on whether a query saw a sample") {
  for (const GLuint query : {1, 2}) {
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    fill_column(query == 1 ? 0 : -5);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
  }
  glBeginConditionalRender(1, GL_QUERY_NO_WAIT);
  fill_column(1);
  glEndConditionalRender();
  glBeginConditionalRender(2, GL_QUERY_NO_WAIT);
  clear_to({9, 0, 0, 0});
  glBlitFramebuffer(0, 0, 1, 8, 7, 0, 8, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  fill_column(2);
  glEndConditionalRender();
  fill_column(3);
  CHECK(reds_in_row(0) == Bytes{255, 255, 0, 255, 0, 0, 0, 0});
  CHECK(result_of(1) == 1);
  CHECK(result_of(2) == 0);
  glBeginQuery(GL_SAMPLES_PASSED, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(Pbuffer, "an elapsed time lies between the timestamps around it") {
  GLuint queries[3] = {};
  glGenQueries(3, queries);
  glQueryCounter(queries[0], GL_TIMESTAMP);
  glBeginQuery(GL_TIME_ELAPSED, queries[1]);
  fill_column(0);
  glEndQuery(GL_TIME_ELAPSED);
  glQueryCounter(queries[2], GL_TIMESTAMP);
  CHECK(result_of(queries[1]) > 0);
  CHECK(result_of(queries[0]) + result_of(queries[1]) <= result_of(queries[2]));
}

TEST_CASE_METHOD(Pbuffer, "a fence is signalled until it is deleted") {
  fill_column(0);
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  CHECK(glClientWaitSync(fence, 0, 0) == GL_ALREADY_SIGNALED);
  glDeleteSync(fence);
  CHECK_FALSE(glIsSync(fence));
  CHECK(glClientWaitSync(fence, 0, 0) == GL_WAIT_FAILED);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

}  // namespace rc::egl_test
