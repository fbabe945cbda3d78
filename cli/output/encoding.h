#pragma once

#include <string>

#include "cli/options.h"
#include "cli/output/output_plan.h"
#include "cli/output/record.h"
#include "frame/backend.h"

namespace rc::cli {

// One frame's file, with its record or seal. The colours are as encode_picture() takes them. Throws
// an InputError for what the format cannot hold.
std::string encode_output(const Output& output, const Framebuffer& drawn, const Frame& frame,
                          const Encoding& encoding, const Record& record);

// The same for a picture with straight alpha that is no frame's.
std::string encode_colors(Image picture, bool is_opaque, FileFormat format,
                          const Encoding& encoding, const Record& record);

}  // namespace rc::cli
