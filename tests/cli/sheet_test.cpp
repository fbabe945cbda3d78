#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <sstream>

#include "images/png.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

struct SheetCell {
  ivec2 corner{0};
  std::string label;
  Image picture;
  Image below;  // the first line of its label, as wide as the picture
};

Image part_of(const Image& whole, ivec2 corner, ivec2 size) {
  Image part(size);
  for (int y = 0; y < size.y; ++y)
    std::copy_n(&whole.at(corner.x, corner.y + y), size.x, &part.at(0, y));
  return part;
}

struct SheetShell : Shell {
  // Where the sheet's record says that they are.
  std::vector<SheetCell> cells(const std::string& name = "out.png") const {
    const Image sheet = picture(name);
    std::istringstream lines(read_png_text(read(name)).value().at("render-cube:cells"));
    std::vector<SheetCell> found;
    for (std::string line; std::getline(lines, line);) {
      ivec2 corner;
      ivec2 size;
      std::istringstream(line) >> corner.x >> corner.y >> size.x >> size.y;
      found.push_back({corner, line.substr(line.find("  ") + 2), part_of(sheet, corner, size),
                       part_of(sheet, corner + ivec2(0, size.y), {size.x, 18})});
    }
    return found;
  }

  Names labels() const {
    Names names;
    std::ranges::transform(cells(), std::back_inserter(names), &SheetCell::label);
    return names;
  }

  std::ptrdiff_t columns() const {
    const std::vector<SheetCell> all = cells();
    return std::ranges::count(all, all[0].corner.y, [](const auto& cell) { return cell.corner.y; });
  }
};

std::ptrdiff_t ink_in(const Image& label) {
  return std::ranges::count_if(label.pixels, [&](Rgba8 pixel) { return pixel != label.at(0, 0); });
}

}  // namespace

TEST_CASE_METHOD(SheetShell, "two sweeps are a sheet's rows and columns, of the exact pictures") {
  const std::string command =
      "render-cube -t cook-torrance --size 32x24 "
      "--sweep objects.0.technique=cook-torrance,color-shift,pbr "
      "--sweep objects.0.material.roughness=0.2,0.7 ";
  succeed(command + "--sheet -j 2 && " + command + "--sheet -j 1 -o again.png && " + command);
  CHECK(read("out.png") == read("again.png"));
  CHECK(columns() == 2);
  const std::vector<SheetCell> sheet = cells();
  REQUIRE(sheet.size() == 6);
  CHECK(sheet[3].label == "technique = color-shift; roughness = 0.7");
  CHECK(sheet[3].picture == picture("out-color-shift_0.7.png"));
  CHECK(sheet[4].picture == picture("out-pbr_0.2.png"));
}

TEST_CASE_METHOD(SheetShell, "a contact sheet keeps each picture's size and alpha") {
  write("in/a.json", card_scene());
  write("in/a.obj", triangle_model());
  write("in/sub/b.json", sliding_card_scene());
  const std::string command = "render-cube in --background transparent --frames 0 ";
  succeed(command + "--sheet && " + command + "-o '{file}.png'");
  CHECK(labels() == Names{"a.json", "a.obj", "sub/b"});
  const std::vector<SheetCell> sheet = cells();
  CHECK(sheet[0].picture == picture("a.json.png"));
  CHECK(sheet[1].picture == picture("a.obj.png"));
  CHECK(sheet[2].picture == picture("sub/b.json.png"));
  CHECK(sheet[0].below.at(0, 0) == Rgba8(255));
  succeed(command + "--sheet -o s.jpg");
  CHECK(picture("s.jpg").size() == picture("out.png").size());
}

TEST_CASE_METHOD(SheetShell, "frames fill a grid, or a row for each input") {
  write("a.json", sliding_card_scene());
  write("b.json", sliding_card_scene());
  write("still.json", card_scene());
  succeed("render-cube a.json --sheet");
  CHECK(columns() == 3);
  succeed("render-cube a.json --frames 5 -o five.png");
  CHECK(cells()[5].picture == picture("five.png"));
  succeed("render-cube a.json b.json --sheet");
  CHECK(columns() == 6);
  succeed("render-cube a.json b.json --sheet --frames 1,4 --columns 3");
  CHECK(columns() == 3);
  CHECK(labels() == Names{"a; frame 1", "a; frame 4", "b; frame 1", "b; frame 4"});
  succeed("render-cube still.json a.json --sheet");
  CHECK(columns() == 3);
  CHECK(labels()[0] == "still");
}

TEST_CASE_METHOD(SheetShell, "labels are plain text in any script") {
  // The second is the first as macOS spells it.
  const Names names{"1 \uD55C", "1 \u1112\u1161\u11AB", "1 ", "<b>1 <b>", "1 \xFF\n"};
  std::string command = "render-cube --sheet --size 128x8";
  for (const std::string& name : names) {
    write(name + ".json", card_scene());
    command += fmt::format(" '{}.json'", name);
  }
  CHECK(succeed(command + " -q").err.empty());
  const std::vector<SheetCell> sheet = cells();
  CHECK(ink_in(sheet[0].below) > 2 * ink_in(sheet[2].below));
  CHECK(sheet[1].below == sheet[0].below);
  CHECK(ink_in(sheet[3].below) > 4 * ink_in(sheet[2].below));
  CHECK(sheet[4].label == "1 \uFFFD\uFFFD");
}

TEST_CASE_METHOD(SheetShell, "fonts decide only the labels, and a missing glyph is reported") {
  write("a\U0010FFFD.json", card_scene());
  write(std::string(200, 'W') + ".json", card_scene());
  expect(0, "render-cube . --sheet -q", "no font here has \U0010FFFD,");
  write("none.conf", "<fontconfig><cachedir>.</cachedir></fontconfig>");
  expect(0, "FONTCONFIG_FILE=$PWD/none.conf render-cube . --sheet -o bare.png",
         "no font here has W");
  CHECK(read_png_text(read("bare.png")) == read_png_text(read("out.png")));
  CHECK(cells("bare.png")[0].picture == cells()[0].picture);
}

TEST_CASE_METHOD(SheetShell, "bad inputs are all listed, and leave the earlier sheet") {
  write("in/a.json", card_scene());
  write("in/b.json", "{");
  write("in/c.json", card_scene(R"("materail": {})"));
  write("out.png", "earlier");
  const Outcome outcome =
      expect(2, "render-cube in --sheet -j 1", "no sheet: 2 of 3 inputs failed");
  CHECK_THAT(outcome.err, ContainsSubstring("b.json") && ContainsSubstring("c.json"));
  CHECK(read("out.png") == "earlier");
}

TEST_CASE_METHOD(SheetShell, "what a sheet cannot hold is refused") {
  const std::pair<const char*, const char*> cases[] = {
      {"--turntable 1000000", "1000000 pictures of 640x480 won't fit"},
      {"--size 16384x16384", "smaller --size"},
      {"--views 40 --columns 1", "won't fit in 1 column"},
      {"--turntable 4 -o a.mp4", "not a video"},
      {"--turntable 4 -o '#.png'", "leave out #"},
      {"--depth d.npy", "--depth"},
      {"--save-cameras c.json", "--save-cameras"},
      {"--shard 0/2", "--shard"},
      {"--resume", "--resume"},
      {"--print-scene", "--print-scene"},
  };
  for (const auto& [arguments, advice] : cases)
    expect(2, fmt::format("render-cube --sheet {}", arguments), advice);
  expect(2, "render-cube --columns 2", "give --sheet");
  CHECK(files().empty());
}

TEST_CASE_METHOD(SheetShell, "the README's gallery is what its command draws") {
  succeed(
      R"(cp "$SOURCE/docs/images/gallery.png" kept.png && "$SOURCE/docs/images/gallery.sh" out.png)");
  const std::vector<SheetCell> kept = cells("kept.png");
  const std::vector<SheetCell> drawn = cells();
  REQUIRE(drawn.size() == kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    INFO(kept[i].label << " has changed; run docs/images/gallery.sh, and look at the picture");
    CHECK(drawn[i].label == kept[i].label);
    CHECK(drawn[i].picture == kept[i].picture);
  }
}

}  // namespace rc::test
