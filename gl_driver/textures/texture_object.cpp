#include "gl_driver/textures/texture_object.h"

#include <algorithm>
#include <bit>

#include "gl_driver/api/values.h"
#include "gl_driver/context.h"
#include "gl_driver/drawing/drawing.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

// Up to this size, copying a texture takes less time than drawing what is queued a little early.
constexpr std::int64_t small_texture_texels = 128 * 128;

bool are_alike(const TextureImage& a, const TextureImage& b) {
  return a.format == b.format && a.border == b.border;
}

bool is_nearest(const Sampler& sampler) {
  return sampler.mag_filter == MagFilter::nearest &&
         (sampler.min_filter == MinFilter::nearest ||
          sampler.min_filter == MinFilter::nearest_mipmap_nearest);
}

// A border colour is held to what the format's texels can be.
vec4 border_within(const InternalFormat& format, const vec4& border) {
  if (format.component_type() == GL_FLOAT) {
    return format.has_depth() || layout_of(format.stored).bits[0] >= 16 ? border
                                                                        : glm::max(border, 0.0F);
  }
  return format.component_type() == GL_SIGNED_NORMALIZED ? saturate(border) - saturate(-border)
                                                         : saturate(border);
}

Sampler sampler_for(const Context& c, const SamplerParameters& sampling,
                    const InternalFormat& format) {
  Sampler sampler = sampling.sampler;
  sampler.border = border_within(format, sampler.border);
  sampler.anisotropy = format.is_integer() ? 1 : static_cast<int>(sampling.anisotropy);
  sampler.seamless = c.textures.seamless_cube_maps || c.api.is_in(apis::es3);
  if (format.has_depth() && sampling.compare_mode != GL_NONE)
    sampler.compare = sampling.compare_func;
  return sampler;
}

// The base format that lookups take an image for.
GLenum base_to_sample(const Context& c, const TextureImage& image, GLenum depth_mode,
                      bool is_scalar) {
  if (!image.format.has_depth()) return image.format.base;
  if (c.api.is_core() || (c.api.is_es() && is_sized(image.format_name))) return GL_RED;
  return is_scalar && depth_mode == GL_ALPHA ? GL_INTENSITY : depth_mode;  // the one float is red
}

Texture texture_of(TexelsHandle texels, TextureTarget target, GLenum base,
                   const Swizzles& swizzles) {
  return {.texels = std::move(texels),
          .target = target,
          .format = texture_format_of(base),
          .swizzles = composed(swizzles_of(base), swizzles)};
}

}  // namespace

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

int TextureObject::base_level() const {
  return immutable_levels > 0 ? std::min(parameters.base_level, immutable_levels - 1)
                              : parameters.base_level;
}

int TextureObject::max_level() const {
  return immutable_levels > 0 ? std::clamp(parameters.max_level, base_level(), immutable_levels - 1)
                              : std::min(parameters.max_level, max_texture_levels - 1);
}

bool TextureObject::has_base_level() const {
  const int base = base_level();
  return base < max_texture_levels && !image(0, base).slices.empty() && has_levels_up_to(base);
}

int TextureObject::last_level() const {
  const ivec3 size = image(0, base_level()).size;
  const int longest = std::max({size.x, size.y, is_array(target) ? 1 : size.z});
  return std::min<int>(base_level() + std::bit_width<unsigned>(longest) - 1, max_level());
}

bool TextureObject::has_levels_up_to(int last) const {
  const TextureImage& first = image(0, base_level());
  ivec3 size = first.size;
  for (int level = base_level(); level <= last; ++level, size = next_level_size(target, size)) {
    for (const auto& face : faces_) {
      if (face[level].size != size || !are_alike(face[level], first)) return false;
    }
  }
  return last >= base_level();
}

bool TextureObject::is_complete_with(const Sampler& sampler) const {
  if (image(0, base_level()).format.is_integer() && !is_nearest(sampler)) return false;
  if (target == TextureTarget::rectangle) {
    return !uses_mipmaps(sampler.min_filter) && std::ranges::min(sampler.wrap) >= Wrap::clamp;
  }
  return !uses_mipmaps(sampler.min_filter) || has_levels_up_to(last_level());
}

// The rasterizer keeps its own layouts with the Texels, so those are replaced only if they must be.
TexelsHandle TextureObject::texels_for(Context& c, const Sampler& sampler) {
  const TextureImage& first = image(0, base_level());
  const int last = uses_mipmaps(sampler.min_filter) ? last_level() : base_level();
  const bool is_one_slice = last == base_level() && face_count() == 1 && first.slices.size() == 1 &&
                            target != TextureTarget::texture_3d && first.border.x == 0;
  const bool in_place = !uses_mipmaps(sampler.min_filter) && (is_one_slice || is_nearest(sampler));
  std::vector<Texels::Level> levels;
  std::size_t bytes = 0;
  for (int level = base_level(); level <= last; ++level) {
    Texels::Level& layers = levels.emplace_back();
    for (const auto& face : faces_) {
      for (const auto& slice : face[level].slices) {
        if (slice->has_buffers()) slice->count_buffers(c);
        if (slice->must_settle_to_sample(in_place)) settled(c, *slice);
        if (!std::holds_alternative<TexelsHandle>(layers.emplace_back(slice->sampled(in_place)))) {
          bytes += slice->bytes();
        }
      }
    }
  }
  const auto* target_alone = std::get_if<TexelsHandle>(&levels[0][0]);
  if (target_alone != nullptr && is_one_slice) return *target_alone;
  // Without mipmaps, those with more levels serve too, so that two samplers can take turns.
  if (texels_ && (uses_mipmaps(sampler.min_filter) ? texels_->levels == levels
                                                   : texels_->levels[0] == levels[0])) {
    return texels_;
  }
  hold_bytes(c, 2 * bytes);  // with the layout
  return texels_ = std::make_shared<Texels>(std::move(levels), first.format.stored, first.border);
}

// Whether `area` is best changed in place, and nothing else has the texels any more. This context's
// queued draws are done for that, but another's keep what they were given.
bool TextureObject::claim_texels(Context& c, const Rect& area) {
  const auto count = std::int64_t{texels_->size.x} * texels_->size.y * texels_->layer_count();
  if (count <= small_texture_texels || std::int64_t{area.size.x} * area.size.y > count / 4)
    return false;
  release_textures(c);
  if (texels_.use_count() > 1) flush(c);
  return texels_.use_count() == 1;
}

void TextureObject::change(Context& c, int face, int level, int z, const Rect& area,
                           const std::function<void(ImageStore&)>& write) {
  snapshot_.reset();
  ImageStore& slice = settled(c, *image(face, level).slices[z]);
  const int place = level - base_level(), layer = face + z;
  const bool is_in_texels = texels_ && place >= 0 && place < texels_->level_count() &&
                            layer < texels_->layer_count(place) &&
                            slice.has_given(texels_->levels[place][layer]);
  if (!is_in_texels) return write(slice);
  if (!claim_texels(c, area)) {
    texels_.reset();
    return write(slice);
  }
  std::shared_ptr<Texels> texels = std::move(texels_);
  texels->levels[place][layer] = {};  // or the slice would write to a copy
  write(slice);
  texels->levels[place][layer] = slice.sampled(false);
  raster::update_layouts(*texels, place, layer, area);
  texels_ = std::move(texels);
}

TextureHandle TextureObject::buffer_snapshot(Context& c) {
  const BufferHandle& buffer = texel_buffer.buffer;
  if (!buffer || buffer->is_mapped()) return nullptr;
  if (snapshot_ && buffer_revision_ == buffer->revision) return snapshot_;
  TexelsHandle texels = texel_buffer.texels();
  if (!texels) return nullptr;
  hold_bytes(c, buffer->bytes->size());
  buffer_revision_ = buffer->revision;
  const GLenum base = internal_format_named(texel_buffer.format_name).base;
  return snapshot_ = std::make_shared<const Texture>(
             texture_of(std::move(texels), target, base, unswizzled));
}

TextureHandle TextureObject::snapshot(Context& c, const SamplerParameters& sampling, float lod_bias,
                                      bool is_scalar) {
  const std::scoped_lock lock(mutex);
  if (target == TextureTarget::buffer) return buffer_snapshot(c);
  if (!has_base_level()) return nullptr;
  const TextureImage& first = image(0, base_level());
  Sampler sampler = is_multisample(target) ? Sampler{MinFilter::nearest, MagFilter::nearest}
                                           : sampler_for(c, sampling, first.format);
  sampler.seamless = sampler.seamless && target == TextureTarget::cube_map;
  if (!is_complete_with(sampler)) return nullptr;

  Texture texture =
      texture_of(texels_for(c, sampler), target,
                 base_to_sample(c, first, parameters.depth_mode, is_scalar), parameters.swizzles);
  texture.sampler = sampler;
  texture.lod_bias = lod_bias;
  if (!snapshot_ || *snapshot_ != texture)
    snapshot_ = std::make_shared<const Texture>(std::move(texture));
  return snapshot_;
}

}  // namespace rc::gl
