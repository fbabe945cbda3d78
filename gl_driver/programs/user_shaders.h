// The program in use, with all that it reads, in the seam's terms.
#pragma once

#include <vector>

#include "frame/user_shaders.h"

namespace rc::gl {

struct Context;

// One for each of the program's samplers. It may flush.
std::vector<TextureHandle> sampled_textures(Context& c);

// It takes the textures from the context's derived state.
UserShaders user_shaders(Context& c);

// Whether the program reads anything that changes without making derived state stale.
bool reads_unwatched_state(const Context& c);

// For the raster position and pixel rectangles, which go through one stage only.
UserShaders with_stage_alone(UserShaders shaders, shader::Stage stage);

}  // namespace rc::gl
