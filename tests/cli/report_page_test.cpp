#include <unistd.h>

#include "base/files.h"
#include "tests/cli/shell.h"

namespace rc::test {

TEST_CASE_METHOD(Shell, "the report works offline in a browser, and names stay text") {
  const std::string awkward = R"(z<b>&amp;"q"'s<script>)";
  write("s/a fine one.json", card_scene());
  write("s/" + awkward + ".json", card_scene());
  succeed("render-cube check s --golden g --update");
  write("s/" + awkward + ".json", card_scene(R"("passes": [{"color": "#00ff00"}])"));
  expect(1, "render-cube check s --golden g --report r --junit j.xml");
  CHECK(files("r") == Names{"index.html"});
  CHECK(succeed("xmllint --xpath 'string(//testcase[failure]/@name)' j.xml")
            .out.starts_with(awkward));

  const std::string probe = read_file(source_folder() / "tests/cli/report_page_probe.js");
  write("probed.html", read("r/index.html") + "<script>" + probe + "</script>");
  const std::string browser =
      "timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
      "--disable-background-networking --disable-component-update --disable-sync "
      "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --dump-dom probed.html";
  // Chromium's sandbox refuses to start as root.
  CHECK_THAT(succeed(browser + (geteuid() == 0 ? " --no-sandbox" : "")).out,
             ContainsSubstring(R"(order: z&lt;b&gt;&amp;amp;"q"'s&lt;script&gt; | a fine one
injected: 0
pictures: 40,40,40,40,40
requests: 0
wipe: inset(0px 75% 0px 0px)
zoom: 640x640 pixelated true
focus: 10,10 · expected #ff0000 · actual #00ff00
hover: 9,12 · expected #000000 · actual #000000
filtered: a fine one
)"));
}

}  // namespace rc::test
