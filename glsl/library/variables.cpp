#include "glsl/library/variables.h"

#include "glsl/limits.h"

namespace rc::glsl {
namespace {

namespace port = shader::port;

constexpr int before_raster = in_vertex | in_geometry;
constexpr int first_texcoord = port::attribute + attribute::texcoord;
constexpr Since fixed = only_compatibility, desktop_130{130, never};
constexpr Since draw_instanced{never, never, Extension::ARB_draw_instanced};

// clang-format off
constexpr BuiltinVariable variable_table[] = {
  // name, type, port, input of, output of
  {"gl_Position", "vec4", port::position, in_geometry, before_raster},
  {"gl_PointSize", "float", port::point_size, in_geometry, before_raster},
  {"gl_ClipDistance", "float", port::clip_distances, in_geometry | in_fragment, before_raster,
   desktop_130, limits::clip_distances},
  {"gl_ClipVertex", "vec4", port::clip_vertex, in_geometry, before_raster, fixed},
  {"gl_FrontColor", "vec4", port::color, in_geometry, before_raster, fixed},
  {"gl_BackColor", "vec4", port::back_color, in_geometry, before_raster, fixed},
  {"gl_FrontSecondaryColor", "vec4", port::secondary_color, in_geometry, before_raster, fixed},
  {"gl_BackSecondaryColor", "vec4", port::back_secondary_color, in_geometry, before_raster, fixed},
  {"gl_TexCoord", "vec4", port::texcoord, in_geometry | in_fragment, before_raster, fixed,
   limits::texture_units},
  {"gl_FogFragCoord", "float", port::fog_coordinate, in_geometry | in_fragment, before_raster,
   fixed},

  {"gl_Vertex", "vec4", port::attribute + attribute::position, in_vertex, 0, fixed},
  {"gl_Normal", "vec3", port::attribute + attribute::normal, in_vertex, 0, fixed},
  {"gl_Color", "vec4", port::attribute + attribute::color, in_vertex, 0, fixed},
  {"gl_SecondaryColor", "vec4", port::attribute + attribute::secondary_color, in_vertex, 0, fixed},
  {"gl_FogCoord", "float", port::attribute + attribute::fog_coordinate, in_vertex, 0, fixed},
  {"gl_MultiTexCoord0", "vec4", first_texcoord + 0, in_vertex, 0, fixed},
  {"gl_MultiTexCoord1", "vec4", first_texcoord + 1, in_vertex, 0, fixed},
  {"gl_MultiTexCoord2", "vec4", first_texcoord + 2, in_vertex, 0, fixed},
  {"gl_MultiTexCoord3", "vec4", first_texcoord + 3, in_vertex, 0, fixed},
  {"gl_MultiTexCoord4", "vec4", first_texcoord + 4, in_vertex, 0, fixed},
  {"gl_MultiTexCoord5", "vec4", first_texcoord + 5, in_vertex, 0, fixed},
  {"gl_MultiTexCoord6", "vec4", first_texcoord + 6, in_vertex, 0, fixed},
  {"gl_MultiTexCoord7", "vec4", first_texcoord + 7, in_vertex, 0, fixed},
  {"gl_VertexID", "int", port::vertex_id, in_vertex, 0, since_130},
  {"gl_InstanceID", "int", port::instance_id, in_vertex, 0,
   {140, 300, Extension::ARB_draw_instanced}},
  {"gl_InstanceIDARB", "int", port::instance_id, in_vertex, 0, draw_instanced},

  {"gl_PrimitiveIDIn", "int", port::primitive_id, in_geometry, 0, since_150},
  {"gl_PrimitiveID", "int", port::primitive_id, in_fragment, in_geometry, since_150},
  {"gl_Layer", "int", port::layer, 0, in_geometry, since_150},

  {"gl_FragCoord", "vec4", port::position, in_fragment, 0},
  {"gl_FrontFacing", "bool", port::front_facing, in_fragment, 0},
  {"gl_PointCoord", "vec2", port::point_coordinates, in_fragment, 0},
  {"gl_Color", "vec4", port::color, in_fragment, 0, fixed},
  {"gl_SecondaryColor", "vec4", port::secondary_color, in_fragment, 0, fixed},
  {"gl_FragColor", "vec4", port::draw_buffer, 0, in_fragment, only_legacy},
  {"gl_FragData", "vec4", port::draw_buffer, 0, in_fragment, only_legacy, limits::draw_buffers},
  {"gl_FragDepth", "float", port::depth, 0, in_fragment, {110, 300}},
  {"gl_FragDepthEXT", "float", port::depth, 0, in_fragment,
   {never, never, Extension::EXT_frag_depth}},
};

constexpr Since desktop_110{110, never}, es_100{never, 100}, es_300{never, 300};

constexpr BuiltinConstant constant_table[] = {
  {"gl_MaxLights", limits::lights, fixed},
  {"gl_MaxClipPlanes", limits::clip_distances, fixed},
  {"gl_MaxTextureUnits", limits::texture_units, fixed},
  {"gl_MaxTextureCoords", limits::texture_units, fixed},
  {"gl_MaxClipDistances", limits::clip_distances, desktop_130},
  {"gl_MaxVertexAttribs", limits::generic_attributes},
  {"gl_MaxDrawBuffers", limits::draw_buffers},
  {"gl_MaxTextureImageUnits", limits::samplers},
  {"gl_MaxVertexTextureImageUnits", limits::samplers},
  {"gl_MaxGeometryTextureImageUnits", limits::samplers, since_150},
  {"gl_MaxCombinedTextureImageUnits", limits::combined_samplers},
  {"gl_MaxVertexUniformComponents", limits::uniform_components, desktop_110},
  {"gl_MaxGeometryUniformComponents", limits::uniform_components, since_150},
  {"gl_MaxFragmentUniformComponents", limits::uniform_components, desktop_110},
  {"gl_MaxVertexUniformVectors", limits::uniform_components / 4, es_100},
  {"gl_MaxFragmentUniformVectors", limits::uniform_components / 4, es_100},
  {"gl_MaxVaryingFloats", limits::varying_components, desktop_110},
  {"gl_MaxVaryingComponents", limits::varying_components, desktop_130},
  {"gl_MaxVaryingVectors", limits::varyings, es_100},
  {"gl_MaxVertexOutputComponents", limits::varying_components, since_150},
  {"gl_MaxVertexOutputVectors", limits::varyings, es_300},
  {"gl_MaxGeometryInputComponents", limits::varying_components, since_150},
  {"gl_MaxGeometryOutputComponents", limits::varying_components, since_150},
  {"gl_MaxGeometryVaryingComponents", limits::varying_components, since_150},
  {"gl_MaxGeometryOutputVertices", limits::geometry_vertices, since_150},
  {"gl_MaxGeometryTotalOutputComponents", limits::geometry_components, since_150},
  {"gl_MaxFragmentInputComponents", limits::varying_components, since_150},
  {"gl_MaxFragmentInputVectors", limits::varyings, es_300},
  {"gl_MinProgramTexelOffset", limits::min_texel_offset, since_130},
  {"gl_MaxProgramTexelOffset", limits::max_texel_offset, since_130},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> builtin_variables() { return variable_table; }
std::span<const BuiltinConstant> builtin_constants() { return constant_table; }

}  // namespace rc::glsl
