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

  std::string focused() { return page.ask("document.activeElement.id"); }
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
  succeed("rm -r r/.linked");  // the page is enough
  CHECK(succeed("xmllint --xpath 'string(//testcase[failure]/@name)' j.xml")
            .out.starts_with(awkward));

  page.open(path() / "r/index.html");
  CHECK(page.text("h2") == awkward);
  CHECK(page.ask("document.querySelectorAll('main b, main script').length") == "0");
  CHECK(page.ask("$$('img').map(image => image.naturalWidth)") == "40,40,40,40,40,40");
  page.click(".focus");
  CHECK(page.text(".readout") == "10,10 · expected #ff0000 · actual #00ff00");
  CHECK(picture_width() == 640);
  CHECK(page.ask("$$('img').every(image => image.currentSrc.startsWith('data:'))") == "true");
  CHECK(page.ask("performance.getEntriesByType('resource').filter(e => /^http/.test(e.name))")
            .empty());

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

TEST_CASE_METHOD(ReportPage, "the readout shows all 16 bits", "[.browser]") {
  write("a/depth.png", encode_grey_png({2, 2}, std::vector<std::uint16_t>{0, 7, 900, 1234}, {}));
  write("b/depth.png", encode_grey_png({2, 2}, std::vector<std::uint16_t>{0, 7, 900, 1240}, {}));
  write("a/mixed.png", encode_grey_png({1, 1}, std::vector<std::uint16_t>{258}, {}));
  write("b/mixed.png", plain_png({1, 1}, {1, 2, 3, 255}));
  open_comparison();
  page.click(".focus");
  CHECK(page.text(".readout") == "1,1 · expected 1234 · actual 1240 · 16 bits");
  page.press("j");
  page.click(".focus");
  CHECK(page.text(".readout") == "0,0 · expected 258 · actual (257, 514, 771) · 16 bits");
}

TEST_CASE_METHOD(ReportPage, "pictures and causes show under a server's policy", "[.browser]") {
  const auto [policy, has_scripts] = GENERATE(table<std::string, bool>(
      {{"default-src 'none'; img-src 'self'; style-src 'self'", false},  // Jenkins's own
       {"default-src 'self' 'unsafe-inline'", true},
       {"default-src 'unsafe-inline'; img-src data:", true}}));
  INFO(policy);
  write_pair("x.png", {40, 40}, {{21, 20}});
  expect(1, "render-cube compare a b --report r");
  std::string html = read("r/index.html");
  html.insert(html.find("<title>"),
              R"(<meta http-equiv="Content-Security-Policy" content=")" + policy + R"(">)");
  page.open(write("r/index.html", html));
  CHECK(page.ask("Promise.all($$('figure:not(.wipe) .pane').map(pane => Promise.any("
                 "[...pane.querySelectorAll('img')].map(i => i.decode().then(() => i.naturalWidth))"
                 ")))") == "40,40,40");
  CHECK(page.ask("getComputedStyle($('main')).display") == "grid");
  CHECK_THAT(page.text(".details"), ContainsSubstring("#404040 became #ffffff"));
  CHECK(page.ask("$$('button, input').length > 0") == (has_scripts ? "true" : "false"));
  if (!has_scripts) return;
  page.click(".focus");
  CHECK(page.text(".readout") == "21,20 · expected #404040 · actual #ffffff");
}

TEST_CASE_METHOD(ReportPage, "the keyboard skips the index, and keeps its focus", "[.browser]") {
  for (const char* name : {"1.png", "2.png", "3.png"}) write_pair(name, {8, 8}, {{1, 1}});
  open_comparison();
  CHECK(page.ask("$$('nav kbd').map(key => key.textContent)") == "k,j");
  page.press("Tab");
  CHECK(page.text(":focus") == "Skip the index");
  page.press("Enter");
  CHECK(focused() == "1");
  page.press("j");
  CHECK(focused() == "2");
  page.click(".diff .pane");
  page.press("k");
  CHECK(page.ask("document.activeElement.closest('.scene:has(.pane:focus)').id") == "1");
  page.click("#next");
  page.press("Enter");
  CHECK(page.text("#position") == "3 of 3");
  CHECK(focused() == "next");
}

TEST_CASE_METHOD(ReportPage, "a status is a word, which the filter and the address know",
                 "[.browser]") {
  write_pair("x.png", {8, 8}, {{1, 1}});
  write_pair("y.png", {8, 8}, {{1, 1}});
  write_pair("z.png", {8, 8}, {});
  write("b/broken.png", "");
  expect(2, "render-cube compare a b --update --report r");
  page.open(path() / "r/index.html");
  CHECK(page.ask("$$('#index .badge').map(e => e.textContent)") == "error,updated,updated");
  const std::string names = "$$('aside .name').map(e => e.textContent)";
  page.click("#search");
  page.type("updated");
  page.click("#next");
  CHECK(page.ask(names) == "x.png,y.png");
  CHECK(page.ask("location.hash") == "#3&filter=updated");

  page.open(path() / "r/index.html#3&filter=updated");
  CHECK(page.text("#position") == "2 of 2");
  page.ask("location.hash = '&filter=passed'");
  CHECK(page.ask(names) == "z.png");
}

TEST_CASE_METHOD(ReportPage, "all text has WCAG's contrast, light or dark", "[.browser]") {
  write_pair("x.png", {8, 8}, {{1, 1}});
  write_pair("y.png", {8, 8}, {});
  open_comparison();
  CHECK(page.text("h1.failed") == "2 pictures: 1 passed, 1 failed");
  const std::string faint_text = R"($$('body *').filter(element => {
    if (![...element.childNodes].some(node => node.data?.trim())) return false;
    const luminance = color => color.match(/[\d.]+/g).slice(0, 3).map(level => level / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
    const ground = e => getComputedStyle(e).backgroundColor.startsWith('rgb(')
        ? getComputedStyle(e).backgroundColor : ground(e.parentElement);
    const ratio = luminance(getComputedStyle(element).color) / luminance(ground(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map(element => element.cloneNode().outerHTML))";
  CHECK_THAT(page.ask(faint_text), !ContainsSubstring("<"));
  page.prefer_dark();
  CHECK_THAT(page.ask(faint_text), !ContainsSubstring("<"));
}

TEST_CASE_METHOD(ReportPage, "a phone shows whole commands, and what is filtered", "[.browser]") {
  const std::string name(60, 'w');
  for (int i = 10; i < 30; ++i) write_pair(fmt::format("{}{}.png", name, i), {8, 8}, {{1, 1}});
  open_comparison(Screen::phone);
  CHECK(page.number("$('.scene').offsetTop") < 844);
  page.click(".next-region");
  CHECK(page.number("document.documentElement.scrollWidth") == 320);
  CHECK(page.ask("$$('code').some(code => code.scrollWidth > code.clientWidth)") == "false");

  const std::string command = page.text(".scene code");
  page.click(".scene .copy");
  page.click("#search");
  page.paste();
  CHECK(page.ask("$('#search').value") == command);

  page.ask("($('#search').value = '29', $('#search').oninput(), scrollTo(0, 9999))");
  page.type(".png");
  const double top = page.number("$('#index li').getBoundingClientRect().top");
  CHECK(top == Approx(60).margin(15));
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
  CHECK(page.number("document.documentElement.scrollWidth") == 320);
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
