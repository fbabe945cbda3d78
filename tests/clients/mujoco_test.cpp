// MuJoCo at its default quality, beside llvmpipe.
#include <fmt/format.h>

#include "raster/rasterizer.h"
#include "tests/clients/clients.h"
#include "tests/support/gl_backends.h"

namespace rc::test {
namespace {

std::string model_path(const std::string& name) {
  return fmt::format("/usr/share/mujoco/model/{0}/{0}.xml", name);
}

std::string draw_from_c(const std::string& model, const std::string& name) {
  return fmt::format("{0} {1} 320x240 2 {2}.png {2}-depth.png", built("mujoco_frames"),
                     model_path(model), name);
}

// Takes a model, a name for its pictures, and a number of workers to fork after it has drawn.
constexpr std::string_view python_client = R"(
import multiprocessing, sys
import mujoco, numpy
from OpenGL import GL
from PIL import Image

def draw(_):
    model = mujoco.MjModel.from_xml_path(sys.argv[1])
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    with mujoco.Renderer(model, 240, 320) as renderer:
        renderer.update_scene(data)
        color = renderer.render()
        renderer.enable_depth_rendering()
        print(GL.glGetString(GL.GL_RENDERER).decode(), flush=True)
        return color, renderer.render() / (4 * model.stat.extent)

color, depth = draw(0)
Image.fromarray(color).save(sys.argv[2] + ".png")
Image.fromarray(numpy.uint8(depth.clip(0, 1) * 255)).save(sys.argv[2] + "-depth.png")
if workers := int(sys.argv[3]):
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        for their_color, their_depth in pool.map_async(draw, range(workers)).get(timeout=120):
            assert (their_color == color).all() and (their_depth == depth).all()
)";

// Of 76,800 pixels.
void check_ours_against_mesa(const Shell& shell) {
  shell.succeed("render-cube compare mesa.png ours.png --tolerance 8 --outliers 100");
  shell.succeed("render-cube compare mesa-depth.png ours-depth.png --tolerance 1 --outliers 10");
}

}  // namespace

TEST_CASE("Debian's MuJoCo matches llvmpipe in colour and depth", "[.clients]") {
  if (!has_osmesa()) {
    WARN("skipped: this Mesa has no OSMesa");
    return;
  }
  const std::string model = GENERATE("humanoid", "flag", "mug");
  const Shell shell;
  CHECK_THAT(shell.succeed("render-cube run -- " + draw_from_c(model, "ours")).out,
             ContainsSubstring("render-cube"));
  const std::string on_mesa = "LD_LIBRARY_PATH=$(pkg-config --variable=libdir osmesa) ";
  CHECK_THAT(shell.succeed(on_mesa + draw_from_c(model, "mesa")).out,
             ContainsSubstring("llvmpipe"));
  check_ours_against_mesa(shell);
}

TEST_CASE("MuJoCo's pixels are the same for every --simd and -j", "[.clients]") {
  const Shell shell;
  shell.succeed("render-cube run -j 1 -- " + draw_from_c("humanoid", "first"));
  int jobs = 1;
  for (const std::string& simd : raster::simd_targets()) {
    shell.succeed(fmt::format("render-cube run --simd {} -j {} -- {}", simd, jobs += 2,
                              draw_from_c("humanoid", "other")));
    shell.succeed("cmp first.png other.png && cmp first-depth.png other-depth.png");
  }
}

TEST_CASE("MuJoCo's Python package matches llvmpipe, in forked workers too", "[.python]") {
  const std::string door = GENERATE("osmesa", "egl");
  const Shell shell;
  shell.write("client.py", python_client);
  const std::string client = "\"$MUJOCO_PYTHON\" client.py " + model_path("humanoid");
  CHECK_THAT(
      shell.succeed("MUJOCO_GL=" + door + " render-cube run -j 2 -- " + client + " ours 2").out,
      ContainsSubstring("render-cube") && !ContainsSubstring("llvmpipe"));
  CHECK_THAT(shell.succeed("MUJOCO_GL=egl " + client + " mesa 0").out,
             ContainsSubstring("llvmpipe"));
  check_ours_against_mesa(shell);
}

}  // namespace rc::test
