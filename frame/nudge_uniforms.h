// Only a shader can move what it draws. One that is to be compared with OpenGL declares these, as
// vec2, and moves by them.
#pragma once

#include <string_view>

namespace rc {

inline constexpr std::string_view clip_shift_uniform = "rc_clip_shift";    // for gl_Position
inline constexpr std::string_view pixel_shift_uniform = "rc_pixel_shift";  // for gl_FragCoord

}  // namespace rc
