// What a shader is given by name: Shadertoy's, The Book of Shaders', three.js's and OpenGL's own.
#include "gl_backend/gl_backend.h"
#include "golden/agreement.h"
#include "images/image_decoder.h"
#include "tests/scenes/shader_files.h"
#include "tests/support/gl_backends.h"

namespace rc::test {
namespace {

// The picture, which OpenGL must agree with.
Image witnessed(const SceneFile& file, const Overrides& overrides = {}) {
  const Frame frame = file.load_with({.overrides = overrides, .will_be_nudged = true}).frame(0);
  const auto rasterizer = raster::make_backend();
  const auto opengl = gl::make_backend(has_osmesa() ? gl::Platform::osmesa : gl::Platform::egl);
  const Image ours = render(*rasterizer, frame);
  const Image theirs = render(*opengl, frame);
  CHECK(judge_agreement(frame, {*rasterizer, ours}, {*opengl, theirs}).failure.empty());
  Image plain = file.draw(overrides);
  CHECK(plain == to_picture(ours, frame));
  return plain;
}

TEST_CASE("mainImage gets Shadertoy's inputs, whether or not the file declares some") {
  const ShadedScreen file(R"(// uniform int iFrame;
    #if __VERSION__ != 300 || HW_PERFORMANCE != 1
    #error not Shadertoy
    #endif
    uniform float iTime;
    void mainImage(out vec4 O, vec2 U) {
      bool holds = iResolution == vec3(8, 8, 1) && iTimeDelta == .25 && iMouse == vec4(0) &&
                   iDate.x == 2000. && iChannelResolution[1].xy == vec2(4, 2) &&
                   texture(iChannel2, vec3(1)).a == 1. && iTime == 3. + float(iFrame) / 4.;
      O = vec4((U - .5) / 5., holds ? .2 * float(iFrame + 1) : 0., 1);
    })");
  const Overrides values{
      "animation.fps=4", "animation.duration=0.6", "objects.0.time=3",
      R"(textures={"a": {"pattern": "checker", "size": [4, 2]}, "c": {"pattern": "sky", "size": [2, 2]}})",
      uniforms(R"({"iChannel1": "a", "iChannel2": "c"})")};
  CHECK(witnessed(file, values).at(1, 5) == Rgba8(51, 102, 51, 255));
  const Scene scene = file.load(values);
  REQUIRE(scene.frame_count() == 3);
  CHECK(picture(scene, 2).at(0, 7) == Rgba8(0, 0, 153, 255));
}

TEST_CASE("a file with no #version may have precision qualifiers, and a uniform named color") {
  const ShadedScreen file(
      "\xEF\xBB\xBF// \xED\x95\x9C\r\nprecision mediump float;\r\n"
      "uniform highp vec2 u_resolution; uniform float color; varying vec2 vUv; varying vec3 "
      "vColor;\r\n"
      "void main() { gl_FragColor = vec4(u_resolution.x / 40.0, vUv.x * 3.2, color * vColor.r, 1); "
      "}");
  CHECK(witnessed(file, {uniforms(R"({"color": 1})")}).at(0, 0) == Rgba8(51, 51, 255, 255));
}

TEST_CASE("the standard vertex shader suits a fragment shader of any version") {
  const std::string body = "vec4(vNormal.z * vColor.a, vUv.x, -vPosition.z / 25.0, 1.0); }";
  for (const std::string version : {"100", "110", "130", "150", "300 es", "330 core"}) {
    CAPTURE(version);
    const bool is_old = version < "130";
    const ShadedCard file(
        fmt::format("#version {0}\n#ifdef GL_ES\nprecision highp float;\n#endif\n"
                    "{1} vec3 vNormal, vPosition; {1} vec2 vUv; {1} vec4 vColor;\n{2} = {3}",
                    version, is_old ? "varying" : "in",
                    is_old ? "void main() { gl_FragColor" : "out vec4 c; void main() { c", body));
    CHECK(file.draw().at(16, 0) == Rgba8(255, 66, 51, 255));
  }
  CHECK_THAT(ShadedCard(showing("vNormals, 1", "in vec3 vNormals;")).error(),
             ContainsSubstring("a.frag:2:9: ") && ContainsSubstring(R"(did you mean "vNormal"?)"));
}

TEST_CASE("a vertex shader gets three.js's attributes and matrices, whatever their locations") {
  const ShadedCard file(showing("v", "in vec4 v;"), R"(#version 330
    layout(location = 3) in vec3 position;
    layout(location = 0) in vec3 color;
    in vec3 normal; in vec4 tangent;
    uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
    uniform mat3 normalMatrix; uniform vec3 cameraPosition;
    out vec4 v;
    void main() {
      v = vec4(tangent.x * tangent.w * color.r, (normalMatrix * normal).z / 10., cameraPosition.z / 25., 1);
      gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(position, 1);
    })");
  const Image image = witnessed(file, {"objects.0.scale=0.5", "objects.0.translate=0.5,0,0"});
  CHECK(drawn_box(image) == glm::ivec4(32, 16, 64, 48));
  CHECK(image.at(40, 32) == Rgba8(255, 51, 51, 255));

  file.write(
      "a.vert",
      "#version 330\nin vec4 postion; out vec4 v; void main() { gl_Position = v = postion; }");
  CHECK_THAT(file.error(),
             ContainsSubstring("a.vert:2:9: ") && ContainsSubstring(R"(did you mean "position"?)"));
  file.write("a.vert",
             "#version 330\nin vec4 uv1; out vec4 v; void main() { gl_Position = v = uv1; }");
  CHECK_THAT(warnings_of(file.load()), ContainsSubstring("reads uv1, but the mesh has none"));
}

TEST_CASE("the built-in uniforms light and fog a mesh as fixed function does") {
  const SceneFile file(R"({"image": {"size": [64, 48]}, "ambient": [0.3, 0.2, 0.1],
    "camera": {"position": [1, 2, 4]}, "fog": {"mode": "linear", "start": 2, "end": 9, "color": [0, 0, 1]},
    "lights": [{"direction": [-2, -1, -3], "diffuse": [1, 0.5, 0.2]}],
    "objects": [{"mesh": "sphere", "technique": "lambert", "material": {"diffuse": [0.5, 0.9, 0.7]}}]})");
  file.write("a.vert", R"(void main() {
    float lit = max(dot(normalize(gl_NormalMatrix * gl_Normal), gl_LightSource[0].position.xyz), 0.0);
    vec4 color = gl_FrontLightModelProduct.sceneColor + lit * gl_FrontLightProduct[0].diffuse;
    float clear = (gl_Fog.end + (gl_ModelViewMatrix * gl_Vertex).z) * gl_Fog.scale;
    gl_FrontColor = vec4(mix(gl_Fog.color.rgb, color.rgb + gl_LightSource[1].diffuse.rgb, clear), 1.0);
    gl_Position = ftransform();
  })");
  const Overrides shaded{"objects.0.shader.vertex=a.vert"};
  CHECK(difference(witnessed(file, shaded), file.draw(), 2).within(0));
  CHECK(file.load(shaded).warnings().empty());
}

TEST_CASE("under supersampling, a shader's pixels are still the picture's") {
  const ShadedScreen file(
      showing("mod(floor(gl_FragCoord.x), 2.), fwidth(gl_FragCoord.y) / 5., u_resolution.x / 8., 1",
              "layout(origin_upper_left) in vec4 gl_FragCoord; uniform vec2 u_resolution;"));
  CHECK(witnessed(file, {"image.samples=9"}) == file.draw());
  CHECK(file.draw({"image.msaa=4"}) == file.draw());
  CHECK(file.draw().at(1, 0) == Rgba8(255, 51, 255, 255));

  const ShadedCard point(
      "#version 120\nvoid main() { gl_FragColor = vec4(1.0, step(0.5, gl_PointCoord.y), 0.0, 1.0); "
      "}",
      "void main() { gl_Position = ftransform(); gl_PointSize = 8.0; }");
  const Image image = witnessed(
      point,
      {R"(objects.0.mesh={"positions": [[0, 0, 0]], "primitive": "points"})", "image.samples=4"});
  CHECK(drawn_box(image) == glm::ivec4(28, 28, 36, 36));
  CHECK(image.at(30, 34) == Rgba8(255, 255, 0, 255));
}

TEST_CASE("every sample shader matches its expected picture", "[.shared]") {
  for (const char* name : {"book.frag", "march.frag", "rings.frag", "toon.json"}) {
    CAPTURE(name);
    std::filesystem::path path = shared_folder() / "shaders" / name;
    const SceneRequest request{.input = path};
    const Image expected = load_image(path.replace_extension(".expected.png"));
    const Image actual = picture(load_scene({.input = request.input, .size = expected.size()}));
    CHECK(difference(expected, actual, 4).within(expected.width * expected.height / 200));
  }
}

}  // namespace
}  // namespace rc::test
