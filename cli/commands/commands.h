// One function to a command. Each throws what it cannot report itself.
#pragma once

#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output/file_writer.h"

namespace rc::cli {

ExitCode run(const RenderOptions& options, const FileWriter& writer);
ExitCode run(const CompareOptions& options, const FileWriter& writer);
ExitCode run(const CheckOptions& options, const FileWriter& writer);
ExitCode run(const ExplainOptions& options);
ExitCode run(const ValidateOptions& options);
ExitCode run(const InfoOptions& options);
ExitCode run(const RunOptions& options);

}  // namespace rc::cli
