// compare --update, and the commands that offer it.
#pragma once

#include <string>
#include <vector>

#include "cli/commands/picture_pairs.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output/file_writer.h"

namespace rc::cli {

// For a shell, with the options that decide which pictures fail.
std::string accept_all_command(const CompareOptions& options);

// Empty if the pair cannot be updated on its own.
std::string accept_pair_command(const PicturePair& pair);

// Why an update of these folders can only be a mistake, or nothing.
std::string objection_to_update(const CompareOptions& options,
                                const std::vector<PicturePair>& pairs);

// Under --update, each pair whose code is `different` has its expected picture written or deleted.
// With or without it, the expected pictures become the writer's inputs, which they must not be
// before. Gives the run's exit code.
ExitCode settle(const std::vector<PicturePair>& pairs, std::vector<SceneResult>& results,
                std::vector<ExitCode> codes, bool update, const FileWriter& writer);

}  // namespace rc::cli
