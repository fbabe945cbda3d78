#include "base/limits.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

struct Fault {
  std::string input;
  std::string message;
};

void check_texts(const std::vector<Fault>& faults) {
  for (const Fault& fault : faults) {
    CHECK_THAT(SceneFile(fault.input).error(), ContainsSubstring("scene.json: " + fault.message));
  }
}

// Each input is a -D option for the plain cube.
void check_changes(const std::vector<Fault>& faults) {
  const SceneFile file(plain_cube);
  for (const Fault& fault : faults) {
    CHECK_THAT(file.error({fault.input}), ContainsSubstring("scene.json: " + fault.message));
  }
}

TEST_CASE("an unknown name gives the file, the place and the nearest valid name") {
  const auto load = [] {
    parse_scene(
        R"({"objects": [{"mesh": "cube", "passes": [{}, {"blend": {"src": "dst_colour"}}]}]})",
        {.input = "cube.json"});
  };
  CHECK(refusal(load) ==
        R"(cube.json: objects[0].passes[1].blend.src: unknown value "dst_colour"; )"
        R"(did you mean "dst_color"?)");
  check_changes({
      {"camra.fov=30", R"(camra: unknown key "camra"; did you mean "camera"?)"},
      {"objects.0.material.difuse=1,1,1",
       R"(objects[0].material.difuse: unknown key "difuse"; did you mean "diffuse"?)"},
      {"objects.0.mesh=sfere", R"(objects[0].mesh: unknown value "sfere"; did you mean "sphere"?)"},
      {"objects.0.material.base_map=wood", R"(objects[0].material.base_map: unknown texture)"},
      {"textures.a.file=nowhere.png", R"(textures.a.file: cannot find "nowhere.png")"},
  });
  CHECK_THAT(refusal([] { load_scene({.technique = "embos"}); }),
             ContainsSubstring(R"(did you mean "emboss"?)"));
}

TEST_CASE("control characters in a name are shown escaped") {
  check_texts({
      {R"({"a\nb": 1})", R"(a\nb: unknown key "a\nb"; did you mean)"},
      {R"({"objects": [{"mesh": "cu\u0000be"}]})",
       R"(objects[0].mesh: unknown value "cu\u0000be"; did you mean "cube"?)"},
      {R"({"overlays": [{"texture": "\u001b벽"}]})",
       R"(overlays[0].texture: unknown texture "\u001b벽")"},
  });
}

TEST_CASE("text that is not a scene is refused with its line and the cause") {
  check_texts({
      {R"({"camera": {"fov": 30, "fov": 40}})", "camera.fov: repeated key"},
      {R"({"lights": [{}, {"diffuse": 1, "diffuse": 1}]})", "lights[1].diffuse: repeated key"},
      {"{\n  \"objects\": [{},]}", "objects[1]: line 2, column 18: unexpected closing bracket"},
      {"{'version': 1}", "line 1, column 2: write strings in plain \" quotes"},
      {R"({"a": "tex\wall.png"})", "a: line 1, column 12: unknown escape"},
      {"{\"a\": \"\xBA\xAE\"}", "a: line 1, column 8: the text is not UTF-8"},
      {std::string("\xFF\xFE{\0}\0", 6), "the file is binary or UTF-16"},
      {"", "line 1, column 1: not valid JSON"},
      {"[]", "expected an object"},
      {R"({"version": 2, "novelty": 1})", "version: expected 1"},
  });
}

TEST_CASE("a number that is not finite, or not in its range, is an error with a place") {
  check_texts({
      {R"({"camera": {"fov": 1e999}})", "camera.fov: line 1, column 24: the number is not finite"},
      {R"({"camera": {"fov": NaN}})",
       "camera.fov: line 1, column 20: not valid JSON: expected a finite"},
      {R"({"camera": {"far": Infinity}})", "camera.far: line 1, column 20: not valid JSON"},
  });
  check_changes({
      {"objects.0.translate=0,1e39,0", "objects[0].translate[1]: expected a number from -1e38"},
      {"objects.0.scale=big", R"(objects[0].scale: expected a list of 3 numbers, but found "big")"},
      {"ambient=255,0,0", "ambient[0]: expected a number from 0 to 1"},
      {"ambient=#fff", "ambient: expected a colour"},
      {"image.samples=2", "image.samples: expected 1, 4, 9 or 16"},
      {"image.size=64.5,48", "image.size[0]: expected a whole number"},
      {"image.msaa=2", "image.msaa: expected 1 or 4"},
      {"floor=3", "floor: expected true, false or an object"},
      {"objects.0.material.roughness=0", "objects[0].material.roughness: expected a number above"},
      {R"(objects.0.mesh={"positions": [[0,0,0],[1,0,0],[0,1,0]], "indices": [0,1,3]})",
       "objects[0].mesh.indices[2]: 3 is out of range for 3 positions"},
      {R"(objects.0.mesh={"positions": [[0,0,0],[1,0,0],[0,1,0]], "uvs": [[0,0]]})",
       "objects[0].mesh.uvs: expected a list of 3"},
      {R"(objects.0.mesh={"positions": []})", "objects[0].mesh.positions: has 0 entries"},
  });
}

TEST_CASE("a degenerate camera or light is an error that says what to change") {
  check_changes({
      {"camera.position=0,0,0", "camera: position and target are the same point"},
      {"camera.position=0,5,0", "camera: up is zero or parallel to the line of sight"},
      {"camera.up=0,0,0", "camera: up is zero"},
      {"camera.fov=180", "camera.fov: expected a number above 0 and below 180"},
      {"camera.ortho=0", "camera.ortho: expected a number above 0"},
      {"camera.near=0", "camera: near and far must be above 0"},
      {R"(camera={"near": 2, "far": 1})", "camera: near (2) must be less than far (1)"},
      {R"(camera={"fov": 30, "ortho": 2})", R"(camera: has both "fov" and "ortho")"},
      {"lights.0.direction=0,0,0", "lights[0].direction: must not be zero"},
      {"lights.0.attenuation=0,0,0", "lights[0].attenuation: must not be negative, nor all zero"},
      {"lights.0.cutoff=30", "lights[0]: a spot light needs both"},
  });
}

TEST_CASE("a camera that degenerates on its way names the frame") {
  const Scene scene = SceneFile(plain_cube)
                          .load({"animation.frames=4",
                                 R"(camera.position={"keys": [[0, [0,0,5]], [1, [0,0,-5]]]})"});
  CHECK(scene.frame(1).draw_count() == 1);
  CHECK_THAT(refusal([&] { scene.frame(2); }), ContainsSubstring("(in frame 2)"));
  CHECK(refusal([&] { scene.camera(2); }) == refusal([&] { scene.frame(2); }));
}

TEST_CASE("a degenerate camera is named under an environment that follows it") {
  CHECK_THAT(SceneFile(plain_cube)
                 .error({"camera.position=0,5,0",
                         R"(environment={"color": [1, 1, 1], "from_camera": true})"}),
             ContainsSubstring("scene.json: camera: up is zero"));
}

TEST_CASE("what GL rejects is an error at load time") {
  const SceneFile file(R"({"textures": {"t": {"pattern": "checker", "size": [8, 8]}},
                           "objects": [{"mesh": "cube", "passes": [{"units": [{"texture": "t"}]}]}]})");
  const auto error = [&](const std::string& change) {
    return file.error({"objects.0.passes.0.units.0.env=combine", "objects.0.passes.0." + change});
  };
  CHECK_THAT(error("units.0.texgen.r.mode=sphere_map"), ContainsSubstring("units[0].texgen.r"));
  CHECK_THAT(error("units.0.texgen.q.mode=normal_map"), ContainsSubstring("units[0].texgen.q"));
  CHECK_THAT(error("units.0.alpha.combine=dot3_rgb"), ContainsSubstring("cannot be dot3"));
  CHECK_THAT(error("units.0.rgb.sources.0=texture3"), ContainsSubstring("no such unit"));
  CHECK_THAT(error("blend.dst=src_alpha_saturate"), ContainsSubstring("objects[0].passes[0]: "));
}

TEST_CASE("a scene past a limit is refused with the limit") {
  check_changes({
      {"image.size=16385,1", "image.size[0]: expected a whole number from 1 to the limit of 16384"},
      {R"(image={"size": [16384, 1], "samples": 4})", "image: the image is 32768 samples across"},
      {"animation.frames=1000001", "animation.frames: expected a whole number from 1 to the limit"},
      {"lights=[{},{},{},{},{},{},{},{},{}]", "lights: expected a list of lights (the limit is 8)"},
      {R"(textures.t={"pattern": "spot", "size": [99999, 1]})", "textures.t.size[0]: expected"},
      {"objects.0.mesh.segments=25000000,25000000", "objects[0].mesh.segments: makes 75000000000"},
      {R"(objects.0={"mesh": {"shape": "plane", "segments": [4000, 4000]}, "passes": [{}, {}]})",
       "objects[0]: brings a frame to 64000000 triangles"},
  });
  CHECK_THAT(SceneFile(std::string(limits::json_depth + 1, '[')).error(),
             ContainsSubstring("nested too deeply; the limit is 64"));
}

TEST_CASE("a value that would be ignored gets a warning") {
  const SceneFile file(plain_cube);
  const auto warning = [&](const Overrides& changes) {
    return file.load(changes).warnings().at(0);
  };
  CHECK(file.load().warnings().empty());
  CHECK_THAT(warning({"textures.t.pattern=spot", "objects.0.material.height_map=t"}),
             ContainsSubstring("material.height_map: the default technique does not read this"));
  CHECK_THAT(warning({"textures.t.pattern=spot", "objects.0.material.base_map=t",
                      "objects.0.passes=[{}]"}),
             ContainsSubstring("material.base_map: only techniques read this"));
  const Scene passes =
      parse_scene(R"({"objects": [{"mesh": "cube", "passes": [{}]}]})", {.technique = "phong"});
  CHECK_THAT(passes.warnings().at(0), ContainsSubstring("--technique changes nothing"));
  CHECK_THAT(warning({"textures.t.pattern=sky", "textures.t.wrap=repeat"}),
             ContainsSubstring("a cube map always uses clamp_to_edge"));
  CHECK_THAT(warning({"lights.0.position=0,0,5", "lights.0.direction=0,0,-1"}),
             ContainsSubstring("lights[0]: without a \"cutoff\""));
  CHECK_THAT(warning({R"(objects.0.scale={"keys": [[0, 1], [30, 2]]})"}),
             ContainsSubstring("objects[0].scale.keys[1][0]: the animation runs from t = 0 to 1"));
  CHECK_THAT(warning({"textures.t.pattern=spot",
                      R"(objects.0.passes.0.units=[{"texture": "t", "rgb": {"scale": 2}}])"}),
             ContainsSubstring(R"(ignored unless "env" is "combine")"));
}

}  // namespace
}  // namespace rc::test
