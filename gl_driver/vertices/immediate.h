// Begin, End and what comes between (section 2.6).
#pragma once

#include <vector>

#include "gl_driver/state/state.h"
#include "gl_driver/vertices/vertex_list.h"

namespace rc::gl {

struct Context;

// One of the commands that display lists compile into meshes.
struct VertexCall {
  static constexpr int begin = attribute::count;
  static constexpr int end = begin + 1;

  int what;  // one of those, or an attribute; the position makes a vertex
  GLenum mode = 0;
  vec4 value{0};
  bool is_one_command = false;  // up to its End, as glRect is: if the Begin fails, nothing follows
};

// The materials that glMaterial replaced between Begin and End, before vertex `end`.
struct MaterialRun {
  std::uint32_t end;
  std::array<MaterialState, 2> materials;
};

// Blocks are gathered into one draw for as long as nothing about that draw changes.
struct PendingDraw {
  VertexList vertices;
  Elements elements;
  Topology topology = Topology::triangles;
  AttributeSet touched = 0;  // current values that have been set since the last vertex

  // Of the open block.
  GLenum mode = GL_POINTS;
  std::uint32_t first_vertex = 0;
  std::vector<MaterialRun> material_runs;
};

// These execute, whether or not a list is being compiled.
void begin_block(Context& c, GLenum mode);
void end_block(Context& c);
void set_attribute(Context& c, int which, const vec4& value);
void execute(Context& c, const VertexCall& call);

// As the application's own call would: compiled, executed or both.
void issue(Context& c, const VertexCall& call);

// Between Begin and End too.
void set_materials(Context& c, const std::array<MaterialState, 2>& materials);

// Queues the blocks that have been gathered.
void close_pending_draw(Context& c);

}  // namespace rc::gl
