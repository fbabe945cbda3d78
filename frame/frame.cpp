#include "frame/frame.h"

#include <algorithm>

#include "frame/mesh.h"

namespace rc {
namespace {

Draw showing_depth(TexelsHandle depth) {
  const Texture texture{.texels = std::move(depth),
                        .sampler = {MinFilter::nearest, MagFilter::nearest},
                        .format = TextureFormat::luminance};
  return {
      .label = "depth",
      .primitives = primitives_of({.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                                   .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                   .indices = {0, 1, 2, 0, 2, 3}}),
      .state = DrawState{FixedFunction{.units = {{std::make_shared<const Texture>(texture)}}}}};
}

}  // namespace

bool Frame::has_gbuffer() const {
  return std::ranges::any_of(passes,
                             [](const RenderPass& pass) { return pass.gbuffer.has_value(); });
}

RenderPass& Frame::add_picture_pass(std::vector<Draw> draws) {
  passes.push_back({.size = size * sample_grid,
                    .colors = {ColorAttachment(clear_color())},
                    .draws = std::move(draws)});
  return passes.back();
}

std::size_t Frame::draw_count() const {
  std::size_t count = 0;
  for (const RenderPass& pass : passes) count += pass.draws.size();
  return count;
}

const Draw& Frame::draw(std::size_t number) const {
  auto pass = passes.begin();
  for (; number >= pass->draws.size(); ++pass) number -= pass->draws.size();
  return pass->draws[number];
}

std::size_t Frame::pass_of(std::size_t number) const {
  std::size_t pass = 0;
  for (; number >= passes[pass].draws.size(); ++pass) number -= passes[pass].draws.size();
  return pass;
}

Frame first_draws(Frame frame, std::size_t count) {
  bool is_cut = false;
  for (RenderPass& pass : frame.passes) {
    std::erase_if(pass.clears,
                  [&](const Clear& clear) { return is_cut || clear.draws_before > count; });
    is_cut = is_cut || pass.draws.size() > count;
    pass.draws.resize(std::min(count, pass.draws.size()));
    count -= pass.draws.size();
  }
  return frame;
}

Frame view_of_pass(Frame frame, std::size_t pass) {
  if (pass + 1 == frame.passes.size()) return frame;
  const ivec2 picture_pass_size = frame.passes.back().size;
  frame.passes.resize(pass + 1);
  for (RenderPass& kept : frame.passes) kept.gbuffer.reset();
  const RenderPass& last = frame.passes.back();
  if (last.size != picture_pass_size) {
    frame.size = last.size;
    frame.sample_grid = 1;
  }
  if (!last.colors[0].is_stored() && last.depth.is_stored() && last.samples == 1) {
    frame.background = vec4(1);
    frame.add_picture_pass({showing_depth(last.depth.buffer)});
  } else if (!last.colors[0].is_loaded()) {
    const vec4 clear = vec4(last.colors[0].clear_value.rgba8()) / 255.0F;
    frame.background = {clear.a > 0 ? vec3(clear) / clear.a : vec3(0), clear.a};
  }
  return frame;
}

Image to_picture(Image colors, const Frame& frame) {
  if (frame.is_opaque()) {
    for (Rgba8& pixel : colors.pixels) pixel.a = 255;
    return colors;
  }
  for (Rgba8& pixel : colors.pixels) {
    const int alpha = pixel.a;
    if (alpha == 255) continue;
    for (int c = 0; c < 3; ++c) {
      pixel[c] = alpha == 0 ? 0 : std::min(255, (pixel[c] * 255 + alpha / 2) / alpha);
    }
  }
  return colors;
}

}  // namespace rc
