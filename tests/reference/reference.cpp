#include "tests/reference/reference.h"

#include <stdexcept>

namespace rc::reference {
namespace {

// A mip level grows with each texel below it, so those of the bounds are its bounds.
BoundTexture drawn_colors(const Texture& texture, const Pass& pass) {
  Image lowest(texture.size()), highest(texture.size());
  for (int y = 0; y < lowest.height; ++y) {
    for (int x = 0; x < lowest.width; ++x) {
      const Color c = pass.color_at({x, lowest.height - 1 - y});
      lowest.at(x, y) = Rgba8(c.r.lo, c.g.lo, c.b.lo, c.a.lo);
      highest.at(x, y) = Rgba8(c.r.hi, c.g.hi, c.b.hi, c.a.hi);
    }
  }
  return {texture, make_texels({lowest}, texture.format, Mipmaps::yes),
          make_texels({highest}, texture.format, Mipmaps::yes)};
}

// Most of a shadow map is never looked up, so a texel is drawn when it first is.
BoundTexture drawn_depths(const Texture& texture, const Pass& pass) {
  const ivec2 size = texture.size();
  const auto known = std::make_shared<std::vector<Interval>>(size.x * size.y, no_value);
  return {.texture = texture, .depth_at = [&pass, size, known](ivec2 at) {
            Interval& depth = (*known)[at.y * size.x + at.x];
            if (depth != no_value) return depth;
            const std::vector<Outcomes> samples = pass.samples_at(at);
            for (const Sample& sample : samples[0]) depth = hull(depth, sample.depth.value);
            return depth;
          }};
}

}  // namespace

Reference::Reference(const Frame& frame, const Precision& precision)
    : frame_(frame),
      context_{precision, frame.lod_bias,
               [this](const Texture& texture) -> const BoundTexture& { return bind(texture); }} {
  for (const RenderPass& pass : frame.passes) passes_.emplace_back(pass, context_);
}

const Pass& Reference::pass_that_stored(const TexelsHandle& buffer) const {
  for (std::size_t i = 0; i < passes_.size(); ++i) {
    const RenderPass& pass = frame_.passes[i];
    if (pass.colors[0].buffer == buffer || pass.depth.buffer == buffer) return passes_[i];
  }
  throw std::invalid_argument("no pass stores a texture's buffer");
}

const BoundTexture& Reference::bind(const Texture& texture) {
  if (const auto known = textures_.find(&texture); known != textures_.end()) return known->second;
  const auto bound = [&]() -> BoundTexture {
    if (!texture.texels->is_target()) return {texture, texture.texels, texture.texels};
    const Pass& pass = pass_that_stored(texture.texels);
    return texture.is_depth() ? drawn_depths(texture, pass) : drawn_colors(texture, pass);
  };
  return textures_.emplace(&texture, bound()).first->second;
}

std::vector<Color> Reference::allowed_at(ivec2 pixel) const {
  const int grid = frame_.sample_grid;
  const ivec2 first = ivec2(pixel.x, frame_.size.y - 1 - pixel.y) * grid;
  if (grid == 1 && frame_.passes.back().samples == 1) {
    const std::vector<Outcomes> samples = passes_.back().samples_at(first);
    std::vector<Color> allowed;
    for (const Sample& sample : samples[0]) allowed.push_back(sample.levels);
    return allowed;
  }
  Color sum;
  for (int i = 0; i < grid * grid; ++i) {
    sum = sum + passes_.back().color_at(first + ivec2(i % grid, i / grid));
  }
  return {to_levels(from_levels(sum) * (1.0 / (grid * grid)))};
}

}  // namespace rc::reference
