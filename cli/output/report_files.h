#pragma once

#include <filesystem>
#include <optional>

#include "cli/output/file_writer.h"

namespace rc::cli {

// For the very start of a command with --junit PATH or --report DIR. An earlier run's reports
// become ones that say this run did not finish, so that stopping early leaves nothing green behind.
// Throws an InputError if a report would replace a picture, a scene or a model: a scene that is
// broken or filtered out never says which files are its own.
void begin_reports(const std::optional<std::filesystem::path>& junit,
                   const std::optional<std::filesystem::path>& report_folder,
                   const FileWriter& writer);

}  // namespace rc::cli
