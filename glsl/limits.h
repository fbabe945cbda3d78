// What a program may use, besides base/limits.h. The gl_Max constants and glGet give these.
#pragma once

#include "base/limits.h"

namespace rc::limits {

inline constexpr int combined_samplers = 3 * samplers;
inline constexpr int varying_components = 4 * varyings;  // into or out of any stage
inline constexpr int uniform_components = 16384;         // in a stage, outside blocks
inline constexpr int uniform_blocks = 14;                // in a stage
inline constexpr int combined_uniform_blocks = 3 * uniform_blocks;
inline constexpr int uniform_block_bytes = 65536;
inline constexpr int geometry_vertices = 256;
inline constexpr int geometry_components = 1024;  // of all the vertices that one run emits
inline constexpr int dual_source_draw_buffers = 1;
inline constexpr int min_texel_offset = -8;
inline constexpr int max_texel_offset = 7;

// Transform feedback.
inline constexpr int interleaved_components = 128;
inline constexpr int separate_components = 4;
inline constexpr int separate_attributes = 4;

}  // namespace rc::limits
