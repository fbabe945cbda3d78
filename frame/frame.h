// The seam between scenes and backends: an ordered list of draws, each with its complete state.
#pragma once

#include <string>
#include <vector>

#include "frame/fragment_ops.h"
#include "frame/mesh.h"
#include "frame/shading.h"
#include "images/image.h"

namespace rc {

RC_ENUM(Cull, none, back, front)
RC_ENUM(FrontFace, ccw, cw)

struct PolygonOffset {
  float factor = 0;
  float units = 0;
  bool operator==(const PolygonOffset&) const = default;
};

struct Draw {
  std::string label;  // its place in the scene, such as "objects[0].passes[1]"
  MeshHandle mesh;
  mat4 modelview{1};  // affine
  mat4 projection{1};
  std::vector<vec4> clip_planes;  // in eye space
  Cull cull = Cull::none;
  FrontFace front_face = FrontFace::ccw;
  PolygonOffset polygon_offset;
  Shading shading;
  FragmentOps ops;
};

// Depth starts at 1 and stencil at 0.
struct Frame {
  ivec2 size{640, 480};
  int sample_grid = 1;          // 1 to 4: drawn this many times larger, then shrunk to `size`
  vec4 background{0, 0, 0, 1};  // with straight alpha
  float lod_bias = 0;           // added to every mip level of detail
  std::vector<Draw> draws;

  Rgba8 clear_color() const { return to_rgba8({vec3(background) * background.a, background.a}); }
  bool is_opaque() const { return clear_color().a == 255; }
};

// Throws an InputError, which starts with the draw's label, for whatever GL would reject or leave
// undefined. Backends take only frames that pass.
void validate(const Frame& frame);

// What a frame's PNG holds: alpha is 255 under an opaque background, and otherwise straight.
Image to_picture(Image framebuffer, const Frame& frame);

}  // namespace rc
