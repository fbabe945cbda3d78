#include "gl_driver/textures/texture_object.h"

#include <algorithm>
#include <bit>

#include "gl_driver/api/commands.h"
#include "gl_driver/drawing/drawing.h"
#include "raster/renderer.h"

namespace rc::gl {
namespace {

// Up to this size, copying a texture takes less time than drawing what is queued a little early.
constexpr std::int64_t small_texture_texels = 128 * 128;

bool are_alike(const TextureImage& a, const TextureImage& b) {
  return a.format == b.format && a.border == b.border;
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

TextureFormat TextureObject::sampled_format(const ImageStore& slice) const {
  return texture_format_of(slice.format.has_depth() ? parameters.depth_mode : slice.format.base);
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
  if (texels_ && texels_->levels == levels) return texels_;
  hold_bytes(c, 2 * bytes);  // with the layout
  return texels_ = std::make_shared<Texels>(std::move(levels));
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
  const TextureFormat format = sampled_format(slice);
  const int place = level - parameters.base_level, layer = face + z;
  const bool is_in_texels = texels_ && place >= 0 && place < texels_->level_count() &&
                            layer < texels_->layer_count(place) && slice.has_sampled(format) &&
                            texels_->levels[place][layer] == Texels::Slice(slice.sampled(format));
  if (!is_in_texels) return write(slice);
  if (!claim_texels(c, area)) {
    texels_.reset();
    return write(slice);
  }
  std::shared_ptr<Texels> texels = std::move(texels_);
  texels->levels[place][layer] = {};  // or the slice would write to a copy
  write(slice);
  texels->levels[place][layer] = slice.sampled(format);
  raster::update_layouts(*texels, place, layer, area);
  texels_ = std::move(texels);
}

TextureHandle TextureObject::snapshot(Context& c, bool is_seamless) {
  const std::scoped_lock lock(mutex);
  if (!has_base_level()) return nullptr;
  const int base = parameters.base_level;
  const int last = uses_mipmaps(parameters.sampler.min_filter) ? last_level() : base;
  if (!has_levels_up_to(last)) return nullptr;

  ImageStore& first = *image(0, base).slices[0];
  const bool is_depth = first.format.has_depth();
  const TextureFormat format = sampled_format(first);
  Texture texture{.sampler = parameters.sampler, .target = target, .format = format};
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
    texture.texels = first.buffers_to_read().depth;
  } else {
    texture.texels = texels_up_to(c, last, format);
    sampler.border = border_in_format(is_depth ? vec4(sampler.border.r) : sampler.border, format);
  }

  if (!snapshot_ || snapshot_->texels != texture.texels || snapshot_->format != format ||
      snapshot_->sampler != sampler) {
    snapshot_ = std::make_shared<const Texture>(std::move(texture));
  }
  return snapshot_;
}

}  // namespace rc::gl
