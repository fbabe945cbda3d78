// How a pixel got its colour, as the pipeline's own stages saw it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frame/fragment_ops.h"
#include "images/image.h"
#include "shader/code/code.h"

namespace rc::raster {

struct LookupRecord {
  std::string name;     // "units[0]", "base_map" or "normal_map"
  vec3 coordinates{0};  // s and t after the division by q, or a cube map's direction
  std::optional<float> level_of_detail;  // where the filters depend on it
  vec4 texel{0};                         // filtered
  std::optional<vec4> result;            // of a unit's environment
};

struct TestRecord {
  std::string name;  // "alpha_test", "stencil" or "depth"
  CompareFunc func = CompareFunc::always;
  double incoming = 0;  // the test passes if `incoming func reference`
  double reference = 0;
  bool passed = false;
};

struct VisibilityRecord {
  int light = 0;
  float share = 1;  // of the light that its shadow lets through
};

// The letters are those of docs/techniques.md. Under Pbr, the BRDF is F D G / (4 N.L N.V).
RC_ENUM(LightTerm, n_dot_l, n_dot_v, r_dot_v, n_dot_h, v_dot_h, D, F, G, t)
RC_ENUM(PbrLayer, base, transmission, sheen, clearcoat)

struct TermRecord {
  LightTerm term;
  std::vector<float> values;  // one, or a colour's three
};

// A light that is behind the surface, or gives no highlight, has only N.L.
struct LightRecord {
  int light = 0;
  std::optional<PbrLayer> layer;
  std::optional<std::uint32_t> vertex;  // in the mesh, under per-vertex lighting
  std::vector<TermRecord> terms;
};

// An assignment that a user's fragment shader made.
struct TraceRecord {
  shader::Assignment assignment;
  std::vector<shader::Word> words;  // a boolean's is 0 or not
};

struct FragmentRecord {
  std::size_t draw = 0;      // as Frame::draw() takes it
  std::size_t triangle = 0;  // or line, or point
  bool front_facing = true;
  double depth = 0;  // from 0 to 1
  std::optional<vec4> primary_color;
  std::optional<vec3> specular_color;
  std::optional<vec3> normal;  // in eye space, under per-pixel lighting
  std::vector<LightRecord> lights;
  std::vector<VisibilityRecord> visibilities;
  std::vector<LookupRecord> lookups;
  std::optional<float> fog_factor;
  std::vector<TraceRecord> trace;  // in order
  std::size_t untraced = 0;        // assignments past those that a trace has room for
  bool is_discarded = false;       // by its shader, so that it met no test
  vec4 color{0};                   // what reaches the tests and the blend
  std::vector<TestRecord> tests;   // in GL's order, up to the first that fails
  bool passed = false;
  Rgba8 color_before{0};
  Rgba8 color_after{0};
  std::uint8_t stencil_before = 0;
  std::uint8_t stencil_after = 0;
};

struct SampleHistory {
  ivec2 position{0};  // in the pixel's grid of samples
  int multisample = 0;
  std::vector<FragmentRecord> fragments;
  Rgba8 color{0};  // after the last fragment
};

struct PixelHistory {
  Rgba8 clear_color{0};
  std::vector<SampleHistory> samples;
  Rgba8 color{0};  // in the framebuffer: the rounded mean of the samples
};

}  // namespace rc::raster
