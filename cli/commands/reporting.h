// What check and compare share: the commands that they advise, and the writing of their reports.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output/file_writer.h"
#include "golden/results.h"

namespace rc::cli {

// Each with a space in front, and quoted for a shell.
std::string shell_words(const std::vector<std::string>& words);

// The same for a path, spelt so that no program takes it for an option.
std::string shell_path(const std::filesystem::path& path);

// Times `work`, which fills in `result`, and makes an exception that result's error.
ExitCode attempt(SceneResult& result, const std::function<void()>& work);

// Throws an InputError if two reports need standard output.
void require_one_output(const ReportOptions& options);

void print_results(const CheckResults& results, const ReportOptions& options);
void write_reports(const CheckResults& results, const ReportOptions& options,
                   const FileWriter& writer);

}  // namespace rc::cli
