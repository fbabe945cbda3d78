#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "cli/batch/renderers.h"
#include "cli/output/file_writer.h"
#include "cli/output/record.h"

namespace rc::cli {

// Saves the picture after each draw, under names that start with `prefix`. For a draw of an earlier
// pass, such as a shadow map's, it is that pass's picture. Returns the files.
std::vector<std::filesystem::path> dump_passes(const Frame& frame,
                                               const std::filesystem::path& prefix, Record record,
                                               Renderers::Loan& renderer, const FileWriter& writer);

// The dumps in `folder`, other than those just `written`, that are not of the scene of `record`.
std::vector<std::filesystem::path> find_stale_dumps(const std::filesystem::path& folder,
                                                    const std::set<std::filesystem::path>& written,
                                                    const Record& record);

}  // namespace rc::cli
