// The JSON of check and compare.
#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace rc::test {

using nlohmann::json;

TEST_CASE_METHOD(Shell, "compare's JSON has the figures") {
  write("a.png", plain_png({2, 1}, {1, 2, 3, 255}));
  write("b.png", plain_png({2, 1}, {1, 9, 3, 255}));
  CHECK(json::parse(expect(1, "render-cube compare a.png b.png --json --tolerance 2").out) ==
        json::parse(R"({"match": false, "expected_size": [2, 1], "actual_size": [2, 1],
          "tolerance": 2, "differing_pixels": 2, "pixels_beyond_tolerance": 2,
          "largest_difference": 7, "largest_at": [0, 0], "expected_color": [1, 2, 3, 255],
          "actual_color": [1, 9, 3, 255], "causes": []})"));
}

TEST_CASE_METHOD(Shell, "check's JSON has each scene's result") {
  write("s/a\"\xff.json", textured_card_scene());
  write("s/tex.png", plain_png({1, 1}, {0, 0, 200, 255}));
  succeed("render-cube check s --golden g --update");
  write("s/tex.png", plain_png({1, 1}, {0, 0, 100, 255}));
  write("s/b.json", "[]");
  write("g/old.png", "");
  json report = json::parse(expect(2, "render-cube check s --golden g --against egl --json").out);
  CHECK(report["passed"] == false);
  CHECK(report["counts"] == json::parse(R"({"passed": 0, "updated": 0, "failed": 1, "error": 1})"));
  CHECK(report["orphans"] == json::array({"g/old.png"}));
  CHECK(report["scenes"][0]["name"] == "a\"\uFFFD");
  CHECK(report["scenes"][1]["status"] == "error");
  json& frame = report["scenes"][0]["frames"][0];
  CHECK(frame["golden"]["state"] == "different");
  CHECK(frame["golden"]["difference"]["differing_pixels"] == 400);
  CHECK(frame["golden"]["causes"][0]["asset"] == "tex.png");
  CHECK(frame["against"]["agrees"] == true);
}

}  // namespace rc::test
