// Primitives, and all that decides how they are drawn.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/shared.h"
#include "frame/fragment_ops.h"
#include "frame/primitives.h"
#include "frame/rasterization.h"
#include "frame/rect.h"
#include "frame/shading.h"
#include "frame/user_shaders.h"

namespace rc {

// What happens to a normal's length after the inverse transpose of the modelview matrix.
RC_ENUM(NormalScaling, normalize, rescale, none)

// A backend plans a state once for all the draws of a pass that share it.
struct DrawState {
  Shading shading;
  FragmentOps ops;
  std::optional<Fog> fog;
  PolygonRasterization polygons;
  LineRasterization lines;
  PointRasterization points;
  std::vector<vec4> clip_planes;  // in eye space
  NormalScaling normals = NormalScaling::normalize;
  bool multisample = true;             // if not, a pixel's samples are all at its centre
  bool clamps_depth = false;           // in place of clipping at the near and far planes
  bool first_vertex_provokes = false;  // of a line; a triangle's indices can be turned instead
  UserShaders shaders;
  bool operator==(const DrawState&) const = default;
};

struct DepthRange {
  double near = 0;  // both from 0 to 1
  double far = 1;
  bool clips_at_zero = false;  // the near plane is at z = 0, not z = -w (ARB_clip_control)
  bool operator==(const DepthRange&) const = default;
};

struct Draw {
  std::string label;  // its place in the scene, such as "objects[0].passes[1]"
  PrimitivesHandle primitives;
  mat4 modelview{1};
  mat4 projection{1};
  Shared<DrawState> state;
  std::optional<Rect> viewport;  // without one, the whole pass
  std::optional<Rect> scissor;
  DepthRange depth_range;

  // In a pass that has a G-buffer, a fragment that passes the tests writes it, unless this is 0.
  std::uint32_t id = 0;

  // Edges would hide faces, and the polygon offset that lets them show would reorder those. So the
  // G-buffer is drawn without the edges, and with this offset in place of the state's.
  bool is_edges = false;
  std::optional<PolygonOffset> gbuffer_offset;

  // An occlusion query, to which the rasterizer adds the samples that pass the tests.
  std::shared_ptr<std::atomic<std::uint64_t>> samples_passed;

  // For shaders. The primitives are drawn once for each instance.
  std::uint32_t instances = 1;
  std::uint32_t first_instance = 0;
  std::uint32_t triangles_per_id = 1;  // 2 where quads were split, for gl_PrimitiveID
};

}  // namespace rc
