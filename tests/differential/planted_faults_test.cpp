// The rasterizer is given a frame that is slightly off, as if it had a fault, and is judged by the
// true one.
#include <algorithm>
#include <bit>
#include <glm/ext/matrix_transform.hpp>

#include "raster/rasterizer.h"
#include "tests/differential/mesa_faults.h"
#include "tests/differential/random_case.h"
#include "tests/gl_backend/fixture.h"
#include "tests/reference/verdict.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

struct Fault {
  const char* name;
  Theme theme;
  void (*plant)(Draw& draw, ivec2 pass_size);
};

template <class Change>
void change_units(Draw& draw, const Change& change) {
  auto* fixed = std::get_if<FixedFunction>(&draw.state.edit().shading);
  if (fixed != nullptr) std::ranges::for_each(fixed->units, change);
}

void shift_vertices(Draw& draw, ivec2 pass_size) {
  draw.projection = glm::translate(mat4(1), vec3(2.0F / 128 / pass_size.x, 0, 0)) * draw.projection;
}

void shift_texels(Draw& draw, ivec2 /*pass_size*/) {
  change_units(draw, [](TextureUnit& unit) {
    const vec3 shift(1.0F / 64 / unit.texture->size().x, 0, 0);
    unit.matrix = glm::translate(mat4(1), shift) * unit.matrix;
  });
}

void bias_levels(Draw& draw, ivec2 /*pass_size*/) {
  change_units(draw, [](TextureUnit& unit) { unit.lod_bias += 1.0F / 16; });
}

void drop_a_lookup(Draw& draw, ivec2 /*pass_size*/) {
  change_units(draw, [](TextureUnit& unit) {
    Texture texture = *unit.texture;
    if (texture.sampler.anisotropy > 2) --texture.sampler.anisotropy;
    unit.texture = std::make_shared<const Texture>(texture);
  });
}

void sharpen_highlights(Draw& draw, ivec2 /*pass_size*/) {
  Shading& shading = draw.state.edit().shading;
  if (auto* model = std::get_if<LightingModel>(&shading)) {
    model->lighting.material.shininess *= 1.01F;
    model->roughness *= 0.99F;
  }
}

void thicken_fog(Draw& draw, ivec2 /*pass_size*/) {
  if (auto& fog = draw.state.edit().fog) fog->density *= 1.02F;
}

void delay_stipple(Draw& draw, ivec2 /*pass_size*/) {
  if (auto& stipple = draw.state.edit().lines.stipple) {
    stipple->pattern = std::rotl(stipple->pattern, 1);
  }
}

const std::vector<Fault> faults{
    {"vertices are 1/128 of a pixel to the right", Theme::plain, shift_vertices},
    {"lookups are 1/64 of a texel to the right", Theme::plain, shift_texels},
    {"the level of detail is 1/16 too high", Theme::plain, bias_levels},
    {"anisotropy stops one lookup short", Theme::anisotropy, drop_a_lookup},
    {"highlights are 1% too sharp", Theme::techniques, sharpen_highlights},
    {"fog is 2% too dense", Theme::techniques, thicken_fog},
    {"a stipple starts one bit late", Theme::lines, delay_stipple},
};

int seed_of(Theme theme, int turn) {
  return turn * std::ssize(names_of<Theme>()) + static_cast<int>(theme);
}

bool is_rejected(const Frame& frame, const Image& picture, const Image& sound) {
  return judge(frame, rc::reference::rasterizer_precision, picture, &sound).wrong > 0;
}

}  // namespace

TEST_CASE("the reference catches slight faults, each within ten cases of its theme") {
  const Fault fault = GENERATE(from_range(faults));
  const auto rasterizer = raster::make_backend();
  bool is_caught = false;
  for (int i = 0; i < 10 && !is_caught; ++i) {
    const Frame frame = visible_frame(seed_of(fault.theme, i));
    Frame faulty = frame;
    for (RenderPass& pass : faulty.passes) {
      for (Draw& draw : pass.draws) fault.plant(draw, pass.size);
    }
    is_caught = is_rejected(frame, render(*rasterizer, faulty), render(*rasterizer, frame));
  }
  INFO(fault.name);
  CHECK(is_caught);
}

TEST_CASE("the reference catches a single pixel that is two levels off") {
  const auto rasterizer = raster::make_backend();
  int caught = 0;
  for (int seed = 0; seed < 22; ++seed) {
    const Frame frame = visible_frame(seed);
    const Image sound = render(*rasterizer, frame);
    std::vector<std::size_t> drawn;
    for (std::size_t i = 0; i < sound.pixels.size(); ++i) {
      if (sound.pixels[i] != frame.clear_color()) drawn.push_back(i);
    }
    Image faulty = sound;
    faulty.pixels[drawn[drawn.size() / 2]].g ^= 2;
    caught += is_rejected(frame, faulty, sound) ? 1 : 0;
  }
  CHECK(caught >= 20);  // it may lie on a threshold
}

TEST_CASE("at llvmpipe's precision, the reference catches state that OpenGL was not given") {
  bool is_caught = false;
  for (int i = 0; i < 5 && !is_caught; ++i) {
    const Frame frame = without_mesa_faults(visible_frame(seed_of(Theme::plain, i)));
    Frame faulty = frame;
    faulty.lod_bias += 0.5F;
    const Image sound = render(witness(), frame);
    is_caught =
        judge(frame, rc::reference::llvmpipe_precision, render(witness(), faulty), &sound).wrong >
        0;
  }
  CHECK(is_caught);
}

}  // namespace rc::test
