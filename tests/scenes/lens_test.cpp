// Distortion, held to OpenCV's formula, which goes from the scene to the picture.
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

using glm::dvec2;

// At a depth of 4, one unit is 20 pixels before any distortion.
constexpr std::string_view through_a_lens = R"({"image": {"size": [96, 64]},
  "camera": {"position": [0, 0, 4], "intrinsics": [80, 80, 50, 30],
             "distortion": [-0.3, 0.08, 0.02, -0.03, 0.01]},
  "objects": [{"mesh": "plane", "technique": "unlit"}]})";

dvec2 opencv_pixel(const dvec3& world, const Distortion& d) {
  const dvec2 p = dvec2(world.x, -world.y) / (4 - world.z);
  const double r2 = glm::dot(p, p);
  const dvec2 tangential(2 * d.p1 * p.x * p.y + d.p2 * (r2 + 2 * p.x * p.x),
                         d.p1 * (r2 + 2 * p.y * p.y) + 2 * d.p2 * p.x * p.y);
  const double radial = 1 + d.k1 * r2 + d.k2 * r2 * r2 + d.k3 * r2 * r2 * r2;
  return (p * radial + tangential) * 80.0 + dvec2(50, 30);
}

dvec2 centre_of_light(const Image& image) {
  dvec3 sum(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      sum += dvec3(x + 0.5, y + 0.5, 1) * (image.at(x, y).r * image.at(x, y).a / 255.0);
  }
  return dvec2(sum) / sum.z;
}

TEST_CASE("a lens puts a point where OpenCV does") {
  const SceneFile file(through_a_lens);
  const Overrides more =
      GENERATE(Overrides{"image.msaa=4"}, Overrides{"image.samples=16"},
               Overrides{"image.samples=9", "image.msaa=4", "image.background=transparent",
                         "camera.distortion=0.35,-0.1,-0.02,0.01"});
  for (const dvec3 point : {dvec3(0), dvec3(1.6, 1, 0), dvec3(-1.8, -1.2, 0)}) {
    const Scene scene =
        file.load(more + Overrides{"objects.0.mesh=sphere", "objects.0.scale=0.08,0.08,0.001",
                                   fmt::format("objects.0.translate={},{},0", point.x, point.y)});
    CHECK(gap(centre_of_light(picture(scene)), opencv_pixel(point, scene.camera(0).distortion)) <
          0.06);
  }
}

TEST_CASE("through a lens, each pixel has the depth, normal and id of its own ray") {
  const SceneFile file(through_a_lens);
  const Scene scene = file.load_with({.overrides = {"objects.0.scale=30", "objects.0.rotate=0,30,0",
                                                    GENERATE("image.msaa=4", "image.samples=9")},
                                      .wants_depth = true,
                                      .wants_normals = true,
                                      .wants_ids = true});
  Framebuffer seen;
  const auto backend = raster::make_backend();
  for (int again = 0; again < 2; ++again) {
    backend->render(scene.frame(0), seen);
    scene.lens(0)->bend_gbuffer(seen);
  }
  REQUIRE(seen.depth.size() == seen.color.pixels.size());
  CHECK(std::ranges::count(seen.ids, 1) == 96 * 64);
  const dvec3 normal(0.5, 0, std::sqrt(0.75));
  const Distortion distortion = scene.camera(0).distortion;
  double worst = 0;
  for (int i = 0; i < 96 * 64; ++i) {
    const dvec2 pixel = dvec2(ivec2(i % 96, i / 96)) + 0.5;
    const dvec2 ray = undistort(distortion, (pixel - dvec2(50, 30)) / 80.0);
    const dvec3 point = dvec3(0, 0, 4) + dvec3(ray.x, -ray.y, -1) * double{seen.depth[i]};
    worst = std::max({worst, gap(opencv_pixel(point, distortion), pixel),
                      std::abs(glm::dot(point, normal)), gap(seen.normals[i], normal)});
  }
  CHECK(worst < 0.001);
}

TEST_CASE("a lens that bends next to nothing draws what four samples do") {
  const SceneFile file(through_a_lens);
  file.write("a.frag",
             "varying vec3 vNormal;\nvoid main() { gl_FragColor = vec4(abs(vNormal), 1.0); }");
  const Overrides things{
      "textures.t.pattern=checker",
      "objects.0.material.base_map=t",
      "objects.0.edges=true",
      R"(objects.1={"mesh": "sphere", "scale": 0.4, "translate": [1.5, 0, 0], "shader": {"fragment": "a.frag"}})",
      R"(objects.2={"mesh": "cube", "scale": 0.4, "translate": [-0.8, 0.3, 1], "technique": "pbr",
                    "material": {"transmission": 1, "thickness": 0.5, "roughness": 0}})",
      GENERATE("image.background=#204060", "image.background=transparent"),
      "image.samples=4"};
  const auto drawn = [&](const char* distortion) {
    return render(*raster::make_backend(), file.load(things + Overrides{distortion}).frame(0));
  };
  CHECK(difference(drawn("camera.distortion=1e-12,0,0,0"), drawn("camera.distortion=null"), 2)
            .beyond_tolerance <= 6);
}

TEST_CASE("a lens leaves overlays alone, and a fitted view allows for it") {
  const SceneFile file(through_a_lens);
  const Overrides overlay{"textures.t.pattern=checker", "image.samples=4", "objects=[]",
                          R"(overlays=[{"texture": "t", "rect": [0, 0, 0.5, 0.5]}])"};
  CHECK(file.draw(overlay) == file.draw(overlay + Overrides{"camera.distortion=null"}));

  const glm::ivec4 box =
      drawn_box(file.draw({R"(camera={"fov": 80, "fill": 0.9, "distortion": [0.5, 0, 0, 0]})"}));
  CHECK(box.y > 0);
  CHECK(box.w < 64);
}

}  // namespace
}  // namespace rc::test
