// The little that labels need of Pango, Cairo and GObject, whose C interfaces are stable. It is
// declared here because their headers would add some ninety packages to a first build.
#pragma once

#include <memory>
#include <type_traits>

#include "base/shared_library.h"

namespace rc::cli::pango {

struct Canvas;  // cairo_t
struct Context;
struct FontDescription;
struct FontMap;
struct FontOptions;
struct Layout;
struct Surface;

inline constexpr int scale = 1024;  // Pango's units to a pixel
inline constexpr int align_center = 1;
inline constexpr int ellipsize_middle = 2;
inline constexpr int format_argb32 = 0;
inline constexpr int antialias_gray = 2;
inline constexpr int hint_style_slight = 2;

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;
template <class Object>
using Counted = std::unique_ptr<Object, void (*)(void*)>;  // by GObject

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RC_DECLARE(name, ...) \
  std::add_pointer_t<__VA_ARGS__> name = find<std::add_pointer_t<__VA_ARGS__>>(#name)
// NOLINTEND(bugprone-macro-parentheses)

// Loading it brings the other two.
struct Library : SharedLibrary {
  Library() : SharedLibrary("libpangocairo-1.0.so.0") {}

  RC_DECLARE(cairo_create, Canvas*(Surface*));
  RC_DECLARE(cairo_destroy, void(Canvas*));
  RC_DECLARE(cairo_font_options_create, FontOptions*());
  RC_DECLARE(cairo_font_options_destroy, void(FontOptions*));
  RC_DECLARE(cairo_font_options_set_antialias, void(FontOptions*, int));
  RC_DECLARE(cairo_font_options_set_hint_style, void(FontOptions*, int));
  RC_DECLARE(cairo_image_surface_create_for_data, Surface*(unsigned char*, int, int, int, int));
  RC_DECLARE(cairo_move_to, void(Canvas*, double, double));
  RC_DECLARE(cairo_set_source_rgb, void(Canvas*, double, double, double));
  RC_DECLARE(cairo_surface_destroy, void(Surface*));
  RC_DECLARE(g_object_unref, void(void*));
  RC_DECLARE(pango_cairo_context_set_font_options, void(Context*, const FontOptions*));
  RC_DECLARE(pango_cairo_font_map_get_default, FontMap*());
  RC_DECLARE(pango_cairo_show_layout, void(Canvas*, Layout*));
  RC_DECLARE(pango_font_description_free, void(FontDescription*));
  RC_DECLARE(pango_font_description_from_string, FontDescription*(const char*));
  RC_DECLARE(pango_font_map_create_context, Context*(FontMap*));
  RC_DECLARE(pango_layout_get_baseline, int(Layout*));
  RC_DECLARE(pango_layout_get_pixel_size, void(Layout*, int*, int*));
  RC_DECLARE(pango_layout_get_unknown_glyphs_count, int(Layout*));
  RC_DECLARE(pango_layout_new, Layout*(Context*));
  RC_DECLARE(pango_layout_set_alignment, void(Layout*, int));
  RC_DECLARE(pango_layout_set_ellipsize, void(Layout*, int));
  RC_DECLARE(pango_layout_set_font_description, void(Layout*, const FontDescription*));
  RC_DECLARE(pango_layout_set_single_paragraph_mode, void(Layout*, int));
  RC_DECLARE(pango_layout_set_text, void(Layout*, const char*, int));
  RC_DECLARE(pango_layout_set_width, void(Layout*, int));
};

#undef RC_DECLARE

}  // namespace rc::cli::pango
