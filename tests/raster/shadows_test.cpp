#include <cmath>

#include "raster/buffer.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// Six tiles by four. The left ones have specks of something near, and the others stay clear.
struct SpeckledMap {
  static constexpr ivec2 size{576, 384};
  static constexpr Rect drawn{{0, 0}, {300, 384}};

  std::vector<double> depths = std::vector<double>(drawn.size.x * drawn.size.y, 0.75);
  TexelsHandle buffer = raster::make_target(BufferFormat::depth24, size);

  explicit SpeckledMap(Random& random) {
    for (int i = 0; i < 150; ++i) depths[random.integer(0, std::ssize(depths) - 1)] = 0.25;
    std::fill_n(depths.begin() + 200 * drawn.size.x, 40 * drawn.size.x, 0.25);
    buffer->contents->write(drawn, depths.data());
  }

  // For a surface at depth 0.5, and a border at depth 0.
  double light_at(ivec2 texel, Wrap wrap) const {
    const ivec2 nearest = glm::clamp(texel, ivec2(0), size - 1);
    if (wrap == Wrap::clamp_to_border && nearest != texel) return 0;
    texel = wrap == Wrap::repeat ? (texel + size) % size : nearest;
    return texel.x >= drawn.size.x || depths[texel.y * drawn.size.x + texel.x] > 0.5 ? 1 : 0;
  }

  double filtered(glm::dvec2 position, Wrap wrap) const {
    const ivec2 first = glm::floor(position - 0.5);
    const glm::dvec2 share = position - 0.5 - glm::dvec2(first);
    const auto row = [&](int y) {
      return glm::mix(light_at(first + ivec2(0, y), wrap), light_at(first + ivec2(1, y), wrap),
                      share.x);
    };
    return glm::mix(row(0), row(1), share.y);
  }
};

}  // namespace

// Whole batches and vectors of lookups are answered without their taps, where those would agree.
TEST_CASE("a shadow is the mean of its taps, in clear tiles, in drawn ones and past the edge") {
  const Wrap wrap = GENERATE(Wrap::clamp_to_border, Wrap::clamp_to_edge, Wrap::repeat);
  const auto [taps, spacing] =
      GENERATE(table<int, float>({{1, 1}, {2, 0.7F}, {3, 1.5F}, {8, 1.5F}, {3, 2}}));
  const float reach = GENERATE(0.53F, 0.9F);  // of the picture, from the middle of the map
  Random random(taps);
  const SpeckledMap map(random);
  const Sampler sampler{
      .min_filter = MinFilter::linear, .wrap = {wrap, wrap}, .compare = CompareFunc::lequal};
  Shadow shadow{.map = std::make_shared<const Texture>(Texture{
                    .texels = map.buffer,
                    .sampler = sampler,
                    .format = TextureFormat::luminance,
                }),
                .to_map = mat3(reach),
                .taps = taps,
                .spacing = spacing};
  shadow.to_map[3] = {0.5F, 0.5F, 0.5F, 1};
  const Light light{.position = {0, 0, 1, 0}, .specular = vec3(0), .shadow = shadow};
  const Lighting lighting{std::make_shared<const Lights>(Lights{vec3(0), {light}}),
                          {.diffuse = vec4(1)}};
  const ivec2 size(400, taps < 8 ? 120 : 24);
  const Image image = render(*raster::make_backend(),
                             frame_of(size, {square_draw(FixedFunction{.lighting = lighting})}));

  double worst = 0;
  for (int i = 0; i < size.x * size.y; ++i) {
    const ivec2 pixel(i % size.x, i / size.x);
    const glm::dvec2 ndc = (glm::dvec2(pixel) + 0.5) / glm::dvec2(size) * 2.0 - 1.0;
    const glm::dvec2 centre = (double{reach} * ndc + 0.5) * glm::dvec2(SpeckledMap::size);
    double sum = 0;
    for (int k = 0; k < taps * taps; ++k) {
      const glm::dvec2 offset = glm::dvec2(ivec2(k % taps, k / taps)) - (taps - 1) / 2.0;
      sum += map.filtered(centre + offset * double{spacing}, wrap);
    }
    const int actual = image.at(pixel.x, size.y - 1 - pixel.y).r;
    worst = std::max(worst, std::abs(actual - 255 * sum / (taps * taps)));
  }
  CHECK(worst < 0.6);
}

}  // namespace rc::test
