#include "golden/report/reports.h"
#include "tests/support/catch.h"

namespace rc {

TEST_CASE("a failure in which no pixel differs is reported by its cause") {
  const Image picture({4, 4}, Rgba8(255));
  const PixelErrors errors = pixel_errors(picture, picture);
  const GoldenResult golden{
      .file = "g/chair.png",
      .state = GoldenState::different,
      .difference = measure_difference(picture, picture, errors),
      .causes = {{CauseKind::model, "the model is 100 times as large", "chair.glb"}},
      .evidence = evidence_of(picture, picture, errors, 0)};
  CheckResults results{.scenes = {{.name = "chair", .explain_command = "render-cube explain"}}};
  results.scenes[0].frames.push_back({.golden = golden});

  const std::string page = html_report(results).page;
  for (const std::string& report : {text_report(results), junit_report(results), page}) {
    CHECK_THAT(report, ContainsSubstring("the model is not the one that g/chair.png records") &&
                           ContainsSubstring("the model is 100 times as large") &&
                           ContainsSubstring("no pixel differs") &&
                           !ContainsSubstring("0 pixels") && !ContainsSubstring("--pixel"));
  }
  CHECK_THAT(page, ContainsSubstring("Expected and actual") &&
                       !ContainsSubstring(R"(<figure class="diff")"));
  CHECK_THAT(json_report(results), ContainsSubstring(R"("differing_pixels": 0)") &&
                                       ContainsSubstring(R"("asset": "chair.glb")"));
}

}  // namespace rc
