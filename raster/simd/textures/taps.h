// The two texels along an axis that a filter mixes (OpenGL 3.3, section 3.8.11).
#pragma once

#include "raster/simd/textures/filtering.h"

RC_SIMD_BEGIN

struct Tap {
  Int index;                  // in the image, or among its border's texels
  Mask is_before, is_beyond;  // it was, until it was clamped

  RC_INLINE Mask is_outside() const { return is_before | is_beyond; }
};

struct Taps {
  Tap first, second;
  Float share;  // of the second
};

constexpr bool reaches_border(Wrap mode) {
  return mode == Wrap::clamp || mode == Wrap::clamp_to_border;
}

struct TextureAxis {
  Wrap mode;
  int size;
  int border;  // texels at each end

  // From a coordinate that runs up to 1 to one that counts texels.
  RC_INLINE Float to_texels(Float s, int offset) const {
    const auto texels = static_cast<float>(size);
    return wrap(mode, offset == 0 ? s : s + static_cast<float>(offset) / texels) * texels;
  }

  RC_INLINE Taps around(Float u, Mask is_linear) const {
    // Rounding must not blur a lookup at a texel's centre, nor make it read three more.
    constexpr float slack = 1.0F / 1024;
    const auto end = static_cast<float>(size);
    const float past = mode == Wrap::clamp_to_border ? 0.5F : 0;
    u = clamp(u, -past, end + past);
    u = select(is_linear, u - 0.5F, min(u, end - 0.5F + 2 * past));
    const Float whole = floor(u + or_zero(is_linear, slack));
    const Int index = round_to_int(whole);
    return {tap(index), tap(index + 1), or_zero(is_linear & (u - whole > slack), u - whole)};
  }

  RC_INLINE Tap tap(Int index) const {
    const int last = size - 1;
    if (mode == Wrap::repeat) {
      index = select(index < 0, Int(last), select(index > last, Int(0), index));
    }
    const int reach = reaches_border(mode) ? border : 0;
    return {min(max(index, -reach), last + reach), index<-reach, index> last + reach};
  }
};

RC_SIMD_END
