// Users' shaders, with answers that are the same on every backend.
#include <fmt/format.h>

#include "base/errors.h"
#include "scenes/scene.h"
#include "tests/differential/backends.h"
#include "tests/support/folders.h"

namespace rc::test {
namespace {

// An 8x8 picture of a plane that fills it, 3 units from the eye.
struct ShaderScene {
  std::string vertex;  // or the standard one
  std::string fragment;
  std::string uniforms;
  std::string more;  // keys of the scene, each with a comma after it
  std::vector<std::string> overrides;
  bool has_gbuffer = false;

  Frame frame() const {
    const ScratchFolder folder;
    folder.write("a.vert", vertex);
    folder.write("a.frag", fragment);
    const std::string text = fmt::format(
        R"({{"image": {{"size": [8, 8]}}, {}
             "camera": {{"position": [0, 0, 3], "ortho": 2, "near": 1, "far": 9}},
             "objects": [{{"mesh": "plane",
                           "shader": {{{} "fragment": "a.frag", "uniforms": {{{}}}}}}}]}})",
        more, vertex.empty() ? "" : R"("vertex": "a.vert",)", uniforms);
    SceneRequest request{.input = folder / "a.json", .overrides = overrides};
    request.wants_depth = request.wants_normals = request.wants_ids = has_gbuffer;
    return parse_scene(text, request).frame(0);
  }

  Rgba8 pixel(Backend& backend, int x = 2, int y = 1) const {
    return render(backend, frame()).at(x, y);
  }
};

// Shaders that write to `colour`, in each version.
std::string fragment_in(const std::string& version, const std::string& rest) {
  const bool is_es = version == "100" || version == "300 es";
  return fmt::format("#version {}\n{}{}\n{}", version, is_es ? "precision mediump float;\n" : "",
                     version < "130" ? "#define colour gl_FragColor" : "out vec4 colour;", rest);
}

#define EACH_VERSION GENERATE(as<std::string>(), "100", "110", "120", "130", "150", "300 es", "330")

Framebuffer all_outputs(Backend& backend, const ShaderScene& scene) {
  Framebuffer output;
  backend.render(scene.frame(), output);
  return output;
}

}  // namespace

TEST_CASE("gl_FragCoord and dFdy run upward, wherever a shader draws") {
  ON_EACH_BACKEND;
  ShaderScene scene{.fragment = R"(void main() {
    gl_FragColor = vec4(gl_FragCoord.xy / 8.0, 0.5 + 0.25 * dFdy(gl_FragCoord.y), 1.0);
  })"};
  const vec4 expected(80, 207, 191, 255);
  CHECK(is_near(scene.pixel(backend), expected));
  scene.overrides = {"image.msaa=4"};
  CHECK(is_near(scene.pixel(backend), expected));

  scene.more = R"("textures": {"t": {"render": {"size": [8, 8], "objects": [0],
                     "camera": {"position": [0, 0, 3], "ortho": 2}}, "min_filter": "nearest"}},)";
  scene.overrides = {R"(objects.1={"mesh": "plane", "translate": [0, 0, 1], "technique": "unlit",
                                   "material": {"base_map": "t"}})"};
  CHECK(is_near(scene.pixel(backend), expected));
}

TEST_CASE("each version of GLSL has 32-bit floats, and gives depth, normals and ids") {
  ON_EACH_BACKEND;
  const std::string version = EACH_VERSION;
  CAPTURE(version);
  const ShaderScene scene{.fragment = fragment_in(version, R"(
      uniform float large;
      void main() {
        if (gl_FragCoord.x > 4.0) discard;
        colour = vec4(fract(large), fract(gl_FragCoord.x + 3000.0), 0.0, 1.0);
      })"),
                          .uniforms = R"("large": 5000.25)",
                          .overrides = {"objects.0.rotate=0,210,0"},
                          .has_gbuffer = true};
  const Framebuffer output = all_outputs(backend, scene);
  CHECK(is_near(output.color.at(2, 1), {64, 127.5, 0, 255}));
  // The plane shows its back, turned by 30 degrees.
  CHECK(output.depth[10] == Approx(3 - 0.375 / std::sqrt(3.0)).epsilon(1e-3));
  CHECK(glm::distance(output.normals[10], vec3(0.5F, 0, std::sqrt(0.75F))) < 1e-3F);
  CHECK(output.ids[10] == 1);
  CHECK(output.depth[13] == 0);
  CHECK(output.normals[13] == vec3(0));
  CHECK(output.ids[13] == 0);
}

TEST_CASE("the depth output follows gl_Position, and gl_FragDepth") {
  ON_EACH_BACKEND;
  ShaderScene scene{.vertex = R"(void main() {
                      gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0, 0, 0.5, 0));
                    })",
                    .fragment = "void main() { gl_FragData[0] = vec4(1); }",
                    .overrides = {"camera.fov=30"},
                    .has_gbuffer = true};
  CHECK(all_outputs(backend, scene).depth[10] == Approx(2.5).epsilon(1e-4));

  scene.vertex.clear();
  scene.fragment = R"(#version 330
      layout(location = 0) out vec3 colour;
      layout(location = 1) out vec4 unused;
      void main() { colour = vec3(1); unused = vec4(7); gl_FragDepth = 0.75; })";
  CHECK(all_outputs(backend, scene).depth[10] == Approx(9 / (9 - 0.75 * 8)).epsilon(1e-4));
}

TEST_CASE("uniforms of every type reach a shader") {
  ON_EACH_BACKEND;
  const ShaderScene scene{.fragment = R"(#version 330
      struct Lamp { vec2 at; bool is_on; };
      uniform Lamp lamps[2];
      uniform ivec3 steps;
      uniform uvec2 bits;
      uniform mat2x3 tall;
      uniform mat4x2 wide;
      uniform float list[3];
      uniform float preset = 7.0;
      layout(std140) uniform Block { float first; vec3 second; };
      uniform sampler2D maps[2];
      uniform samplerCube sky;
      out vec4 colour;
      void main() {
        colour = vec4(lamps[1].at.y + float(lamps[1].is_on) + float(steps.z) + float(bits.y),
                      tall[1][2] + wide[3][0] + list[2] + preset, first + second.z, 255) / 255.0;
        colour.b += texture(maps[0], vec2(0)).b + 2.0 * texture(maps[1], vec2(0)).b +
                    texture(sky, vec3(1)).b;
      })",
                          .uniforms = R"(
      "lamps": [{"at": [0, 0], "is_on": false}, {"at": [0, 20], "is_on": true}],
      "steps": [0, 0, -4], "bits": [0, 80], "tall": [[0, 0], [0, 0], [0, 10]],
      "wide": [[0, 0, 0, 20], [0, 0, 0, 0]], "list": [0, 0, 40], "first": 3, "second": [0, 0, 6],
      "maps": ["a", "b"], "sky": "c")",
                          .more = R"("textures": {
      "a": {"pattern": "checker", "size": [8, 8], "scale": 0, "bias": 0.0784},
      "b": {"pattern": "checker", "size": [8, 8], "scale": 0, "bias": 0.1569},
      "c": {"pattern": "sky", "size": [8, 8], "scale": 0, "bias": 0.3922}},)"};
  CHECK(is_near(scene.pixel(backend), {97, 77, 209, 255}));
}

TEST_CASE("the built-in uniforms have the scene's lights, material and fog") {
  ON_EACH_BACKEND;
  const auto [expression, levels] = GENERATE(table<std::string, vec3>({
      {"gl_FrontLightProduct[0].diffuse.rgb", {51, 102, 0}},
      {"gl_LightSource[0].position.xyz", {153, 0, 204}},
      {"gl_LightSource[1].position.xyz * vec3(1, 1, -0.25)", {255, 0, 127.5}},
      {"gl_LightSource[1].spotDirection + gl_LightSource[1].spotCosCutoff", {127.5, 127.5, 0}},
      {"gl_LightSource[2].diffuse.rgb + gl_FrontLightModelProduct.sceneColor.rgb", vec3(10.2F)},
      {"vec3(gl_Fog.color.g, gl_Fog.scale, gl_FrontMaterial.shininess / 100.0)", {255, 51, 25.5}},
  }));
  CAPTURE(expression);
  const ShaderScene scene{
      .fragment = fmt::format("void main() {{ gl_FragColor = vec4({}, 1.0); }}", expression),
      .more = R"("fog": {"mode": "linear", "color": "#00ff00", "start": 1, "end": 6},
                 "lights": [{"direction": [-3, 0, -4], "diffuse": [0.25, 0.5, 0]},
                            {"position": [1, 0, 1], "direction": [0, 0, -5], "cutoff": 60}],)"};
  CHECK(is_near(scene.pixel(backend), vec4(levels, 255)));
}

TEST_CASE("attributes reach a vertex shader by name, by location, and as built-in ones") {
  ON_EACH_BACKEND;
  const std::string vertex = GENERATE(as<std::string>(), R"(#version 330
      in vec4 color; in vec2 uv; in vec3 position;
      out vec3 shown;
      void main() { shown = vec3(uv, 0.2 * color.b); gl_Position = vec4(position, 1); })",
                                      R"(#version 330
      layout(location = 3) in vec3 position; layout(location = 0) in vec4 color; in vec2 uv;
      out vec3 shown;
      void main() { shown = vec3(uv, 0.2 * color.b); gl_Position = vec4(position, 1); })",
                                      R"(#version 330 compatibility
      out vec3 shown;
      void main() {
        shown = vec3(gl_MultiTexCoord0.st, 0.2 * gl_Normal.z); gl_Position = ftransform();
      })");
  CAPTURE(vertex);
  const ShaderScene scene{
      vertex, fragment_in("330", "in vec3 shown; void main() { colour = vec4(shown, 1); }")};
  CHECK(is_near(scene.pixel(backend), {80, 207, 51, 255}));
}

TEST_CASE("gl_PointSize, gl_PointCoord and gl_ClipDistance shape what is drawn") {
  ON_EACH_BACKEND;
  const ShaderScene point{
      .vertex = "void main() { gl_Position = gl_Vertex; gl_PointSize = 4.0; }",
      .fragment = "void main() { gl_FragColor = vec4(vec3(gl_PointCoord.y < 0.75), 1.0); }",
      .overrides = {R"(objects.0.mesh={"primitive": "points", "positions": [[0, 0, 0]]})",
                    "image.size=6,6"}};
  CHECK(sketch(render(backend, point.frame())) == "......|.####.|.####.|.####.|......|......|");

  const ShaderScene cut{.vertex = R"(#version 130
      void main() { gl_Position = gl_Vertex; gl_ClipDistance[0] = gl_Vertex.x + 0.5; })",
                        .fragment = fragment_in("130", "void main() { colour = vec4(1); }"),
                        .overrides = {"image.size=4,2"}};
  CHECK(sketch(render(backend, cut.frame())) == ".###|.###|");
}

TEST_CASE("OpenGL draws a long loop in full, or refuses it") {
  const auto backend = gl::make_backend(platforms().back(), raster::make_backend());
  const auto after = [&](const char* passes) {
    return ShaderScene{.fragment = R"(uniform float passes;
        void main() {
          float count = 0.0;
          while (count != passes + floor(gl_FragCoord.x / 8.0)) count += 1.0;
          gl_FragColor = vec4(count == passes);
        })",
                       .uniforms = fmt::format(R"("passes": {})", passes),
                       .overrides = {"image.size=2,2"}}
        .pixel(*backend, 0, 0);
  };
  CHECK(after("30000") == Rgba8(255));
  CHECK_THROWS_AS(after("70000"), BackendError);
  CHECK_THROWS_AS(after("0.5"), InputError);
}

}  // namespace rc::test
