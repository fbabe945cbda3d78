// From a framebuffer to the file that is kept.
#pragma once

#include <string>

#include "frame/frame.h"
#include "images/png.h"

namespace rc {

// Both take what to_picture() returns or, if the frame is opaque, the framebuffer itself.

// Whether nothing but the background shows.
bool is_blank(const Image& picture, const Frame& frame);

std::string encode_picture(const Image& picture, const Frame& frame, const PngText& text = {});

}  // namespace rc
