// Results for people and for programs. docs/regression-testing.md describes each format.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "golden/results.h"

namespace rc {

struct TextStyle {
  bool color = false;
  bool brief = false;  // no passing scenes and no summary
};

std::string text_report(const CheckResults& results, TextStyle style = {});
std::string json_report(const CheckResults& results);
std::string junit_report(const CheckResults& results);

// The page needs no other file. But a server's content security policy may forbid embedded pictures
// and styles, as Jenkins's does, so it also links to copies of them.
struct HtmlReport {
  // Beside the page. It is hidden, so that no search of a folder takes the copies for inputs.
  static constexpr std::string_view linked_folder = ".linked";

  std::string page;
  std::map<std::string, std::string_view> linked_files;  // by name; they point into the results
};

HtmlReport html_report(const CheckResults& results);

// Whether a report would give a linked picture this name.
bool is_linked_picture(std::string_view name);

// Of two files that may have `outliers` pixels beyond the tolerance.
std::string text_report(const GoldenResult& comparison, std::int64_t outliers);
std::string json_report(const GoldenResult& comparison);

}  // namespace rc
