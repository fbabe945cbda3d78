#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <regex>

#include "tests/glsl/programs.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {
namespace {

namespace fs = std::filesystem;

fs::path piglit_folder() {
  if (const char* chosen = std::getenv("PIGLIT_SOURCE_DIR")) return chosen;
  for (const fs::path& folder : fs::directory_iterator("/usr/lib")) {
    if (std::error_code ignored; fs::exists(folder / "piglit/generated_tests", ignored)) {
      return folder / "piglit";
    }
  }
  return {};
}

// As glslparsertest would try it, in the context that it would ask for.
std::string parser_error(const fs::path& path, const std::string& arguments) {
  using shader::Stage;
  const bool is_es = arguments.starts_with("1.00") || arguments.starts_with("3.00");
  const auto has = [&](const char* word) { return arguments.find(word) != arguments.npos; };
  const glsl::CompileOptions options{.unstated{is_es ? 100 : 110, is_es},
                                     .latest = is_es ? 0 : 330,
                                     .has_fixed_state = arguments < "1.40" || has("compatibility")};
  const Stage stage = path.extension() == ".vert"   ? Stage::vertex
                      : path.extension() == ".geom" ? Stage::geometry
                                                    : Stage::fragment;
  std::ifstream file(path);
  REQUIRE(file);
  try {
    std::vector units{
        glsl::compile(stage, {path, {std::istreambuf_iterator<char>(file), {}}}, options)};
    if (stage == Stage::geometry) {
      units.push_back(glsl::compile(Stage::vertex, {"", "#version 150\nvoid main() {}"}, options));
    }
    if (has("--check-link")) glsl::link(units);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST_CASE("piglit's compiler tests get their verdicts", "[.shared]") {
  const fs::path piglit = piglit_folder();
  if (piglit.empty()) {
    WARN("skipped: piglit is not installed");
    return;
  }
  const std::regex command(R"(DIR"/(\S+) (pass|fail) '?(.*))");
  int count = 0;
  for (const char* list : {"piglit-2.1.txt", "piglit-3.3.txt"}) {
    std::ifstream lines(shared_folder() / list);
    for (std::string line; std::getline(lines, line);) {
      std::smatch match;
      if (line.find("\tglslparsertest") == line.npos) continue;
      REQUIRE(std::regex_search(line, match, command));
      const std::string error = parser_error(piglit / match.str(1), match.str(3));
      INFO(match.str(1) << '\n' << error);
      CHECK(error.empty() == (match.str(2) == "pass"));
      ++count;
    }
  }
  CHECK(count > 0);
}

}  // namespace
}  // namespace rc::test
