#include "raster/rasterizer.h"

#include "raster/pipeline.h"

namespace rc::raster {
namespace {

class Rasterizer final : public Backend {
 public:
  explicit Rasterizer(std::string_view simd) : pipeline_(simd) {}

  std::string name() const override { return "raster"; }
  std::string renderer() const override { return "render-cube rasterizer"; }

  void render(const Frame& frame, Image& framebuffer) override {
    pipeline_.prepare(frame, /*recording=*/false);
    pipeline_.draw(frame, framebuffer);
  }

 private:
  Pipeline pipeline_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(std::string_view simd) {
  return std::make_unique<Rasterizer>(simd);
}

PixelHistory explain(const Frame& frame, ivec2 pixel, std::string_view simd) {
  Pipeline pipeline(simd);
  pipeline.prepare(frame, /*recording=*/true);
  PixelHistory history{.clear_color = frame.clear_color()};
  Image samples(ivec2(frame.sample_grid));
  for (int y = 0; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) {
      SampleHistory sample{.position = {x, y}, .color = history.clear_color};
      pipeline.probe(frame, pixel * frame.sample_grid + sample.position, sample);
      samples.at(x, y) = sample.color;
      history.samples.push_back(std::move(sample));
    }
  }
  history.color = shrink(samples, ivec2(1)).at(0, 0);
  return history;
}

}  // namespace rc::raster
