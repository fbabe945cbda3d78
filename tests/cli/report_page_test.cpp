#include <fmt/format.h>

#include "images/png.h"
#include "tests/cli/report_page_browser.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

struct ReportPage : Shell {
  // The report on the pictures in a/ and b/.
  void open_comparison(Screen screen = Screen::desktop) {
    expect(1, "render-cube compare a b --report r");
    page.open(path() / "r/index.html", screen);
  }

  // A grey picture, in which some pixels turn white.
  void write_pair(const std::string& name, ivec2 size, const std::vector<ivec2>& changed) const {
    Image image(size, {64, 64, 64, 255});
    write("a/" + name, encode_png(image, PngChannels::rgb));
    for (const ivec2 pixel : changed) image.at(pixel.x, pixel.y) = Rgba8(255);
    write("b/" + name, encode_png(image, PngChannels::rgb));
  }

  double picture_width() { return page.number("$('.actual img').getBoundingClientRect().width"); }
  double picture_left() { return page.number("$('.actual img').offsetLeft"); }

  Browser& page = browser();

 private:
  // It takes longer to start than a test takes.
  static Browser& browser() {
    static Browser shared;
    return shared;
  }
};

std::string readout_color(Rgba8 color) {
  const std::string hex =
      fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
  return color.a == 255 ? hex.substr(0, 7) : hex;
}

}  // namespace

TEST_CASE_METHOD(ReportPage, "the report works offline, and names stay text", "[.browser]") {
  const std::string awkward = R"(z<b>&amp;"q"'s<script>)";
  write("s/a fine one.json", card_scene());
  write("s/" + awkward + ".json", card_scene());
  succeed("render-cube check s --golden g --update");
  write("s/" + awkward + ".json", card_scene(R"("passes": [{"color": "#00ff00"}])"));
  expect(1, "render-cube check s --golden g --report r --junit j.xml");
  CHECK(files("r") == Names{"index.html"});
  CHECK(succeed("xmllint --xpath 'string(//testcase[failure]/@name)' j.xml")
            .out.starts_with(awkward));

  page.open(path() / "r/index.html");
  CHECK(page.text("h2") == awkward);
  CHECK(page.ask("document.querySelectorAll('main b, main script').length") == "0");
  CHECK(page.ask("$$('img').map(image => image.naturalWidth)") == "40,40,40,40,40,40");
  page.click(".focus");
  CHECK(page.text(".readout") == "10,10 · expected #ff0000 · actual #00ff00");
  CHECK(picture_width() == 640);
  CHECK(page.ask("performance.getEntriesByType('resource').length") == "0");

  CHECK(page.text(".typed code") == "render-cube check s --golden g --report r --junit j.xml");
  CHECK_THAT(page.text(".facts"),
             ContainsSubstring("render-cube " RENDER_CUBE_VERSION) && ContainsSubstring("raster"));
  succeed(page.text(".scene .accept code") + " && render-cube check s --golden g");
}

TEST_CASE_METHOD(ReportPage, "the readout shows the files' own bytes", "[.browser]") {
  Image before({3, 2});
  before.pixels = {{0x12, 0x17, 0x1e, 0x66}, {200, 100, 50, 0},  {1, 2, 3, 1},
                   {255, 254, 253, 254},     {9, 130, 251, 255}, {77, 78, 79, 3}};
  Image after = before;
  for (Rgba8& pixel : after.pixels) pixel.g += 1;
  write("a/x.png", encode_png(before, PngChannels::rgba));
  write("b/x.png", encode_png(after, PngChannels::rgba));
  open_comparison();
  for (int i = 0; i < 6; ++i) {
    const ivec2 pixel(i % 3, i / 3);
    page.hover(page.point_in(".diff img", (dvec2(pixel) + 0.5) / dvec2(3, 2)));
    CHECK(page.text(".readout") == fmt::format("{},{} · expected {} · actual {}", pixel.x, pixel.y,
                                               readout_color(picture("a/x.png").pixels[i]),
                                               readout_color(picture("b/x.png").pixels[i])));
  }
}

TEST_CASE_METHOD(ReportPage, "--against shows translucent pictures as saved", "[.browser]") {
  succeed(
      "render-cube -t emboss --size 80x60 -D image.background=0.2,0.4,0.6,0.5 -D check.tolerance=0 "
      "-D check.outliers=0 --print-scene > x.json; render-cube x.json -o x.png");
  expect(1, "render-cube check x.json --against gl --report r");
  page.open(path() / "r/index.html");
  page.hover(page.point_in(".actual img", dvec2(0.5) / dvec2(80, 60)));
  CHECK_THAT(page.text(".readout"),
             ContainsSubstring("actual " + readout_color(picture("x.png").at(0, 0))));
  CHECK_THAT(page.text(".diff figcaption"), ContainsSubstring("premultiplied"));
}

TEST_CASE_METHOD(ReportPage, "stray pixels are marked, and stepped through", "[.browser]") {
  write_pair("x.png", {1920, 1080}, {{1900, 7}, {960, 540}, {3, 1070}});
  open_comparison();
  CHECK(page.ask("$$('.diff .box').length") == "3");
  page.click(".next-region");
  CHECK(page.text(".readout") == "1900,7 · expected #404040 · actual #ffffff");
  page.click(".previous-region");
  CHECK(page.text(".region") == "Region 3 of 3: 1 pixel");
  CHECK(glm::distance(page.point_in(".box.current"), page.point_in(".diff .pane")) < 2);
  CHECK(picture_width() == 1920 * 16);
}

TEST_CASE_METHOD(ReportPage, "many failures get an index, a filter and one screen", "[.browser]") {
  for (int i = 10; i < 70; ++i) write_pair(fmt::format("set/{}.png", i), {8, 8}, {{1, 1}});
  write_pair("fine.png", {8, 8}, {});
  open_comparison();
  CHECK(page.number("document.documentElement.scrollHeight") < 1200);
  CHECK(page.ask("$$('#index img').length") == "60");
  CHECK(page.text("#index .extent") == "1 pixel off by up to 191 levels");
  page.click("#index li:nth-child(30)");
  page.click("#next");
  CHECK(page.text("h2") == "set/40.png");
  page.press("k");
  CHECK(page.text("#position") == "30 of 60");

  page.click("#search");
  for (const char c : std::string("B/set/6")) page.press({c});
  CHECK(page.text("#position") == "1 of 10");
  CHECK(page.ask("$$('h2, #nothing').map(element => element.textContent)") == "set/60.png");
  page.press("k");
  CHECK(page.ask("$$('h2, #nothing, aside li').map(element => element.textContent)") ==
        "Nothing matches “B/set/6k”.");
}

TEST_CASE_METHOD(ReportPage, "the mouse, the keys and a trackpad work a viewer", "[.browser]") {
  write_pair("x.png", {40, 40}, {{21, 20}});
  open_comparison();
  const double left = picture_left();
  page.drag(page.point_in(".line"), page.point_in(".wipe .pane", {0.25, 0.5}));
  CHECK(page.number("$('.wipe input').value") == Approx(25).margin(0.5));
  CHECK(glm::distance(page.point_in(".line"), page.point_in(".wipe .pane", {0.25, 0.5})) < 2);
  CHECK(picture_left() == left);

  const dvec2 middle = page.point_in(".actual img", dvec2(20.5 / 40));
  page.drag(middle, middle + dvec2(30, 0));
  CHECK(picture_left() == left + 30);
  page.press("ArrowRight");
  CHECK(page.text(".readout") == "21,20 · expected #404040 · actual #ffffff");
  page.press("ArrowRight", Modifier::shift);
  CHECK(picture_left() < left);

  const double width = picture_width();
  for (int i = 0; i < 5; ++i) page.wheel(middle, -2, Modifier::control);
  CHECK(picture_width() == Approx(1.1 * width).epsilon(0.02));
  page.press("0");
  CHECK(picture_width() == width);
}

TEST_CASE_METHOD(ReportPage, "a phone scrolls, taps and pinches", "[.browser]") {
  write_pair("characters/knight_in_armour/walking_towards_the_camera.png", {40, 40}, {{30, 9}});
  open_comparison(Screen::phone);
  CHECK(page.number("document.documentElement.scrollWidth") == 390);
  const std::string broken_words =
      "$$('.name, h2, h3, .path').flatMap(e => [...e.childNodes]).filter(node => {"
      "  const range = new Range(); range.selectNode(node);"
      "  return !node.textContent.includes(' ') && range.getClientRects().length > 1; }).length";
  CHECK(page.ask(broken_words) == "0");

  const dvec2 pixel = page.point_in(".actual img", dvec2(30.5, 9.5) / 40.0);
  page.touch({pixel}, {pixel});
  CHECK(page.text(".readout") == "30,9 · expected #404040 · actual #ffffff");
  CHECK(page.number("$('.readout').getBoundingClientRect().top") > 0);

  const double width = picture_width();
  const dvec2 middle = page.point_in(".actual .pane");
  const dvec2 gap(40, 0);
  page.touch({middle - gap, middle + gap}, {middle - 2.0 * gap, middle + 2.0 * gap});
  CHECK(picture_width() > 1.5 * width);

  const double scrolled = page.number("scrollY");
  page.touch({middle}, {middle - dvec2(0, 160)});
  CHECK(page.number("scrollY") > scrolled + 50);
}

}  // namespace rc::test
