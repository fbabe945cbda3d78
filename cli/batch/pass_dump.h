#pragma once

#include <filesystem>

#include "cli/batch/renderers.h"
#include "cli/output/file_writer.h"
#include "cli/output/record.h"

namespace rc::cli {

// Saves the picture after each draw, under names that start with `prefix`. For a draw of an earlier
// pass, such as a shadow map's, it is that pass's picture.
void dump_passes(const Frame& frame, const std::filesystem::path& prefix, Record record,
                 Renderers::Loan& renderer, const FileWriter& writer);

}  // namespace rc::cli
