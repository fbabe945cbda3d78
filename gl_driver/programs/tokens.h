// GL's tokens for what GLSL declares.
#pragma once

#include "frame/gl_tokens.h"
#include "shader/linked.h"

namespace rc {

RC_GL_TOKENS(shader::Stage, GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER)
RC_GL_TOKENS(shader::GeometryInput, GL_POINTS, GL_LINES, GL_LINES_ADJACENCY, GL_TRIANGLES,
             GL_TRIANGLES_ADJACENCY)
RC_GL_TOKENS(shader::GeometryOutput, GL_POINTS, GL_LINE_STRIP, GL_TRIANGLE_STRIP)

}  // namespace rc
