#include "golden/agreement.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/folders.h"

namespace rc::test {
namespace {

Frame builtin_frame(const std::string& technique) {
  return load_scene({.technique = technique, .size = ivec2(320, 240)}).frame(0);
}

}  // namespace

TEST_CASE("a single hole inside a face is caught, in either picture") {
  const Frame frame = builtin_frame(GENERATE("emboss", "lambert"));
  const auto rasterizer = raster::make_backend();
  const Image ours = render(*rasterizer, frame);
  const Image theirs = render(witness(), frame);
  int holes = 0;
  for (int y = 20; y < frame.size.y; y += 23) {
    for (int x = 20; x < frame.size.x; x += 29) {
      const auto is_lit = [&](int dx, int dy) {
        return ours.at(x + dx, y + dy).r > frame.clear_color().r + 30;
      };
      if (!is_lit(0, 0) || !is_lit(-1, 0) || !is_lit(1, 0) || !is_lit(0, -1) || !is_lit(0, 1)) {
        continue;
      }
      const auto punched = [&](Image image) {
        image.at(x, y) = frame.clear_color();
        return image;
      };
      CAPTURE(x, y);
      CHECK(judge_agreement(frame, {*rasterizer, ours}, {witness(), punched(theirs)}).unexplained ==
            1);
      CHECK(judge_agreement(frame, {*rasterizer, punched(ours)}, {witness(), theirs}).unexplained ==
            1);
      ++holes;
    }
  }
  CHECK(holes >= 5);
}

TEST_CASE("a picture that is a little too bright all over is caught") {
  const Frame frame = builtin_frame("lambert");
  const auto rasterizer = raster::make_backend();
  const Image ours = render(*rasterizer, frame);
  Image brighter = ours;
  for (Rgba8& pixel : brighter.pixels) pixel.g = std::min(pixel.g + 1, 255);
  CHECK_FALSE(judge_agreement(frame, {*rasterizer, brighter}, {*rasterizer, ours}).agrees());
}

TEST_CASE("a depth tie between a front and a back face is a reason") {
  // Two sides of one sheet, which differ in colour.
  MeshData sheet{.indices = {0, 1, 2, 5, 4, 3}};
  for (const vec4 color : {vec4(1, 0, 0, 1), vec4(0, 1, 0, 1)}) {
    sheet.positions.insert(sheet.positions.end(), {{0, 0, 0}, {0.03F, 0, 0}, {0, 0.03F, 0}});
    sheet.colors.insert(sheet.colors.end(), 3, color);
  }
  const Frame frame = with_draws({}, {draw_of(FixedFunction{}, sheet)});
  const auto rasterizer = raster::make_backend();
  const Image ours = render(*rasterizer, frame);
  Frame front_wins = frame;
  front_wins.passes[0].draws[0].state.edit().polygons.cull = Cull::back;
  const Agreement agreement =
      judge_agreement(frame, {*rasterizer, ours}, {witness(), render(witness(), front_wins)});
  CHECK(agreement.on_thresholds > 20);
  CHECK(agreement.agrees());
}

TEST_CASE("a line's end that snaps onto a pixel's centre is a reason") {
  const auto at = [](vec2 window) { return vec3(window / 64.0F - 1.0F, 0); };
  // A thousandth of a pixel to either side of a centre, going either way along either axis.
  MeshData lines{.topology = Topology::lines};
  for (int i = 0; i < 8; ++i) {
    vec2 end(20.5F + (i % 2 == 0 ? 0.001F : -0.001F), 40.6F + 8 * static_cast<float>(i));
    vec2 start = end + vec2(i / 2 % 2 == 0 ? 9.3F : -9.3F, 2);
    if (i >= 4) {
      std::swap(start.x, start.y);
      std::swap(end.x, end.y);
    }
    lines.positions.insert(lines.positions.end(), {at(start), at(end)});
  }
  const Frame frame = with_draws({.size = {128, 128}}, {draw_of(FixedFunction{}, lines)});
  const auto rasterizer = raster::make_backend();
  const Image ours = render(*rasterizer, frame);
  CHECK(std::ranges::count(ours.pixels, Rgba8(255)) == 8 * 9);
  CHECK(
      judge_agreement(frame, {*rasterizer, ours}, {witness(), render(witness(), frame)}).agrees());
}

TEST_CASE("OpenGL's rounding of a flat colour is not taken for a bias") {
  // 207.501 levels, and a blend whose products llvmpipe rounds all the same way.
  Draw blended = plain({0.3715F, 0.0766F, 0.6012F, 0.928F});
  blended.state.edit().ops.blend = Blend{.src = BlendFactor::constant_alpha,
                                         .dst = BlendFactor::constant_color,
                                         .src_alpha = BlendFactor::one_minus_constant_color,
                                         .dst_alpha = BlendFactor::constant_color,
                                         .color = {0.40165F, 0.76988F, 0.01053F, 0.97724F}};
  const Frame frame =
      with_draws({.size = {8, 8}, .background = {0.54393F, 0.64418F, 0.33618F, 0.70895F}},
                 {GENERATE_COPY(plain({0, 0, 0.8137308F, 1}), blended)});
  const auto rasterizer = raster::make_backend();
  const Agreement agreement = judge_agreement(frame, {*rasterizer, render(*rasterizer, frame)},
                                              {witness(), render(witness(), frame)});
  CHECK_THAT(agreement.failure, Catch::Matchers::Equals(""));
}

TEST_CASE("eight units that read every texel at once agree with OpenGL", "[.shared]") {
  const Frame frame = load_scene({.input = shared_folder() / "models/registers.json"}).frame(0);
  const auto rasterizer = raster::make_backend();
  const Image ours = render(*rasterizer, frame);
  CHECK(ours != Image(frame.size, frame.clear_color()));
  CHECK(
      judge_agreement(frame, {*rasterizer, ours}, {witness(), render(witness(), frame)}).agrees());
}

}  // namespace rc::test
