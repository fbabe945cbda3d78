#include "gl_driver/textures/texture_object.h"

#include <algorithm>
#include <bit>

#include "gl_driver/api/commands.h"
#include "gl_driver/drawing/drawing.h"

namespace rc::gl {
namespace {

bool are_alike(const TextureImage& a, const TextureImage& b) {
  return a.format == b.format && a.border == b.border;
}

bool holds_levels(const Texels& texels, const std::vector<Texels::Level>& levels) {
  if (texels.level_count() != std::ssize(levels)) return false;
  for (int level = 0; level < texels.level_count(); ++level) {
    if (texels.layer_count(level) != std::ssize(levels[level])) return false;
    for (int layer = 0; layer < texels.layer_count(level); ++layer) {
      if (&texels.image(level, layer) != levels[level][layer].get()) return false;
    }
  }
  return true;
}

// Table 3.15 applies to the border colour too.
vec4 border_in_format(const vec4& border, TextureFormat format) {
  return vec4(apply_format(to_rgba8(border), format)) / 255.0F;
}

}  // namespace

void TextureImage::allocate() {
  slices.clear();
  for (int z = 0; size.x > 0 && size.y > 0 && z < size.z; ++z) {
    slices.push_back(std::make_shared<ImageStore>(format, ivec2(size)));
  }
}

TextureObject::TextureObject(GLuint object_name, TextureTarget object_target)
    : name(object_name),
      target(object_target),
      faces_(object_target == TextureTarget::cube_map ? 6 : 1) {
  if (target == TextureTarget::rectangle) {
    parameters.sampler.min_filter = MinFilter::linear;
    parameters.sampler.wrap.fill(Wrap::clamp_to_edge);
    parameters.sampler.wrap_r = Wrap::clamp_to_edge;
  }
}

bool TextureObject::has_base_level() const {
  const int base = parameters.base_level;
  return base < max_texture_levels && !image(0, base).slices.empty() && has_levels_up_to(base);
}

int TextureObject::last_level() const {
  const int base = parameters.base_level;
  const ivec3 size = image(0, base).size;
  const int halvings = std::bit_width<unsigned>(std::max({size.x, size.y, size.z})) - 1;
  return std::min({base + halvings, parameters.max_level, max_texture_levels - 1});
}

bool TextureObject::has_levels_up_to(int last) const {
  const TextureImage& first = image(0, parameters.base_level);
  ivec3 size = first.size;
  for (int level = parameters.base_level; level <= last; ++level, size = next_level_size(size)) {
    for (const auto& face : faces_) {
      if (face[level].size != size || !are_alike(face[level], first)) return false;
    }
  }
  return last >= parameters.base_level;
}

// The rasterizer keeps its own layouts with the Texels, so those are replaced only if they must be.
TexelsHandle TextureObject::texels_up_to(Context& c, int last, TextureFormat format) {
  std::vector<Texels::Level> levels;
  std::size_t bytes = 0;
  for (int level = parameters.base_level; level <= last; ++level) {
    Texels::Level& layers = levels.emplace_back();
    for (const auto& face : faces_) {
      for (const auto& slice : face[level].slices) {
        if (!slice->has_sampled(format)) settled(c, *slice);
        layers.push_back(slice->sampled(format));
        bytes += slice->bytes();
      }
    }
  }
  if (snapshot_ && snapshot_->texels && holds_levels(*snapshot_->texels, levels)) {
    return snapshot_->texels;
  }
  hold_bytes(c, 2 * bytes);  // with the layout
  return std::make_shared<const Texels>(format, std::move(levels));
}

TextureHandle TextureObject::snapshot(Context& c, bool is_seamless) {
  const std::scoped_lock lock(mutex);
  if (!has_base_level()) return nullptr;
  const int base = parameters.base_level;
  const int last = uses_mipmaps(parameters.sampler.min_filter) ? last_level() : base;
  if (!has_levels_up_to(last)) return nullptr;

  ImageStore& first = *image(0, base).slices[0];
  const bool is_depth = first.format.has_depth();
  const TextureFormat format =
      texture_format_of(is_depth ? parameters.depth_mode : first.format.base);
  Texture texture{.sampler = parameters.sampler, .target = target};
  Sampler& sampler = texture.sampler;
  sampler.anisotropy = static_cast<int>(parameters.anisotropy);
  sampler.seamless = is_seamless && target == TextureTarget::cube_map;
  if (is_depth && parameters.compare_mode != GL_NONE) sampler.compare = parameters.compare_func;

  // A buffer is one image. Other depth textures are sampled as texels, which cannot compare.
  const bool is_one_image = last == base && face_count() == 1;
  if (sampler.compare && !is_one_image) {
    report_unimplemented("comparing with a depth texture that has mipmaps or faces");
    if (face_count() > 1) return nullptr;
  }
  if (is_depth && (is_one_image || sampler.compare)) {
    first.count_buffers(c);
    if (first.must_settle_for(first.size)) settled(c, first);
    texture.buffer = first.buffers_to_read().depth;
    texture.buffer_format = format;
  } else {
    texture.texels = texels_up_to(c, last, format);
    sampler.border = border_in_format(is_depth ? vec4(sampler.border.r) : sampler.border, format);
  }

  if (!snapshot_ || snapshot_->texels != texture.texels || snapshot_->buffer != texture.buffer ||
      snapshot_->buffer_format != texture.buffer_format || snapshot_->sampler != sampler) {
    snapshot_ = std::make_shared<const Texture>(std::move(texture));
  }
  return snapshot_;
}

}  // namespace rc::gl
