// Input past one of these is refused before anything is allocated for it.
#pragma once

#include <cstdint>

namespace rc::limits {

inline constexpr int image_side = 16384;
inline constexpr int sample_side = 30720;  // an image's side times that of its sample grid
inline constexpr int texture_side = 16384;
inline constexpr std::int64_t triangles = 50'000'000;  // or lines or points, in all passes
inline constexpr std::int64_t draws = 1'000'000;       // in a frame
inline constexpr int frames = 1'000'000;
inline constexpr std::int64_t scene_bytes = std::int64_t{256} << 20;
inline constexpr std::int64_t asset_bytes = (std::int64_t{2} << 30) - 1;
inline constexpr int json_depth = 64;
inline constexpr int lights = 8;
inline constexpr int shadow_taps = 8;  // a side
inline constexpr int texture_units = 8;
inline constexpr int clip_planes = 6;
inline constexpr int line_width = 255;  // in a pass's pixels
inline constexpr int point_size = 1024;

// Users' shaders.
inline constexpr int clip_distances = 8;
inline constexpr int generic_attributes = 16;
inline constexpr int varyings = 32;  // of four words
inline constexpr int draw_buffers = 8;
inline constexpr int samplers = 32;  // in a stage
inline constexpr int uniform_words = 65536;
inline constexpr int shader_bytes = 4 << 20;     // with all that it includes
inline constexpr int shader_tokens = 4'000'000;  // after macros are expanded
inline constexpr int shader_nesting = 256;
inline constexpr int shader_steps = 2'000'000;     // after functions are inlined
inline constexpr int shader_array_words = 65'536;  // of one variable, and of all indexed ones
inline constexpr int loop_passes = 1'000'000;

}  // namespace rc::limits
