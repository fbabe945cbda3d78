#include <fmt/format.h>

#include "base/files.h"
#include "tests/cli/shell.h"
#include "tests/support/gl_backends.h"

namespace rc::test {
namespace {

const std::string check_folder = "render-cube check s --golden g ";
const std::string green_card = R"("passes": [{"color": "#00ff00"}])";

std::string advised_explain(const std::string& report) {
  const std::size_t start = report.find("render-cube explain");
  return report.substr(start, report.find('\n', start) - start);
}

// The page's commands that accept changes: first all of them, then each scene's.
const std::string accept_commands =
    R"(sed -n 's|.*command accept.*<code>\(.*\)</code>.*|\1|p' r/index.html)";

}  // namespace

TEST_CASE_METHOD(Shell, "a missing golden fails, and only --update writes one") {
  write("s/still.json", card_scene());
  write("s/sub/v1.2.JSON", sliding_card_scene(R"("check": {"frames": "0,4"},)"));
  CHECK_THAT(expect(1, check_folder).out,
             ContainsSubstring("g/still.png is missing") && ContainsSubstring("--update"));
  CHECK_FALSE(exists(path() / "g"));
  CHECK_THAT(succeed(check_folder + "--update").out, ContainsSubstring("created g/still.png"));
  CHECK(files("g") == Names{"still.png", "sub/v1.2.0000.png", "sub/v1.2.0004.png"});
  CHECK(succeed("render-cube check s/ ./s/still.json --golden g/").out ==
        "ok       still\nok       sub/v1.2  (2 frames)\n\n2 scenes: 2 passed\n");
  CHECK(succeed("render-cube s/still.json -o -").out == read("g/still.png"));
}

TEST_CASE_METHOD(Shell, "--update rewrites only the goldens whose pixels changed") {
  write("s/a.json", card_scene());
  write("s/b.json", card_scene());
  write("s/c.json", card_scene());
  succeed(check_folder + "--update");
  const std::string old = read("g/a.png");
  write("s/a.json", card_scene(R"("passes": [{"color": "#ff0000", "cull": "back"}])"));
  write("s/b.json", card_scene(green_card));
  write("g/c.png", "damaged");
  CHECK_THAT(expect(1, check_folder).out, ContainsSubstring("cannot be read"));
  CHECK_THAT(succeed(check_folder + "--update").out, ContainsSubstring("updated g/b.png") &&
                                                         ContainsSubstring("updated g/c.png") &&
                                                         !ContainsSubstring("g/a.png"));
  CHECK(read("g/a.png") == old);
  succeed(check_folder);
}

TEST_CASE_METHOD(Shell, "a failure says what changed, by how much and where") {
  write("s/card.json", textured_card_scene());
  write("s/tex.png", plain_png({2, 2}, {0, 0, 200, 255}));
  succeed(check_folder + "--update");

  write("s/tex.png", plain_png({2, 2}, {0, 0, 201, 255}));
  const std::string report = expect(1, check_folder).out;
  CHECK_THAT(report, ContainsSubstring("400 of 1600 pixels differ (25.00%), by up to 1 level at "
                                       "10,10: #0000c8 became #0000c9") &&
                         ContainsSubstring("the asset tex.png changed") &&
                         !ContainsSubstring("the scene changed"));
  CHECK_THAT(succeed(advised_explain(report)).out, ContainsSubstring("#0000c9"));

  write("s/card.json", card_scene());
  CHECK_THAT(expect(1, check_folder).out, ContainsSubstring("the scene changed"));
  CHECK_THAT(expect(1, check_folder + "--size 8x8").out, ContainsSubstring("--size 40x40"));
  CHECK_THAT(succeed(check_folder + "--size 8x8 --update").out, !ContainsSubstring("--size"));
}

TEST_CASE_METHOD(Shell, "a failure names the values that changed, however large the mesh") {
  const auto scene = [](int shininess, const std::string& corner) {
    std::string positions = corner + ", [1, 0, 0], [0, 1, 0]";
    for (int i = 0; i < 3000; ++i) positions += ", [0, 0, 0]";
    return fmt::format(R"({{"image": {{"size": [40, 40]}}, "objects": [{{"technique": "phong",
      "material": {{"shininess": {}, "specular": "#ffffff"}}, "mesh": {{"positions": [{}]}}}}]}})",
                       shininess, positions);
  };
  write("s/mesh.json", scene(32, "[0, 0, 0]"));
  succeed(check_folder + "--update");
  CHECK(read("g/mesh.png").size() < 4000);
  write("s/mesh.json", scene(2, "[0.5, 0, 0]"));
  CHECK_THAT(
      expect(1, check_folder).out,
      ContainsSubstring("the scene changed: objects[0].material.shininess went from 32 to 2; "
                        "objects[0].mesh.positions differs\n"));
  CHECK_THAT(expect(1, check_folder + "--json").out,
             ContainsSubstring(R"("path": "objects[0].material.shininess")"));
}

TEST_CASE_METHOD(Shell, "the advised explain command runs, and says whose pixel it explains") {
  write("-dash.json", card_scene());
  const std::string check = "render-cube check --golden g --size 80x80 ";
  succeed(check + "--update -- -dash.json");
  write("-dash.json", card_scene(green_card));
  const std::string report = expect(1, check + "-- -dash.json").out;
  CHECK_THAT(report, !ContainsSubstring("rasterizer's pixel"));
  CHECK_THAT(succeed(advised_explain(report)).out,
             ContainsSubstring("#00ff00") && ContainsSubstring("20,20"));
  CHECK_THAT(expect(1, check + "-b egl -- -dash.json").out,
             ContainsSubstring("the rasterizer's pixel, which may not be the one that egl drew"));
}

TEST_CASE_METHOD(Shell, "the report's commands accept one change, or all") {
  for (const std::string name : {"card", "s/card", "sub/card"}) {
    write("s/" + name + ".json", card_scene());
  }
  const std::string check = check_folder + "--size 8x8 --report r ";
  expect(1, check);
  succeed(accept_commands + " | sed -n 3p | sh");
  CHECK(files("g") == Names{"s/card.png"});
  succeed(accept_commands + " | sed -n 1p | sh && " + check);
  write("s/card.json", card_scene(green_card));
  CHECK(succeed(check + "--update >log && " + accept_commands).out.empty());
}

TEST_CASE_METHOD(Shell, "--update removes what a killed run left beside its goldens") {
  write("s/card.json", card_scene());
  const std::string leftover = "g/" + temporary_prefix("card.png") + "123.tmp";
  write(leftover, "half");
  succeed(check_folder + "--update");
  CHECK(files("g") == Names{"card.png"});
  write(leftover, "half");
  succeed(check_folder);
  CHECK(files("g").size() == 2);
  succeed(check_folder + "--update");
  CHECK(files("g") == Names{"card.png"});
}

TEST_CASE_METHOD(Shell, "every failing frame is listed, and the first few in detail") {
  write("s/slide.json", sliding_card_scene());
  succeed(check_folder + "--update && sed -i s/ff0000/00ff00/ s/slide.json");
  CHECK(succeed(check_folder + "| grep -c 'differs from'").out == "6\n");
  CHECK(succeed(check_folder + "| grep -c 'the scene changed'").out == "4\n");
}

TEST_CASE_METHOD(Shell, "a blank picture fails, and never becomes a golden") {
  write("s/away.json", card_scene(R"("translate": [9, 0, 0])"));
  CHECK_THAT(expect(1, check_folder + "--update").out,
             ContainsSubstring("unwritten, because the new picture is blank") &&
                 !ContainsSubstring("run again"));
  CHECK_FALSE(exists(path() / "g"));
  succeed("render-cube s/away.json -o g/away.png");
  expect(1, check_folder);
  expect(1, "render-cube check s --against gl");
}

TEST_CASE_METHOD(Shell, "a broken scene stops no other, and keeps its golden") {
  for (const std::string name : {"a", "b", "c"}) write("s/" + name + ".json", card_scene());
  succeed(check_folder + "--update");
  write("s/a.json", "{");
  write("s/b.json", card_scene(green_card));
  CHECK_THAT(expect(2, check_folder + "--junit j.xml").out,
             ContainsSubstring("s/a.json") &&
                 ContainsSubstring("3 scenes: 1 passed, 1 failed, 1 error\n"));
  CHECK(succeed("xmllint --xpath 'concat(//testcase[error]/@name, //testcase[failure]/@name, "
                "//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)' j.xml")
            .out.starts_with("ab311"));
}

TEST_CASE_METHOD(Shell, "goldens with no scene are reported, whichever scenes are chosen") {
  write("s/still.json", card_scene());
  write("s/gone.json", card_scene());
  write("s/slide.json", sliding_card_scene());
  succeed(check_folder + "--update && rm s/gone.json");
  for (const std::string& command : {check_folder, check_folder + "--filter 'st*'",
                                     std::string("render-cube check s/still.json --golden g")}) {
    CHECK_THAT(succeed(command).out, ContainsSubstring("g/gone.png has no scene") &&
                                         ContainsSubstring("1 golden with no scene"));
  }
  write("s/slide.json", sliding_card_scene(R"("check": {"frames": "0..4"},)"));
  CHECK_THAT(succeed(check_folder + "--update").out, ContainsSubstring("slide.0005.png has no"));
  CHECK(files("g").size() == 8);
}

TEST_CASE_METHOD(Shell, "checking nothing is never a pass") {
  write("s/notes.txt", "");
  expect(2, check_folder, "no scenes");
  expect(2, "render-cube check nowhere --golden g");
  write("s/card.json", card_scene());
  expect(2, check_folder + "--filter 'crad*'", "matches no scene");
}

TEST_CASE_METHOD(Shell, "--filter matches a scene's name, with or without folder and extension") {
  write("s/other.json", card_scene());
  write("s/sub/card.json", card_scene());
  for (const std::string glob : {"card", "sub/*", "sub/card.json", "c*.json", "s/sub/*"}) {
    CHECK_THAT(succeed(fmt::format("{} --update --filter '{}'", check_folder, glob)).out,
               ContainsSubstring("1 scene:") && ContainsSubstring("sub/card"));
  }
}

TEST_CASE_METHOD(Shell, "schemas and hidden files in a folder are not scenes") {
  write("s/card.json", card_scene());
  write("s/scene.schema.json", R"({"$schema": "https://json-schema.org/draft/2020-12/schema"})");
  write("s/.vscode/settings.json", "{}");
  succeed("ln -s . s/loop; " + check_folder + "--update");
  CHECK(files("g") == Names{"card.png"});
}

TEST_CASE_METHOD(Shell, "scenes that would share a golden are refused") {
  write("s/card.json", card_scene());
  write("t/card.json", card_scene(green_card));
  write("s/slide.json", sliding_card_scene());
  write("s/slide.0002.json", card_scene());
  write("t/fine.json", card_scene());
  CHECK_THAT(expect(2, check_folder + "t --update").out,
             ContainsSubstring("s/card.json and t/card.json would share a golden"));
  CHECK(files("g") == Names{"fine.png"});
}

TEST_CASE_METHOD(Shell, "--against judges the backends by the scene's own bounds") {
  succeed("mkdir s; render-cube -t emboss --size 160x120 --print-scene > s/cube.json");
  Names backends = gl_backends();
  backends.emplace_back("gl");
  for (const std::string& backend : backends) {
    CHECK_THAT(succeed("render-cube check s --against " + backend).out,
               ContainsSubstring("agrees with " + (backend == "gl" ? backends[0] : backend)));
  }
  succeed(
      "render-cube s/cube.json -D check.tolerance=0 -D check.outliers=0 --print-scene > x.json");
  CHECK_THAT(expect(1, "render-cube check x.json --against gl --golden g --update").out,
             ContainsSubstring("they first disagree at draw 0, objects[0]") &&
                 ContainsSubstring("unwritten, because the new picture disagrees"));
  CHECK_FALSE(exists(path() / "g"));
}

TEST_CASE_METHOD(Shell, "a golden or a report that cannot be written exits with 3") {
  write("s/card.json", card_scene());
  write("file", "");
  expect(3, "render-cube check s --golden file --update");
  expect(3, check_folder + "--update --report file", "cannot write");
}

}  // namespace rc::test
