// glBlitFramebuffer. Only the scissor box and sRGB apply, and so no fragments are made.
#include <algorithm>
#include <type_traits>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/enums.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/pixels/stretch.h"

namespace rc::gl {
namespace {

// An image, with the format in which the blit sees its colours.
struct BlitImage {
  ImageStore& store;
  BufferFormat format;

  bool is_srgb() const { return format == BufferFormat::srgb8_alpha8; }
};

// An ImageStore gives and takes sRGB as it is stored.
void convert(LargeVector<dvec4>& colors, BufferFormat from, BufferFormat to) {
  for (dvec4& color : colors) color = unpack_color(to, pack_color(from, color));
}

struct Blit {
  Zoom zoom;
  Stretch stretch;
  bool is_linear;

  template <class Value>
  void copy(const BlitImage& from, const BlitImage& to) const {
    const bool is_color = !std::is_same_v<Value, double> && !std::is_same_v<Value, std::uint8_t>;
    // A buffer holds anything in the channels that its format lacks.
    const GLenum base = from.store.format.base;
    const bool keeps_words = !is_color || (from.format == to.format &&
                                           (base == to.store.format.base || base == GL_RGBA));
    if (keeps_words && stretch.is_plain() && &from.store != &to.store &&
        copy_words<Value>(from, to))
      return;
    if (from.store.samples > 1 && to.store.samples > 1) return copy_each_sample<Value>(from, to);
    if (from.store.samples > 1 && (from.is_srgb() || std::is_same_v<Value, dvec4>)) {
      ImageStore resolved(from.store.format, from.store.size);
      words_to_write<Value>(resolved).resolve(words_to_read<Value>(from.store), from.format);
      return copy<Value>({resolved, from.format}, to);
    }
    copy_values<Value>(from, to);
  }

  template <class Value>
  static const raster::Buffer& words_to_read(ImageStore& store) {
    return *store.buffers_to_read().of<Value>();
  }

  template <class Value>
  static raster::Buffer& words_to_write(ImageStore& store) {
    return *store.buffers_to_draw(store.size).of<Value>();
  }

  template <class Value>
  bool copy_words(const BlitImage& from, const BlitImage& to) const {
    const Rect& source = stretch.source_area();
    const bool resolves =
        to.store.samples == 1 && source == from.store.area() && stretch.area() == to.store.area();
    if (!resolves && from.store.samples != to.store.samples) return false;
    const raster::Buffer& in = words_to_read<Value>(from.store);
    raster::Buffer& out = words_to_write<Value>(to.store);
    resolves ? out.resolve(in, from.format) : out.copy(in, source, stretch.area().origin);
    return true;
  }

  template <class Value>
  void copy_each_sample(const BlitImage& from, const BlitImage& to) const {
    ImageStore one(from.store.format, from.store.size);
    ImageStore result(to.store.format, to.store.size);
    const Rect& source = stretch.source_area();
    LargeVector<PackedSample> words(static_cast<std::size_t>(source.size.x) * source.size.y);
    for (int sample = 0; sample < from.store.samples; ++sample) {
      words_to_read<Value>(from.store).read(source, words.data(), sample);
      words_to_write<Value>(one).write(source, words.data());
      copy_values<Value>({one, from.format}, {result, to.format});
      words_to_read<Value>(result).read(stretch.area(), words.data());
      words_to_write<Value>(to.store).write(stretch.area(), words.data(), sample);
    }
  }

  // Calls change(values) between the reading of `source` and the writing of `area`.
  template <class Value, class Change>
  static void move(const BlitImage& from, const Rect& source, const BlitImage& to, const Rect& area,
                   const Change& change) {
    constexpr bool is_float = std::is_same_v<Value, dvec4>;
    LargeVector<Value> values = from.store.read<Value>(source);
    if constexpr (is_float) {
      if (from.is_srgb()) convert(values, BufferFormat::rgba8, from.format);
    }
    values = change(std::move(values));
    if constexpr (is_float) {
      if (to.is_srgb()) convert(values, to.format, BufferFormat::rgba8);
    }
    to.store.write(area, values);
  }

  template <class Value>
  void copy_values(const BlitImage& from, const BlitImage& to) const {
    const Rect& used = stretch.source_area();
    const Rect& area = stretch.area();
    if constexpr (std::is_same_v<Value, Rgba8> || std::is_same_v<Value, dvec4>) {
      if (is_linear) {
        const Rect source = intersection({used.origin - 1, used.size + 2}, from.store.area());
        return move<Value>(from, source, to, area, [&](const LargeVector<Value>& colors) {
          return stretch_linearly(colors, source, zoom, area);
        });
      }
    }
    if (!stretch.is_plain() || &from.store == &to.store)
      return move<Value>(from, used, to, area, stretch);
    // In bands that stay in the cache.
    constexpr int rows = 32;
    for (int y = 0; y < area.size.y; y += rows) {
      const ivec2 size(area.size.x, std::min(rows, area.size.y - y));
      move<Value>(from, {used.origin + ivec2(0, y), size}, to, {area.origin + ivec2(0, y), size},
                  stretch);
    }
  }

  void copy_colors(const BlitImage& from, const BlitImage& to) const {
    const bool needs_light = from.is_srgb() != to.is_srgb() || (from.is_srgb() && is_linear);
    const bool has_bytes = from.store.format.has_bytes() && to.store.format.has_bytes();
    has_bytes && !needs_light ? copy<Rgba8>(from, to) : copy<dvec4>(from, to);
  }
};

// Integers go only to integers of the same sign.
int number_class_of(const ImageStore& store) {
  return store.format.is_integer() ? static_cast<int>(layout_of(store.format.stored).type) : 0;
}

void check_colors(const Context& c, const ImageStore& from, const ImageStore& to, GLenum filter) {
  require(number_class_of(from) == number_class_of(to), GL_INVALID_OPERATION,
          "integers can be copied only to integers of the same kind");
  require(filter == GL_NEAREST || !from.format.is_integer(), GL_INVALID_OPERATION,
          "integers cannot be filtered");
  if (!c.api.is_es()) return;
  require(&from != &to, GL_INVALID_OPERATION, "in ES, the two buffers must differ");
  require(from.samples == 1 || from.format.stored == to.format.stored ||
              (from.format.has_bytes() && to.format.has_bytes()),
          GL_INVALID_OPERATION, "in ES, a resolve cannot change the format");
}

void blit_framebuffer(Context& c, GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1,
                      GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1, GLbitfield mask,
                      GLenum filter) {
  constexpr GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
  const FramebufferView from = read_view(c);
  FramebufferView to = draw_view(c);
  one_of(filter, {GL_NEAREST, GL_LINEAR});
  require((mask & ~all) == 0, GL_INVALID_VALUE, "the mask has a bit that is no buffer's");
  require(filter == GL_NEAREST || (mask & ~GL_COLOR_BUFFER_BIT) == 0, GL_INVALID_OPERATION,
          "depth and stencil cannot be filtered");

  // A buffer that either framebuffer lacks is left out.
  if ((mask & GL_COLOR_BUFFER_BIT) == 0 || !from.color) to.colors.clear();
  const bool has_depth = (mask & GL_DEPTH_BUFFER_BIT) != 0 && from.depth && to.depth;
  const bool has_stencil = (mask & GL_STENCIL_BUFFER_BIT) != 0 && from.stencil && to.stencil;
  for (const auto& color : to.colors) check_colors(c, *from.color, *color.store, filter);
  require(!has_depth || from.depth->format.depth_format() == to.depth->format.depth_format(),
          GL_INVALID_OPERATION, "the depth formats differ");
  const dvec2 from_size = dvec2(from_x1, from_y1) - dvec2(from_x0, from_y0);
  const dvec2 to_size = dvec2(to_x1, to_y1) - dvec2(to_x0, to_y0);
  require((from.samples == 1 && to.samples == 1) || glm::abs(from_size) == glm::abs(to_size),
          GL_INVALID_OPERATION, "a multisample framebuffer cannot be scaled");
  const bool is_in_place = from_size == to_size && from_x0 == to_x0 && from_y0 == to_y0;
  require(!c.api.is_es() || (to.samples == 1 && (from.samples == 1 || is_in_place)),
          GL_INVALID_OPERATION, "in ES, samples can only be resolved, into the same rectangle");
  if (from_size.x == 0 || from_size.y == 0) return;

  const auto inside = [&](GLint x, GLint y) {
    return glm::clamp(ivec2(x, y), ivec2(0), from.size);
  };
  const ivec2 first = inside(from_x0, from_y0);
  const ivec2 second = inside(from_x1, from_y1);
  const Zoom zoom{{from_x0, from_y0}, {to_x0, to_y0}, to_size / from_size};
  const Blit blit{
      zoom,
      Stretch(zoom, {glm::min(first, second), glm::abs(second - first)}, writable_area(c, to)),
      filter == GL_LINEAR && glm::abs(zoom.factor) != dvec2(1)};
  if (blit.stretch.area().empty()) return;

  flush(c);
  c.changed(stale::target | stale::textures);
  const auto seen = [&](const FramebufferView& view, const std::shared_ptr<ImageStore>& store) {
    return BlitImage{*store, drawn_format(c, view, *store)};
  };
  for (const auto& color : to.colors)
    blit.copy_colors(seen(from, from.color), seen(to, color.store));
  if (has_depth) blit.copy<double>(seen(from, from.depth), seen(to, to.depth));
  if (has_stencil) blit.copy<std::uint8_t>(seen(from, from.stencil), seen(to, to.stencil));
}

}  // namespace

GL_LISTED(glBlitFramebuffer, blit_framebuffer)

}  // namespace rc::gl
