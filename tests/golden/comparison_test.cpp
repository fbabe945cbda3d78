#include <fmt/format.h>

#include "base/text.h"
#include "frame/picture.h"
#include "golden/causes.h"
#include "golden/difference.h"
#include "golden/evidence.h"

#include "tests/support/catch.h"

namespace rc {
namespace {

Provenance sample_provenance() {
  return {.scene = "0123",
          .assets = {{"wood.png", "aa"}, {"두  칸.png", "bb"}},
          .frame = 7,
          .backend = "osmesa",
          .renderer = "llvmpipe 22",
          .version = "1.0.0"};
}

std::string causes_between(const std::optional<Provenance>& before, const Provenance& after) {
  std::string text;
  for (const Cause& cause : find_causes(before, after)) {
    text += std::string(name_of(cause.kind)) + ": " + cause.message + '\n';
  }
  return text;
}

std::string scene_changes(const SceneValues& before, const SceneValues& after) {
  return find_causes(Provenance{.scene = "a", .values = record_values(before)},
                     Provenance{.scene = "b", .values = record_values(after)})[0]
      .message;
}

SceneValues crowd_of(int objects) {
  SceneValues values{{"camera.fov", "45"}};
  for (int i = 0; i < objects; ++i) {
    values[fmt::format("objects[{}].material.shininess", i)] = "32";
    values[fmt::format("objects[{}].material.diffuse", i)] = "[1,0,0]";
  }
  return values;
}

}  // namespace

TEST_CASE("the diff picture tells equal, tolerated and wrong pixels apart") {
  const Image expected({4, 1}, {90, 90, 90, 255});
  Image actual = expected;
  actual.at(1, 0).r += 2;
  actual.at(2, 0).g -= 3;
  actual.at(3, 0).a = 0;
  const PixelErrors errors = pixel_errors(expected, actual);
  CHECK(errors == PixelErrors{0, 2, 3, 255});
  CHECK(diff_picture(expected, errors, 2).pixels ==
        LargeVector<Rgba8>{
            {30, 30, 30, 255}, {15, 45, 150, 255}, {255, 12, 0, 255}, {255, 255, 0, 255}});
  const Difference difference = measure_difference(expected, actual, errors, 2);
  CHECK(difference.differing == 3);
  CHECK(difference.largest_at == ivec2(3, 0));
  CHECK(difference.within(2));
  CHECK_FALSE(difference.within(1));
}

TEST_CASE("one pixel anywhere keeps a picture from being blank") {
  const Frame frame{.size = {3, 5}, .background = {0.2F, 0.4F, 0.6F, GENERATE(1.0F, 0.5F)}};
  const Image empty = to_picture(Image(frame.size, frame.clear_color()), frame);
  CHECK(is_blank(empty, frame));
  for (std::size_t i = 0; i < empty.pixels.size(); ++i) {
    Image image = empty;
    image.pixels[i].a -= 1;
    CHECK(is_blank(image, frame) == frame.is_opaque());  // then the PNG has no alpha
    image.pixels[i].b += 1;
    CHECK_FALSE(is_blank(image, frame));
  }
}

TEST_CASE("provenance survives a PNG file") {
  const PngText text = to_png_text(sample_provenance());
  const Image image({1, 1});
  const Provenance read =
      read_provenance(encode_png(image, PngChannels::rgb, text)).value_or(Provenance());
  CHECK(read.assets == sample_provenance().assets);
  CHECK(to_png_text(read) == text);
  CHECK_FALSE(read_provenance(encode_png(image, PngChannels::rgb)));
}

TEST_CASE("each recorded change is named") {
  const Provenance before = sample_provenance();
  Provenance after = before;
  CHECK_THAT(causes_between(before, after), ContainsSubstring("program: the recorded inputs are"));
  CHECK_THAT(causes_between(std::nullopt, after), ContainsSubstring("unknown: the expected"));
  after.scene = "4567";
  after.assets = {{"wood.png", "cc"}, {"new.png", "dd"}};
  after.renderer = "llvmpipe 25";
  after.version = "1.1.0";
  CHECK(causes_between(before, after) ==
        "scene: the scene changed; the expected picture is from before PNGs recorded the scene's "
        "values\n"
        "asset: the asset new.png is new\n"
        "asset: the asset wood.png changed\n"
        "asset: the asset 두  칸.png is no longer used\n"
        "driver: the GL driver changed from llvmpipe 22 to llvmpipe 25\n"
        "program: the program changed from 1.0.0 to 1.1.0\n");
}

TEST_CASE("a scene's changes are named by their paths") {
  SceneValues after = crowd_of(3);
  CHECK(scene_changes(crowd_of(2), after) == "the scene changed: objects[2] is new");
  after.erase("camera.fov");
  after["image.samples"] = "4";
  after["objects[0].material.shininess"] = "8";
  after["objects[1].material.diffuse"] = value_digest("long");
  CHECK(scene_changes(crowd_of(3), after) ==
        "the scene changed: camera.fov is gone; image.samples is now 4; "
        "objects[0].material.shininess went from 32 to 8; objects[1].material.diffuse differs");
}

TEST_CASE("a large scene's record is bounded, and still names no value that stayed") {
  const auto [objects, named] = GENERATE(table<int, std::string>(
      {{300, "objects[7].material"}, {600, "objects[7]"}, {2000, "objects"}}));
  SceneValues after = crowd_of(objects);
  after["objects[7].material.shininess"] = "8";
  after["camera.fov"] = "30";
  CHECK(record_values(after).size() < 17'000);
  CHECK(scene_changes(crowd_of(objects), after) ==
        "the scene changed: camera.fov went from 45 to 30; " + named + " differs");

  // One record is merged here, and the other is not.
  for (const ValueChange& change :
       changed_values(record_values(crowd_of(5)), record_values(crowd_of(objects)))) {
    CHECK(change.before.has_value() == (objects == 2000));
  }
}

TEST_CASE("wrong pixels that lie close together make one region") {
  PixelErrors errors(100 * 50);
  errors[3 * 100 + 2] = 5;
  errors[6 * 100 + 5] = 9;
  errors[20 * 100 + 50] = 2;  // tolerated
  errors.back() = 3;
  const std::vector<Region> regions = find_regions(errors, {100, 50}, 2);
  REQUIRE(regions.size() == 2);
  CHECK(regions[0].lower == ivec2(2, 3));
  CHECK(regions[0].upper == ivec2(5, 6));
  CHECK(regions[0].worst == ivec2(5, 6));
  CHECK(regions[0].pixels == 2);
  CHECK(regions[1].lower == ivec2(99, 49));
}

TEST_CASE("users' text stays text in markup, terminals and commands") {
  CHECK(escape_markup("<a b=\"c\">&'\n") == "&lt;a b=&quot;c&quot;&gt;&amp;&#39;\n");
  CHECK(printable("é한😀") == "é한😀");
  CHECK(printable("a\x1b[0m\n") == "a\uFFFD[0m\uFFFD");
  CHECK(printable("\xe9t\xc0\x80\xed\x95") == "\uFFFDt\uFFFD\uFFFD\uFFFD\uFFFD");
  CHECK(shell_quote("sub/a-1.json") == "sub/a-1.json");
  CHECK(shell_quote("it's $x") == R"('it'\''s $x')");
}

}  // namespace rc
