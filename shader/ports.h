// Where the inputs and outputs of a user's shader lie.
#pragma once

#include <cstdint>

#include "base/enum.h"
#include "base/limits.h"

// The numbers of a draw's attributes.
namespace rc::attribute {
inline constexpr int position = 0;
inline constexpr int normal = 1;           // without it, (0, 0, 1)
inline constexpr int color = 2;            // without it, the state's colour
inline constexpr int secondary_color = 3;  // added after texturing, in an unlit draw
inline constexpr int fog_coordinate = 4;   // without it, the distance along the eye's axis
inline constexpr int texcoord = 5;         // plus TextureUnit::uv_set
// Toward growing u. The bitangent is w * cross(normal, tangent).
inline constexpr int tangent = texcoord + limits::texture_units;
inline constexpr int count = tangent + 1;  // of those that fixed function knows
inline constexpr int generic = count;      // plus OpenGL's number of a generic one
}  // namespace rc::attribute

namespace rc::shader {

// A flat varying has the value of its primitive's provoking vertex.
RC_ENUM(Interpolation, smooth, flat, noperspective)

// A port has four words. Those of a built-in variable come first in theirs.
namespace port {
enum : std::uint8_t {
  position,  // gl_Position; or gl_FragCoord, from the lower left, with centres on halves
  point_size,
  clip_vertex,
  clip_distances,  // two ports
  color = clip_distances + 2,
  back_color,  // a fragment reads only `color`, which is that of the side that shows
  secondary_color,
  back_secondary_color,
  fog_coordinate,
  layer,
  primitive_id,
  vertex_id,
  instance_id,
  front_facing,  // a boolean
  point_coordinates,
  pass_size,  // in pixels, as floats
  depth,
  texcoord,  // and one more for each further set
  varying = texcoord + limits::texture_units,
  draw_buffer = varying + limits::varyings,
  second_source = draw_buffer + limits::draw_buffers,  // for dual-source blending
  attribute,                                           // plus the attribute's number
};
}  // namespace port

// One word of an input or an output. Those of one port have one interpolation.
struct Pin {
  std::uint8_t port = 0;
  std::uint8_t component = 0;
  std::uint8_t vertex = 0;                              // of a geometry shader's input
  Interpolation interpolation = Interpolation::smooth;  // of a fragment shader's input
  bool is_centroid = false;                             // likewise
  bool is_stated =
      false;  // the interpolation of a built-in colour, which glShadeModel then leaves alone

  bool operator==(const Pin&) const = default;
};

}  // namespace rc::shader
