// Section 4.4.4. As in Mesa, and from OpenGL 4.1 on, the draw and read buffers need not be
// attached.
#include <optional>

#include "gl_driver/context.h"
#include "gl_driver/framebuffers/framebuffer_object.h"

namespace rc::gl {
namespace {

// Notes whether the values that it is shown differ.
template <class Value>
struct Agreement {
  std::optional<Value> first;
  bool holds = true;

  void add(const Value& value) {
    if (!first) first = value;
    holds = holds && *first == value;
  }
};

bool has_equal_faces(const AttachmentPoint& point) {
  const TextureImage& first = point.texture->image(0, point.level);
  for (int face = 1; face < point.texture->face_count(); ++face) {
    const TextureImage& image = point.texture->image(face, point.level);
    if (image.size != first.size || image.format != first.format) return false;
  }
  return true;
}

// OpenGL 1.0's counts of components, and generic compressed formats, stand for their base formats.
bool is_renderable_texture(const Context& c, const TextureImage& image) {
  return is_renderable(
      c, image.format_name <= 4 ? image.format.base : stored_format_name(image.format_name));
}

bool is_complete_attachment(const Context& c, const AttachmentPoint& point, int place) {
  const auto store = point.store();
  if (!store || (point.is_layered && !has_equal_faces(point))) return false;
  if (place == FramebufferObject::depth) return store->format.has_depth();
  if (place == FramebufferObject::stencil) return store->format.has_stencil();
  return store->format.has_color() &&
         (!point.texture ||
          is_renderable_texture(c, point.texture->image(point.face, point.level)));
}

bool has_fixed_samples(const AttachmentPoint& point) {
  return !point.texture || point.texture->image(point.face, point.level).has_fixed_sample_locations;
}

GLenum status_of(const Context& c, const FramebufferObject& object) {
  Agreement<int> samples;
  Agreement<bool> fixed_samples;
  Agreement<ivec2> size;
  Agreement<bool> layering;
  Agreement<TextureTarget> layered_colors;
  bool is_supported = true;
  for (int place = 0; place < std::ssize(object.points); ++place) {
    const AttachmentPoint& point = object.points[place];
    if (!point.is_used()) continue;
    if (!is_complete_attachment(c, point, place)) return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    const auto store = point.store();
    samples.add(store->samples);
    fixed_samples.add(has_fixed_samples(point));
    size.add(store->size);
    layering.add(point.is_layered);
    if (point.is_layered && place < FramebufferObject::depth)
      layered_colors.add(point.texture->target);
    // Blending would have to take the destination's red for its alpha.
    if (store->format.base == GL_INTENSITY) is_supported = false;
  }
  const AttachmentPoint& depth = object.points[FramebufferObject::depth];
  const AttachmentPoint& stencil = object.points[FramebufferObject::stencil];
  if (c.api.is_in(apis::es3) && depth.is_used() && stencil.is_used() && depth != stencil)
    is_supported = false;

  if (!samples.first) return GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
  if (!size.holds && c.api.is_in(apis::es2)) return GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS_EXT;
  if (!samples.holds || !fixed_samples.holds) return GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
  if (!layering.holds || !layered_colors.holds) return GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS;
  return is_supported ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNSUPPORTED;
}

}  // namespace

GLenum status_of(const Context& c, const FramebufferBinding& binding) {
  if (binding.object) return status_of(c, *binding.object);
  return binding.surface ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNDEFINED;
}

}  // namespace rc::gl
