#include "raster/pipeline.h"

#include <vector>

#include "raster/explain/vertex_lighting.h"

namespace rc::raster {
namespace {

std::size_t first_pass_of_picture(const Frame& frame) {
  std::size_t first = frame.passes.size() - 1;
  for (std::size_t i = first; i-- > 0 && frame.passes[first].colors[0].is_loaded();) {
    if (frame.passes[i].colors[0].buffer == frame.passes[first].colors[0].buffer) first = i;
  }
  return first;
}

// Multisamples are averaged first, and then the grid.
Rgba8 mean_color(const std::vector<SampleHistory>& samples, int grid, int multisamples) {
  Image means{ivec2(grid)};
  Image group({multisamples, 1});
  for (const SampleHistory& sample : samples) {
    group.at(sample.multisample, 0) = sample.color;
    means.at(sample.position.x, sample.position.y) = shrink(group, ivec2(1)).at(0, 0);
  }
  return shrink(means, ivec2(1)).at(0, 0);
}

}  // namespace

PixelHistory explain_pixel(Pipeline& pipeline, const Frame& frame, ivec2 pixel) {
  const RenderPass& last = frame.passes.back();
  const std::size_t first = first_pass_of_picture(frame);
  const int grid = frame.sample_grid;
  PixelHistory history{.clear_color = frame.passes[first].colors[0].clear_value.rgba8()};
  for (int i = 0; i < grid * grid * last.samples; ++i) {
    const int cell = i / last.samples;
    history.samples.push_back({.position = {cell % grid, cell / grid},
                               .multisample = i % last.samples,
                               .color = history.clear_color});
  }

  std::size_t draws_before = 0;
  for (std::size_t i = 0; i < frame.passes.size(); ++i) {
    const RenderPass& pass = frame.passes[i];
    if (&pass == &last ||
        (i >= first && last.colors[0].buffer && pass.colors[0].buffer == last.colors[0].buffer)) {
      std::vector<Probe> probes;
      probes.reserve(history.samples.size());
      for (SampleHistory& sample : history.samples) {
        probes.emplace_back(pixel * grid + sample.position, pass.samples, draws_before, sample);
      }
      pipeline.probe(frame, pass, probes);
    }
    if (&pass != &last) pipeline.run_pass(frame, pass, nullptr);
    draws_before += pass.draws.size();
  }
  for (SampleHistory& sample : history.samples) {
    for (FragmentRecord& fragment : sample.fragments) {
      record_vertex_lighting(pipeline, frame.draw(fragment.draw), fragment);
    }
  }
  history.color = mean_color(history.samples, grid, last.samples);
  return history;
}

}  // namespace rc::raster
