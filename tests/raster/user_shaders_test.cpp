// Users' shaders among the fixed stages, against known answers.
#include "glsl/glsl.h"
#include "raster/renderer.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

struct Sources {
  std::string vertex = "void main() { gl_Position = gl_Vertex; }";
  std::string fragment;
  std::string geometry;
};

Draw shaded(MeshData mesh, const Sources& sources, const FragmentOps& ops = {}) {
  std::vector<glsl::UnitHandle> units;
  const auto add = [&](shader::Stage stage, const std::string& text) {
    if (!text.empty())
      units.push_back(glsl::compile(stage, {"test", "#version 330 compatibility\n" + text}, {}));
  };
  add(shader::Stage::vertex, sources.vertex);
  add(shader::Stage::geometry, sources.geometry);
  add(shader::Stage::fragment, sources.fragment);
  Draw draw = draw_of(std::move(mesh), {}, ops);
  draw.state.edit().shaders.program = glsl::link(units);
  return draw;
}

std::string coloring(const std::string& color, const std::string& declarations = "") {
  return declarations + "void main() { gl_FragColor = " + color + "; }";
}

// Of many small triangles, which are shaded as quads and not as blocks.
MeshData fine_square(int cells) {
  MeshData mesh;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      mesh.positions.emplace_back(vec2(x, y) * 2.0F / static_cast<float>(cells) - 1.0F, 0);
      const std::uint32_t i = y * (cells + 1) + x, above = i + cells + 1;
      if (x < cells && y < cells)
        mesh.indices.insert(mesh.indices.end(), {i, i + 1, above + 1, i, above + 1, above});
    }
  }
  return mesh;
}

template <class Expected>
int wrong_pixels(const Image& image, const Expected& expected) {
  int wrong = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      wrong += image.at(x, image.height - 1 - y) != expected(x, y) ? 1 : 0;
  }
  return wrong;
}

const Rgba8 opaque_red(255, 0, 0, 255), opaque_green(0, 255, 0, 255), opaque_black(0, 0, 0, 255);

}  // namespace

TEST_CASE("gl_FragCoord and derivatives go right and up") {
  const Sources sources{.fragment =
                            coloring("vec4(floor(gl_FragCoord.xy), 10 * dFdx(gl_FragCoord.x) + 20 "
                                     "* dFdy(gl_FragCoord.y), 255) / 255")};
  const Draw draw = shaded(GENERATE(square(), fine_square(20)), sources);
  CHECK(wrong_pixels(rasterize(frame_of({101, 99}, {draw})),
                     [](int x, int y) { return Rgba8(x, y, 30, 255); }) == 0);
}

TEST_CASE("discarded fragments write no depth, and gl_FragDepth is what is tested") {
  const MeshData mesh = GENERATE(square(), fine_square(10));
  const Draw holed = shaded(
      mesh,
      {.fragment =
           "void main() { if (gl_FragCoord.y < 8) discard; gl_FragColor = vec4(1, 0, 0, 1); }"});
  const Draw sloped = shaded(
      mesh,
      {.fragment =
           "void main() { gl_FragDepth = gl_FragCoord.x / 40; gl_FragColor = vec4(0, 1, 0, 1); }"});
  Frame frame = frame_of({40, 40}, {holed, sloped});
  frame.passes[0].samples = GENERATE(1, 4);
  CHECK(wrong_pixels(rasterize(frame), [](int x, int y) {
          return x < 20 || y < 8 ? opaque_green : opaque_red;
        }) == 0);
}

TEST_CASE("varyings are smooth, flat or linear on the screen, also where they are clipped") {
  // w runs from 1 at the left to 3 at the right, and the near plane may cut off the left eighth.
  const std::string near = GENERATE("0", "gl_Vertex.x / 2 - 0.625");
  const std::string declared = " float a; noperspective INOUT float b; flat INOUT int c;";
  const Sources sources{
      "#define INOUT out\nout" + declared +
          "void main() { a = b = gl_Vertex.x / 2 + 0.5; c = gl_VertexID;"
          "gl_Position = vec4(gl_Vertex.xy, " +
          near + ", 1) * (2 + gl_Vertex.x); }",
      coloring("vec4(a, b, c / 255.0, gl_FragCoord.w)", "#define INOUT in\nin" + declared)};
  const Image image = rasterize(frame_of({16, 16}, {shaded(square(), sources)}));
  for (const int x : {4, 8, 14}) {
    const double t = (x + 0.5) / 16, inverse_w = 1 - t + t / 3;
    CHECK(error_in_levels(image.at(x, 15), {t / 3 / inverse_w, t, 2 / 255.0, inverse_w}) < 0.6);
  }
  CHECK((image.at(1, 15) == opaque_black) == (near != "0"));
}

TEST_CASE("only the enabled clip distances clip") {
  Draw draw =
      shaded(square(), {"void main() { gl_Position = gl_Vertex; gl_ClipDistance[0] = -1.0;"
                        "gl_ClipDistance[1] = gl_Vertex.x; gl_ClipDistance[6] = gl_Vertex.y; }",
                        coloring("vec4(1, 0, 0, 1)")});
  draw.state.edit().shaders.clip_distances = 0b100'0010;
  CHECK(wrong_pixels(rasterize(frame_of({8, 8}, {draw})), [](int x, int y) {
          return x >= 4 && y >= 4 ? opaque_red : opaque_black;
        }) == 0);
}

TEST_CASE("instances have their own ids and attributes") {
  Draw draw =
      shaded(square(),
             {"layout(location = 0) in vec2 given; flat out vec2 pair; void main() {"
              "pair = vec2(gl_InstanceID, given.x);"
              "gl_Position = vec4((gl_Vertex.x + 2 * gl_InstanceID - 199) / 200, gl_Vertex.yzw); }",
              coloring("vec4(pair, gl_PrimitiveID, 255) / 255", "flat in vec2 pair;")});
  std::vector<vec2> values(67);
  for (int i = 0; i < std::ssize(values); ++i) values[i].x = static_cast<float>(2 * i);
  const auto primitives = variant_of(draw.primitives);
  primitives->generics = {{primitives->own(values), 3}};
  draw.primitives = primitives;
  draw.instances = 200;
  CHECK(wrong_pixels(rasterize(frame_of({200, 2}, {draw})),
                     [](int x, int y) { return Rgba8(x, x / 3 * 2, y, 255); }) == 0);
}

TEST_CASE("the lanes past a batch's last vertex leave it alone") {
  const Draw draw =
      shaded(square(), {"out float n; void main() { gl_Position = gl_Vertex; n = 9 - gl_VertexID;"
                        "for (int i = 0; i < gl_VertexID; ++i) ++n; }",
                        coloring("vec4(n / 255)", "in float n;")});
  CHECK(wrong_pixels(rasterize(frame_of({8, 8}, {draw})), [](int, int) { return Rgba8(9); }) == 0);
}

TEST_CASE("fixed function does the stage that a program lacks") {
  Draw draw =
      shaded(square(),
             {"void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(2, 0.5, 0, 1);"
              "gl_FrontSecondaryColor = vec4(0, 0, 0.2, 0); gl_TexCoord[0] = vec4(0, 0, 0, 1); }"});
  draw.state.edit().shading = FixedFunction{.units = {{solid_texture({100, 200, 255, 255})}}};
  CHECK(only_pixel({draw}) == Rgba8(100, 100, 51, 255));

  draw = shaded(square(), {"", coloring("vec4(gl_TexCoord[0].st, gl_Color.b, 1)")});
  draw.state.edit().shading =
      FixedFunction{.color = {0, 0, 0.2F, 1}, .units = {{.matrix = mat4(0.4F)}}};
  Frame frame = frame_of(ivec2(1), {draw});
  CHECK(render(*raster::make_backend(), frame).at(0, 0) == Rgba8(51, 51, 51, 255));
}

TEST_CASE("a geometry shader's strips are drawn in order, each in its layer") {
  const Draw draw = shaded(
      {.positions = {{-1, 0, 0}, {0, 1, 0}}, .topology = Topology::points},
      {.fragment = coloring("vec4(gl_PrimitiveID, 1 - gl_PrimitiveID, 0, 1)"),
       .geometry = "layout(points) in; layout(triangle_strip, max_vertices = 4) out; void main() {"
                   "for (int i = 0; i < 6; ++i) { gl_Layer = int(gl_in[0].gl_Position.y);"
                   "gl_PrimitiveID = gl_PrimitiveIDIn;"
                   "gl_Position = vec4(gl_in[0].gl_Position.x + i % 2, i / 2 * 2 - 1, 0, 1); "
                   "EmitVertex(); } }"});
  OneThread thread;
  const raster::ShaderOutput output = raster::Renderer("", thread).run_shaders(draw);
  CHECK(output.indices == std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7});
  const auto layers = raster::draws_of(output, draw);
  REQUIRE(layers.size() == 2);
  CHECK(layers[1].first == 1);
  CHECK(wrong_pixels(rasterize(frame_of({4, 4}, {layers[0].second, layers[1].second})),
                     [](int x, int) { return x < 2 ? opaque_green : opaque_red; }) == 0);
}

TEST_CASE("a loop that never ends is an error, after which the backend still works") {
  Draw endless = shaded(
      square(),
      {.fragment = "void main() {\n  while (gl_FragCoord.x > 0.0) gl_FragColor.r += 0.1; }"});
  endless.state.edit().shaders.loop_limit = std::make_shared<LoopLimit>(LoopLimit{1000});
  const auto backend = raster::make_backend();
  CHECK_THROWS_WITH(render(*backend, frame_of({200, 200}, {endless})),
                    ContainsSubstring("test:3:3: this loop"));
  const Draw plain = shaded(square(), {.fragment = coloring("vec4(1, 0, 0, 1)")});
  CHECK(wrong_pixels(render(*backend, frame_of({200, 200}, {plain})),
                     [](int, int) { return opaque_red; }) == 0);
}

TEST_CASE("lookups and derivatives under branches and loops are the same on every target") {
  Random random(5);
  Image noise({32, 32});
  for (Rgba8& texel : noise.pixels) texel = random.rgba8();
  Draw draw = shaded(GENERATE(square(), fine_square(13)), {.fragment = R"(
      uniform sampler2D map;
      void main() {
        vec2 p = gl_FragCoord.xy / 37;
        vec4 sum = vec4(0);
        for (int i = 0; i < 9 * fract(p.x * p.y); ++i) {
          if (texture(map, p).r < 0.5) { p = sin(3 * p.yx); sum += texture(map, p); continue; }
          if (sum.g > 1.5) discard;
          sum.b += fwidth(p.x += 0.1);
        }
        gl_FragColor = sum / 3;
      })"});
  draw.state.edit().shaders.textures = {make_texture(noise)};
  const Frame frame = frame_of({70, 50}, {draw});
  const Image best = rasterize(frame);
  CHECK(std::ranges::count(best.pixels, best.pixels[0]) < 1000);
  for (const std::string& simd : raster::simd_targets())
    CHECK((render(*raster::make_backend(simd), frame).pixels == best.pixels));
}

}  // namespace rc::test
