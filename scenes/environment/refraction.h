// How glass shows what is behind it: blended over it, or by looking it up in an earlier picture.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "frame/frame.h"

namespace rc {

// The draws that blend glass over a picture, in order.
std::vector<std::pair<PbrOutput, Blend>> glass_blends(bool is_picture_opaque);

// Adds the passes that draw what lies behind the glass among `draws`, each like `blank`. Returns a
// picture for each draw of PbrOutput::refracted, in order; it is null if that is out of view.
std::vector<TextureHandle> draw_behind_glass(std::vector<Draw> draws, const RenderPass& blank,
                                             Frame& frame);

// Hands those pictures to the same draws, in this or another list of them.
void show_behind_glass(std::span<const TextureHandle> pictures, std::span<Draw> draws);

}  // namespace rc
