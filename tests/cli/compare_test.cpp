#include "images/png.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

// One pixel each, of the colour #102030.
const std::string palette_png = from_hex(
    "89504e470d0a1a0a0000000d494844520000000100000001080300000028cb34bb00000003504c544510203008018a"
    "a40000000a49444154789c636000000002000148afa4710000000049454e44ae426082");
const std::string deep_png = from_hex(
    "89504e470d0a1a0a0000000d4948445200000001000000011002000000c0e78f9d0000000f49444154789c63101050"
    "5030300000022700c1b458a55e0000000049454e44ae426082");
// As that, but with a blue of 0x3031.
const std::string nudged_deep_png = from_hex(
    "89504e470d0a1a0a0000000d4948445200000001000000011002000000c0e78f9d0000000f49444154789c63101050"
    "5030300400022800c2bd9cf1cf0000000049454e44ae426082");

}  // namespace

TEST_CASE_METHOD(Shell, "compare is exact unless given a tolerance or outliers") {
  Image image({10, 10}, {16, 32, 48, 255});
  write("a.png", encode_png(image, PngChannels::rgb));
  write("same.png", encode_png(image, PngChannels::rgba));
  image.at(1, 2).g += 1;
  image.at(7, 3).a -= 5;
  write("b.png", encode_png(image, PngChannels::rgba));

  CHECK(succeed("render-cube compare a.png same.png").out == "match: all 10x10 pixels are equal\n");
  CHECK(expect(1, "render-cube compare a.png b.png --diff d/diff.png").out ==
        "MISMATCH: 2 of 100 pixels differ (2.00%), by up to 5 levels at 7,3: "
        "#102030 became #102030fa\n");
  CHECK(picture("d/diff.png").at(7, 3).r == 255);
  expect(1, "render-cube compare a.png b.png --tolerance 4");
  expect(1, "render-cube compare a.png b.png --outliers 1");
  succeed("render-cube compare a.png b.png --tolerance 5");
  succeed("render-cube compare a.png b.png --tolerance 1 --outliers 1");
}

TEST_CASE_METHOD(Shell, "different sizes are a mismatch under any tolerance") {
  write("a.png", plain_png({2, 3}, Rgba8(255)));
  write("b.png", plain_png({3, 2}, Rgba8(255)));
  const Outcome outcome =
      expect(1, "render-cube compare a.png b.png --outliers 99 --diff d.png", "no diff");
  CHECK_THAT(outcome.out, ContainsSubstring("2x3 became 3x2"));
}

TEST_CASE_METHOD(Shell, "compare reads palettes, and misses none of 16 bits") {
  write("plain.png", plain_png({1, 1}, {16, 32, 48, 255}));
  write("palette.png", palette_png);
  write("deep.png", deep_png);
  write("nudged.png", nudged_deep_png);
  succeed("render-cube compare plain.png palette.png");
  succeed("render-cube compare plain.png deep.png");
  CHECK_THAT(expect(1, "render-cube compare deep.png nudged.png").out,
             ContainsSubstring("(4112, 8224, 12336) became (4112, 8224, 12337), in 16 bits"));
  CHECK_THAT(expect(1, "render-cube compare plain.png nudged.png --json").out,
             ContainsSubstring("12336") && ContainsSubstring("12337"));
  succeed("render-cube compare deep.png nudged.png --tolerance 1");
}

TEST_CASE_METHOD(Shell, "compare says what changed between two of our pictures") {
  succeed("render-cube --size 32x24 --turntable 8 --frames 0,1 -o '#.png'");
  CHECK_THAT(expect(1, "render-cube compare 0.png 1.png").out,
             ContainsSubstring("the frame changed from 0 to 1"));
}

TEST_CASE_METHOD(Shell, "a file that is missing or no picture is bad input, not a mismatch") {
  write("a.png", plain_png({1, 1}, Rgba8(255)));
  write("text.png", "words");
  expect(2, "render-cube compare a.png nowhere.png", "nowhere.png");
  expect(2, "render-cube compare text.png a.png", "text.png");
}

TEST_CASE_METHOD(Shell, "--visible ignores colour only where neither picture shows any") {
  write("red.png", plain_png({1, 1}, {255, 0, 0, 0}));
  write("blue.png", plain_png({1, 1}, {0, 0, 255, 0}));
  write("faint.png", plain_png({1, 1}, {0, 0, 255, 1}));
  expect(1, "render-cube compare red.png blue.png");
  succeed("render-cube compare red.png blue.png --visible");
  expect(1, "render-cube compare red.png faint.png --visible --tolerance 254");
}

TEST_CASE_METHOD(Shell, "two folders are compared by name, and a picture in only one fails") {
  const std::string grey = plain_png({2, 2}, {9, 9, 9, 255});
  for (const char* name :
       {"a/same.png", "b/same.png", "a/sub/off.PNG", "a/gone.png", "b/n/ew.png"}) {
    write(name, grey);
  }
  write("b/sub/off.PNG", plain_png({2, 2}, {9, 9, 12, 255}));
  write("b/notes.txt", "");
  const std::string text = expect(1, "render-cube compare a b --junit j.xml --diff d").out;
  CHECK_THAT(text, ContainsSubstring("ok       same.png\n") &&
                       ContainsSubstring("b/gone.png is missing") &&
                       ContainsSubstring("a/n/ew.png is missing") &&
                       ContainsSubstring("#090909 became #09090c") &&
                       ContainsSubstring("4 pictures: 1 passed, 3 failed\n"));
  CHECK(files("d") == Names{"sub/off.PNG"});
  CHECK(succeed("xmllint --xpath 'count(//failure)' j.xml").out.starts_with('3'));
  CHECK_THAT(expect(1, "render-cube compare a b --tolerance 3 --json").out,
             ContainsSubstring(R"("failed": 2)") && ContainsSubstring(R"("state": "unmatched")"));
}

TEST_CASE_METHOD(Shell, "folders that cannot be compared are bad input, and lose nothing") {
  succeed("mkdir a b");
  expect(2, "render-cube compare a b", "nothing was compared");
  expect(2, "render-cube compare a nowhere", "nowhere: no such folder");
  write("a/x.png", plain_png({1, 1}, Rgba8(255)));
  expect(2, "render-cube compare a/x.png b", "two pictures or two folders");
  write("b/x.png", "words");
  CHECK_THAT(expect(2, "render-cube compare a b").out, ContainsSubstring("1 picture: 1 error"));
  const std::string black = plain_png({1, 1}, {0, 0, 0, 255});
  write("b/x.png", black);
  expect(2, "render-cube compare a b --diff b");
  expect(2, "render-cube compare a b --junit b/x.png");
  CHECK(read("b/x.png") == black);
}

TEST_CASE_METHOD(Shell, "a report's linked pictures are not compared, and do not pile up") {
  write("a/x.png", plain_png({1, 1}, Rgba8(255)));
  write("b/x.png", plain_png({1, 1}, Rgba8(254)));
  write("b/r/.linked/mine.png", "not the report's");
  expect(1, "render-cube compare a b --report b/r");
  CHECK(files("b/r/.linked").size() == 5);
  succeed("render-cube compare a b --report b/r --tolerance 1");
  CHECK(files("b/r") == Names{".linked/mine.png", ".linked/style.css", "index.html"});
}

TEST_CASE_METHOD(Shell, "two files get the same reports as two folders") {
  write("a.png", plain_png({1, 1}, Rgba8(255)));
  write("b.png", plain_png({1, 1}, Rgba8(254)));
  CHECK(expect(1, "render-cube compare a.png b.png --report r --junit -").out.starts_with("<?xml"));
  CHECK_THAT(read("r/index.html"), ContainsSubstring("1 picture: 1 failed"));
}

}  // namespace rc::test
