// One stage of a scene's shader as text, and what is written around a user's own.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>

#include "glsl/glsl.h"

namespace rc {

struct StageText {
  shader::Stage stage = shader::Stage::fragment;
  glsl::Source source;
  glsl::CompileOptions options;

  glsl::UnitHandle compile() const { return glsl::compile(stage, source, options); }
  std::string whole() const { return glsl::portable_text(stage, source, options); }
};

// The names of the variables that we add start with this.
inline constexpr std::string_view own_prefix = "rc_";

inline std::string_view without_own_prefix(std::string_view name) {
  return name.substr(name.starts_with(own_prefix) ? own_prefix.size() : 0);
}

// "file:line:column".
inline std::string place_of(const shader::SourceLine& where) {
  return fmt::format("{}:{}:{}", where.file, where.line, where.column);
}

using glsl::type_of;

// If a fragment shader has mainImage and no main, declares what Shadertoy would, and calls it.
using CubeChannels = std::array<bool, 4>;
void complete_shadertoy(StageText& fragment, const CubeChannels& is_cube);

// A vertex shader in the fragment shader's version, which hands on what that declares. Throws an
// InputError if that is something else.
StageText standard_vertex_shader(const glsl::Unit& fragment, bool has_clip_planes);

// What a scene needs of a shader besides the work that it was written for.
struct Adjustments {
  bool supersamples = false;  // rc_grid: lengths in pixels count the picture's, not the pass's
  bool shifts = false;        // the uniforms of frame/nudge_uniforms.h
  bool paints = false;        // rc_paint: its colour and its alpha, unless negative, are drawn

  bool operator==(const Adjustments&) const = default;
};

// Wraps the two texts that `plain` was linked from. What it computes keeps its bits.
void adjust(StageText& vertex, StageText& fragment, const shader::Linked& plain,
            glsl::Version version, const Adjustments& adjustments);

}  // namespace rc
