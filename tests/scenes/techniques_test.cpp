#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

// It has what any technique needs.
constexpr std::string_view equipped_ball = R"({
  "image": {"size": [96, 96]},
  "camera": {"position": [0, 0, 4], "near": 1, "far": 10},
  "lights": [{"position": [3, 2, 4]}],
  "textures": {"base": {"pattern": "swatches", "size": [16, 16]},
               "height": {"pattern": "spot", "size": [16, 16]}},
  "objects": [{"mesh": "sphere", "material": {"base_map": "base", "height_map": "height",
                                              "specular": [0.5, 0.5, 0.5]}}]})";

std::string any_technique() {
  return "objects.0.technique=" + std::string(GENERATE(from_range(technique_names())));
}

ivec2 brightest_pixel(const Image& image) {
  const auto index = std::ranges::max_element(image.pixels, {}, [](Rgba8 p) { return p.r; }) -
                     image.pixels.begin();
  return {index % image.width, index / image.width};
}

TEST_CASE("turning the camera, the object and the light together changes nothing") {
  const SceneFile file(equipped_ball);
  const std::string technique = any_technique();
  CAPTURE(technique);
  const Image still = file.draw({technique, "objects.0.material.ramp_plane=0,0.5,0,0.5"});
  // A quarter turn about x, which moves the one plane that is in world space too.
  const bool is_world = technique.ends_with("eye-linear");
  const Image turned = file.draw(
      {technique, "objects.0.rotate=90,0,0", "camera.position=0,-4,0", "camera.up=0,0,1",
       "lights.0.position=3,-4,2",
       fmt::format("objects.0.material.ramp_plane=0,{},0.5", is_world ? "0,0.5" : "0.5,0")});
  CHECK(difference(still, turned).largest <= 1);
  const Image askew = file.draw({technique, "objects.0.material.ramp_plane=0,0.5,0,0.5",
                                 "objects.0.rotate=0,36.86989764584402,0",
                                 "camera.position=2.4,0,3.2", "lights.0.position=4.8,2,1.4"});
  CHECK(difference(still, askew).largest <= 1);
}

TEST_CASE("mirroring the object and the light mirrors the picture") {
  const SceneFile file(equipped_ball);
  // No mipmaps: a level is chosen from one corner of each quad of pixels.
  const Overrides plain{any_technique(),
                        "objects.0.cull=back",
                        "textures.base.min_filter=linear",
                        "textures.height.min_filter=linear",
                        "objects.0.material.ramp_map=height",
                        "objects.0.material.sphere_map=height"};
  CAPTURE(plain[0]);
  Image mirrored = file.draw(plain + Overrides{"objects.0.scale=-1,1,1", "lights.0.position.0=-3"});
  for (int y = 0; y < 96; ++y) std::reverse(&mirrored.at(0, y), &mirrored.at(0, y) + 96);
  CHECK(difference(file.draw(plain), mirrored).largest <= 2);
}

TEST_CASE("a highlight peaks where the normal is halfway between the light and the eye") {
  const std::string technique = GENERATE("phong", "blinn-phong", "cook-torrance", "color-shift",
                                         "phong-vertex", "blinn-phong-vertex");
  const dvec3 scale = GENERATE(dvec3(1), dvec3(1, 0.5, 0.8), dvec3(-0.5, 1, 0.6));
  CAPTURE(technique, scale.x);
  const Image image = SceneFile(flat_card).draw(
      {"objects.0.technique=" + technique, "camera.position=0,0,1000", "camera.far=2000",
       R"(objects.0.mesh={"shape": "sphere", "segments": [192, 96]})",
       "lights.0.direction=-2,-2,-1",
       fmt::format("objects.0.scale={},{},{}", scale.x, scale.y, scale.z), "ambient=0,0,0",
       R"(objects.0.material={"diffuse": [0, 0, 0], "specular": [0.2, 0.2, 0.2], "shininess": 128,
                              "roughness": 0.25})"});
  const dvec3 halfway = dvec3(2, 2, 1) / 3.0 + dvec3(0, 0, 1);
  const dvec3 point = scale * scale * halfway / glm::length(scale * halfway);  // on the ellipsoid
  CHECK(gap(brightest_pixel(image), glm::dvec2(31.5 + 32 * point.x, 31.5 - 32 * point.y)) <= 1.5);
}

TEST_CASE("per-vertex shading approaches per-pixel shading as the mesh gets finer") {
  const SceneFile file(equipped_ball);
  const std::string technique =
      GENERATE("objects.0.technique=phong", "objects.0.technique=blinn-phong");
  const auto largest_error = [&](const std::string& segments) {
    const std::string mesh = "objects.0.mesh.segments=" + segments;
    return difference(file.draw({mesh, technique}), file.draw({mesh, technique + "-vertex"}))
        .largest;
  };
  CHECK(largest_error("12,6") > 20);
  CHECK(largest_error("400,200") <= 2);
}

TEST_CASE("color-shift turns a grazing highlight white, and cook-torrance does not") {
  // The light is where the card mirrors it into the camera.
  const auto centre = [](const std::string& technique, int aside) {
    const Image image = SceneFile(flat_card).draw(
        {"objects.0.technique=" + technique, "ambient=0,0,0",
         fmt::format("camera.position=0,{},2", -aside),
         fmt::format("lights.0.position=0,{},2", aside),
         R"(objects.0.material={"diffuse": [0, 0, 0], "specular": [0.2, 0, 0]})"});
    return image.at(32, 32);
  };
  CHECK(centre("color-shift", 0).g == 0);
  CHECK(centre("color-shift", 5).g > 100);
  CHECK(centre("cook-torrance", 5).g == 0);
  CHECK(centre("cook-torrance", 5).r > 100);
}

TEST_CASE("a ramp runs from the object's lowest point to its highest, and only eye-linear stays") {
  const SceneFile file(flat_card);
  file.write_image("ramp.png", {256, 1}, [](int x, int) { return Rgba8(x); });
  const auto level = [&](const std::string& technique, int frame, int y) {
    const Scene scene = file.load(
        {"objects.0.technique=" + technique, "animation.frames=2", "textures.r.file=ramp.png",
         R"(objects.0.material={"ramp_map": "r", "emission": [1, 1, 1]})", "objects.0.scale=0.5",
         R"(objects.0.translate=[0, {"keys": [[0, 0], [1, 0.5]]}, 0])"});
    return Approx(picture(scene, frame).at(32, y).r).margin(1);
  };
  for (const std::string technique : {"object-linear", "eye-linear"}) {
    CHECK(level(technique, 0, 47) == 3.5);
    CHECK(level(technique, 0, 16) == 251.5);
  }
  CHECK(level("object-linear", 1, 24) == 123.5);
  CHECK(level("eye-linear", 1, 24) == 187.5);
}

TEST_CASE("generated coordinates need neither UVs nor maps") {
  const SceneFile file(plain_cube);
  for (const std::string technique : {"object-linear", "eye-linear", "sphere-map"}) {
    const Overrides bare{R"(objects.0.mesh={"positions": [[-1,-1,0], [1,-1,0], [0,1,0]]})"};
    const Image image = file.draw(bare + Overrides{"objects.0.technique=" + technique});
    CHECK(difference(image, file.draw(bare + Overrides{"objects.0.technique=lambert"})).largest >
          50);
    CHECK(image.at(32, 30) != image.at(0, 0));
  }
}

TEST_CASE("a technique that lacks what it needs says what to add") {
  const SceneFile file(equipped_ball);
  const std::string name =
      GENERATE("emboss", "emboss-3pass", "emboss-1pass", "emboss-only", "dot3", "normal-map");
  const std::string technique = "objects.0.technique=" + name;
  CHECK_THAT(file.error({technique, "objects.0.material.height_map=null"}),
             ContainsSubstring("objects[0]: the technique " + name + " needs") &&
                 ContainsSubstring("material.height_map"));
  CHECK_THAT(
      file.error({technique, R"(objects.0.mesh={"positions": [[0,0,0], [1,0,0], [0,1,0]]})"}),
      ContainsSubstring("add \"uvs\""));
  if (name == "normal-map") return;
  CHECK_THAT(file.error({technique, "lights=[]"}), ContainsSubstring("needs a light"));
}

TEST_CASE("an opaque object writes alpha 1, and a translucent one blends or says it cannot") {
  const SceneFile file(equipped_ball);
  const Overrides opaque{any_technique(), "objects.0.mesh=plane", "image.background=0,0,0,0",
                         "objects.0.material.diffuse=0.8,0.8,0.8"};
  CAPTURE(opaque[0]);
  const Rgba8 solid = file.draw(opaque).at(40, 40);
  CHECK(solid.a == 255);
  for (const Overrides& half :
       {Overrides{"objects.0.material.diffuse.3=0.5"},
        Overrides{"textures.base.format=rgba", "textures.base.scale=1,1,1,0.5"}}) {
    if (opaque[0].ends_with("=emboss") || opaque[0].ends_with("3pass")) {
      CHECK_THAT(file.error(opaque + half), ContainsSubstring("cannot be translucent"));
      continue;
    }
    CHECK(gap(file.draw(opaque + half).at(40, 40), vec4(vec3(solid), 127.5)) <= 2.5);
    const Rgba8 on_white =
        file.draw(opaque + half + Overrides{"image.background=1,1,1"}).at(40, 40);
    CHECK(gap(on_white, (vec4(solid) + 255.0F) / 2.0F) <= 1.5);
  }
}

}  // namespace
}  // namespace rc::test
