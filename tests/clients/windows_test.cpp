// Programs that open a window, beside llvmpipe. scripts/test-clients gives them a display.
#include <fmt/format.h>

#include "tests/clients/clients.h"

namespace rc::test {
namespace {

// Leaves it in recorded.png.
void record_on_llvmpipe(const Shell& shell, const std::string& program, int frame) {
  shell.succeed("ln -s " + built("libswap_recorder.so") + " recorder.so");
  const Outcome outcome =
      shell.succeed(fmt::format("RECORDED_FRAME={} LD_PRELOAD=./recorder.so {}", frame, program));
  CHECK_THAT(outcome.out, ContainsSubstring("llvmpipe"));
}

}  // namespace

TEST_CASE("GLX and the windows of EGL keep to their specifications", "[.clients]") {
  Shell().succeed("render-cube run -- " + built("test_windows"));
}

TEST_CASE("glxinfo describes our driver", "[.clients]") {
  const Outcome outcome = Shell().succeed("render-cube run -- glxinfo");
  CHECK(outcome.err.empty());  // though it tries every later version
  CHECK_THAT(outcome.out, ContainsSubstring("OpenGL renderer string: render-cube") &&
                              ContainsSubstring("OpenGL version string: 3.3") &&
                              ContainsSubstring("core profile version string: 3.3") &&
                              ContainsSubstring("ES profile version string: OpenGL ES"));
}

TEST_CASE("glxgears matches llvmpipe", "[.clients]") {
  const Shell shell;
  shell.succeed("render-cube run --capture ours.png --frames 0 -- glxgears");
  record_on_llvmpipe(shell, "glxgears", 0);
  shell.succeed("render-cube compare recorded.png ours.png --tolerance 2 --outliers 10");
}

TEST_CASE("glxgears turns alike in every run", "[.clients]") {
  const Shell shell;
  for (const std::string options : {"-j 1 --capture 'a/#.png'", "-j 3 --capture 'b/#.png'"}) {
    shell.succeed("render-cube run --frames 0,9 " + options + " -- glxgears");
  }
  shell.succeed("render-cube compare a b");
  CHECK_FALSE(shell.picture("a/0.png") == shell.picture("a/9.png"));
}

TEST_CASE("OpenSCAD's preview of CSG matches llvmpipe", "[.clients]") {
  const Shell shell;
  shell.write("part.scad", R"($fn = 48;
    difference() {
      intersection() { cube(30, center = true); sphere(20); }
      for (turn = [[0, 0, 0], [90, 0, 0], [0, 90, 0]])
        rotate(turn) cylinder(h = 40, r = 8, center = true);
    }
    #translate([25, 0, 0]) sphere(6);
    %translate([0, 0, -18]) cube([50, 50, 2], center = true);)");
  const bool has_edges = GENERATE(false, true);  // which a shader draws
  const std::string openscad = fmt::format("openscad part.scad --imgsize 400,300 --view {} -o ",
                                           has_edges ? "edges" : "axes,scales");
  const Outcome ours = shell.succeed("render-cube run -- " + openscad + "ours.png");
  CHECK_THAT(ours.err, !ContainsSubstring("render-cube"));  // no complaint of ours
  shell.succeed(openscad + "mesa.png");
  shell.succeed("render-cube compare mesa.png ours.png --tolerance 2 --outliers 30");
}

TEST_CASE("xscreensaver's hacks, in EGL's windows, match llvmpipe", "[.all-clients]") {
  const Shell shell;
  const std::string hack =
      fmt::format("/usr/libexec/xscreensaver/{} --geometry 400x300 --delay 0",
                  GENERATE("atunnel", "etruscanvenus", "gears", "hypertorus", "lavalite",
                           "moebiusgears", "molecule", "polytopes", "romanboy", "sphereeversion"));
  record_on_llvmpipe(shell, hack, 10);
  shell.succeed(
      "render-cube run --real-time --capture ours.png --frames 10 -- env "
      "LD_PRELOAD=./recorder.so " +
      hack);
  check_likeness(shell, "recorded.png", "ours.png");
}

TEST_CASE("the example program passes the recipe for CI, and matches llvmpipe", "[.clients]") {
  const Shell shell;
  shell.succeed("cp \"$SOURCE\"/examples/emboss_cube/keys.txt " + built("emboss_cube") + " .");
  shell.succeed(
      "unset DISPLAY; render-cube run --capture 'new/###.png' --frames 0..60:20 --input keys.txt "
      "--gl-errors -- ./emboss_cube");
  shell.succeed("render-cube compare \"$SOURCE\"/examples/emboss_cube/golden new --report report");
  // The second pass doubles the difference in the rounding of texels.
  record_on_llvmpipe(shell, built("emboss_cube"), 0);
  shell.succeed("render-cube compare recorded.png new/000.png --tolerance 4 --outliers 10");
}

}  // namespace rc::test
