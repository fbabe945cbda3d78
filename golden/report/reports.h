// Results for people and for programs. docs/regression-testing.md describes each format.
#pragma once

#include <cstdint>
#include <string>

#include "golden/file_comparison.h"
#include "golden/results.h"

namespace rc {

struct TextStyle {
  bool color = false;
  bool brief = false;  // no passing scenes and no summary
};

std::string text_report(const CheckResults& results, TextStyle style = {});
std::string json_report(const CheckResults& results);
std::string junit_report(const CheckResults& results);

// One page that needs no other file.
std::string html_report(const CheckResults& results);

// Of two files that may have `outliers` pixels beyond the tolerance.
std::string text_report(const FileComparison& comparison, std::int64_t outliers);
std::string json_report(const FileComparison& comparison, std::int64_t outliers);

}  // namespace rc
