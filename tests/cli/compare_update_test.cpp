#include "tests/cli/shell.h"

namespace rc::test {
namespace {

struct Pictures : Shell {
  const std::string black = plain_png({2, 2}, {0, 0, 0, 255});
  const std::string almost_black = plain_png({2, 2}, {0, 0, 1, 255});
  const std::string white = plain_png({2, 2}, Rgba8(255));

  void write_both(const std::string& name, const std::string& a, const std::string& b) const {
    write("a/" + name, a);
    write("b/" + name, b);
  }

  void follow_offer(const std::string& text) const {
    const std::string offer = "right, run: ";
    REQUIRE_THAT(text, ContainsSubstring(offer + "render-cube compare "));
    succeed(text.substr(text.find(offer) + offer.size()));
  }
};

}  // namespace

TEST_CASE_METHOD(Pictures, "compare --update changes the pictures that failed, and no others") {
  write_both("off.png", black, white);
  write_both("tolerated.png", black, almost_black);
  write("a/gone.png", black);
  write("a/notes.txt", "mine");
  write("b/sub/new.png", white);
  write("b/log.txt", "never compared");
  const std::string compare = "render-cube compare a b --tolerance 1";
  const std::string text = expect(1, compare).out;
  CHECK_THAT(text, ContainsSubstring("--update would delete a/gone.png"));
  CHECK_THAT(expect(1, compare + " --json").out, ContainsSubstring("a b --update --tolerance 1"));
  CHECK_THAT(expect(1, compare + " --junit -").out,
             ContainsSubstring("run: render-cube compare a/off.png b/off.png --update"));
  SECTION("as offered") { follow_offer(text); }
  SECTION("with reports") {
    CHECK_THAT(succeed(compare + " --update --diff d --report r").out,
               ContainsSubstring("updated a/off.png") && ContainsSubstring("deleted a/gone.png") &&
                   ContainsSubstring("created a/sub/new.png") &&
                   ContainsSubstring("4 pictures: 1 passed, 3 updated\n"));
    CHECK(files("d") == Names{"off.png"});
  }
  CHECK(files("a") == Names{"notes.txt", "off.png", "sub/new.png", "tolerated.png"});
  CHECK(read("a/off.png") == white);
  CHECK(read("a/tolerated.png") == black);
  succeed(compare);
}

TEST_CASE_METHOD(Pictures, "compare --update leaves alone what it cannot read, on either side") {
  write_both("cut.png", black, white.substr(0, white.size() - 20));
  write_both("empty.png", black, "");
  write_both("pointer.png", "version https://git-lfs", white);
  write_both("sound.png", black, white);
  write("a/only.png", "words");
  write("b/new.png", "");
  CHECK_THAT(expect(2, "render-cube compare a b --update").out,
             ContainsSubstring("6 pictures: 1 updated, 5 errors"));
  expect(2, "render-cube compare a/cut.png b/cut.png --update", "b/cut.png");
  CHECK(files("a") == Names{"cut.png", "empty.png", "only.png", "pointer.png", "sound.png"});
  CHECK(read("a/cut.png") == black);
  CHECK(read("a/empty.png") == black);
  CHECK(read("a/pointer.png") == "version https://git-lfs");
  CHECK(read("a/sound.png") == white);
}

TEST_CASE_METHOD(Pictures, "compare offers to update a file, and to start a file or a folder") {
  write_both("it's.png", black, white);
  follow_offer(expect(1, "render-cube compare a/* b/*").err);
  CHECK(read("a/it's.png") == white);
  follow_offer(expect(2, "render-cube compare c/x.png b/*", "c/x.png: no such file").err);
  CHECK(read("c/x.png") == white);
  follow_offer(expect(2, "render-cube compare -- -d b", "-d: no such folder").err);
  CHECK(files("-d") == Names{"it's.png"});
}

TEST_CASE_METHOD(Pictures, "compare --update puts no format under another's name") {
  succeed("render-cube --size 8x8 -o cube.jpg && cp cube.jpg old.jpg");
  write("a.png", black);
  CHECK(expect(1, "render-cube compare old.jpg a.png").err.empty());
  expect(2, "render-cube compare old.jpg a.png --update");
  CHECK(read("old.jpg") == read("cube.jpg"));
  succeed("render-cube compare a.png cube.jpg --update && render-cube compare a.png cube.jpg");
  CHECK(read("a.png").starts_with("\x89PNG"));
}

TEST_CASE_METHOD(Pictures, "a slip in compare --update loses nothing") {
  write_both("x.png", black, white);
  succeed("mkdir none");
  expect(2, "render-cube compare a none --update", "would delete all of a");
  CHECK_THAT(expect(1, "render-cube compare a none").out, !ContainsSubstring("--update"));
  expect(2, "render-cube compare a nowhere --update", "no such folder");
  expect(2, "render-cube compare a/x.png nowhere.png --update", "nowhere.png");
  expect(2, "render-cube compare . b --update", "one holds the other");
  expect(2, "render-cube compare c/ . --update", "one holds the other");
  expect(2, "render-cube compare a b --update --diff a");
  expect(2, "render-cube compare a b --update --junit a/x.png");
  expect(2, "render-cube compare a/x.png b/x.png --update --diff a/x.png");
  CHECK(files() == Names{"a/x.png", "b/x.png"});
  CHECK(read("a/x.png") == black);
}

TEST_CASE_METHOD(Pictures, "compare --update changes no other picture through a link") {
  write_both("kept.png", black, black);
  write("b/link.png", white);
  succeed("ln -s kept.png a/link.png && ln -s ../b a/all");
  CHECK_THAT(expect(2, "render-cube compare a b --update").out,
             ContainsSubstring("a/link.png: will not write") &&
                 ContainsSubstring("a/all/kept.png: will not"));
  CHECK(read("a/kept.png") == black);
  CHECK(files("b") == Names{"kept.png", "link.png"});
}

TEST_CASE_METHOD(Pictures, "a picture that compare --update cannot write costs only itself") {
  write("a/blocked", "a file where the folder should be");
  write("b/blocked/x.png", white);
  write("b/free.png", white);
  CHECK_THAT(expect(3, "render-cube compare a b --update").out,
             ContainsSubstring("a/blocked/x.png: cannot write"));
  CHECK(files("a") == Names{"blocked", "free.png"});
}

}  // namespace rc::test
