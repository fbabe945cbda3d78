#include <algorithm>
#include <array>
#include <future>

#include "base/errors.h"
#include "tests/gl_backend/fixture.h"

namespace rc::test {

TEST_CASE("the driver's features are detected") {
  const gl::Platform platform = EACH_PLATFORM;
  const gl::Capabilities found = gl::capabilities(platform);
  CHECK((found.multitexture && found.combine && found.glsl));
  CHECK(found.texture_units >= 8);
  CHECK(found.max_texture_side >= 2048);
  CHECK(backend_on(platform).name() == (platform == gl::Platform::egl ? "egl" : "osmesa"));
  CHECK_THAT(backend_on(platform).renderer(), ContainsSubstring(found.renderer));
}

TEST_CASE("an empty frame is the premultiplied background, at any size") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Framebuffer framebuffer;
  for (const ivec2 size : {ivec2(1, 1), ivec2(67, 3), ivec2(3, 67), ivec2(3, 67), ivec2(5000, 2)}) {
    std::ranges::fill(framebuffer.color.pixels, Rgba8(9));
    backend.render(with_draws({.size = size, .background = {1, 0.5F, 0, 0.4F}}), framebuffer);
    CHECK(framebuffer.color == Image(size, {102, 51, 0, 102}));
  }
}

TEST_CASE("rows run from the top, and samples are averaged") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw upper_part = plain({1, 0, 0, 1});
  upper_part.modelview[3].y = 1.5F;
  const Image image = render(backend, with_draws({.size = {1, 2}, .sample_grid = 4}, {upper_part}));
  REQUIRE(image.size() == ivec2(1, 2));
  CHECK(image.at(0, 0) == Rgba8(128, 0, 0, 255));
  CHECK(image.at(0, 1) == Rgba8(0, 0, 0, 255));
}

TEST_CASE("a frame too large for the driver is refused, and the backend still works") {
  Backend& backend = backend_on(EACH_PLATFORM);
  CHECK_THROWS_AS(render(backend, with_draws({.size = {16384, 1}, .sample_grid = 4})),
                  BackendError);
  CHECK(centre(backend, {plain(vec4(1))}) == Rgba8(255));
}

TEST_CASE("a new mesh or texture at the address of a dead one is uploaded afresh") {
  Backend& backend = backend_on(EACH_PLATFORM);
  std::optional<Mesh> mesh;
  std::optional<Texels> texels;
  for (int i = 0; i < 3; ++i) {
    MeshData data = quad();
    data.colors.assign(4, vec4(0.2F * i, 1, 1, 1));
    mesh.emplace(data);
    const auto image = std::make_shared<const Image>(ivec2(1), Rgba8(255, 100 * i, 255, 255));
    texels.emplace(std::vector<Texels::Level>{{image}});
    const auto keep = [](const void*) {};
    const auto texture = std::make_shared<const Texture>(Texture{TexelsHandle(&*texels, keep)});
    const Draw draw{.primitives = primitives_of(MeshHandle(&*mesh, keep)),
                    .state = DrawState{FixedFunction{.units = {{texture}}}}};
    CHECK(centre(backend, {draw}) == Rgba8(51 * i, 100 * i, 255, 255));
  }
}

TEST_CASE("frames of ever-changing sizes stay right when the context is renewed") {
  Backend& backend = witness();
  const Draw draw = draw_of(FixedFunction{.units = {{solid({1, 2, 3, 4})}}});
  for (int i = 0; i < 20; ++i) {
    CHECK(paint(backend, {draw}, ivec2(1024 + i)).at(500, 500) == Rgba8(1, 2, 3, 4));
  }
}

TEST_CASE("the backend keeps no mesh or texture alive") {
  const TextureHandle texture = solid(Rgba8(255));
  paint(backend_on(EACH_PLATFORM), {draw_of(FixedFunction{.units = {{texture}}})});
  CHECK(texture.use_count() == 1);
  CHECK(texture->texels.use_count() == 1);
}

TEST_CASE("backends move between threads and run side by side") {
  const gl::Platform platform = EACH_PLATFORM;
  std::vector<std::future<std::unique_ptr<Backend>>> made(3);
  for (auto& backend : made)
    backend = std::async(std::launch::async, gl::make_backend, platform, nullptr);
  std::array<std::future<int>, 3> right_frames;
  for (int i = 0; i < 3; ++i) {
    right_frames[i] = std::async(std::launch::async, [i, backend = made[i].get()] {
      int right = 0;
      for (int frame = 0; frame < 20; ++frame) {
        const Rgba8 color(i, frame, 0, 255);
        const ivec2 size(8 + frame % 3);
        right += paint(*backend, {plain(vec4(color) / 255.0F)}, size) == Image(size, color) ? 1 : 0;
      }
      return right;
    });
  }
  for (auto& right : right_frames) CHECK(right.get() == 20);
}

TEST_CASE("no state leaks from one draw or frame into the next") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const auto lights = std::make_shared<const Lights>(
      Lights{.ambient = vec3(1), .sources = {{.position = {0, 0, 1, 0}}}});
  const Lighting lighting{lights, {.ambient = {0.2F, 0, 0}, .diffuse = {0, 0.4F, 0, 1}}};
  Image two_texels({2, 1}, Rgba8(0));
  two_texels.at(0, 0) = {255, 255, 255, 255};
  const TextureHandle texture =
      make_texture(two_texels, TextureFormat::rgba, {MinFilter::nearest, MagFilter::nearest});

  MeshData rich = quad(1);
  rich.normals.assign(4, vec3(1, 0, 0));
  rich.colors.assign(4, vec4(0, 0, 1, 0));
  rich.uvs.assign(4, vec2(0.75F));
  TextureUnit busy{.texture = texture, .matrix = mat4(3), .env = TextureEnv::combine};
  busy.texgen[0] = TexGen{TexGenMode::eye_linear, {0, 0, 0, 0.75F}};
  busy.rgb.scale = 4;
  Draw noisy = draw_of(FixedFunction{.lighting = Lighting{lights, lighting.material, true, true},
                                     .shade_model = ShadeModel::flat,
                                     .units = {busy, busy}},
                       rich);
  noisy.viewport = noisy.scissor = Rect{{0, 0}, {1, 1}};
  noisy.depth_range = {1, 1};
  noisy.state.edit().fog = Fog{.color = vec4(1)};
  noisy.state.edit().polygons.mode.fill(PolygonMode::line);
  noisy.state.edit().clip_planes = {{0, 0, 0, -1}};
  noisy.state.edit().polygons.cull = Cull::back;
  noisy.state.edit().polygons.front_face = FrontFace::cw;
  noisy.state.edit().ops = {AlphaTest{CompareFunc::never},
                            StencilTest{.func = CompareFunc::never, .write_mask = 0},
                            {CompareFunc::never, false},
                            Blend{BlendFactor::zero},
                            {}};

  MeshData bare = quad();
  bare.uvs.clear();
  const Draw fixed = draw_of(FixedFunction{.lighting = lighting, .units = {{texture}}}, bare);
  const Draw shaded = draw_of(LightingModel{.lighting = lighting, .base_map = texture}, bare);
  for (const Draw& quiet : {fixed, shaded}) {
    CHECK(centre(backend, {noisy, quiet}) == Rgba8(51, 102, 0, 255));
    CHECK(centre(backend, {fixed, shaded, noisy, quiet, noisy}) == Rgba8(51, 102, 0, 255));
    CHECK(centre(backend, {}) == Rgba8(0));
    CHECK(centre(backend, {quiet}) == Rgba8(51, 102, 0, 255));
  }
}

}  // namespace rc::test
