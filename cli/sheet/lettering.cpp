#include "cli/sheet/lettering.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "base/errors.h"
#include "base/text.h"

namespace rc::cli {
namespace {

// Cairo has blue first.
void swap_red_and_blue(const LabelLine& line, Image& sheet) {
  for (int y = 0; y < line.size.y; ++y) {
    Rgba8* row = &sheet.at(line.corner.x, line.corner.y + y);
    for (int x = 0; x < line.size.x; ++x) std::swap(row[x].r, row[x].b);
  }
}

double ink_on(Rgba8 paper) {
  const int luma = (299 * paper.r + 587 * paper.g + 114 * paper.b) / 1000;
  return luma < 128 ? 1 : 0;
}

}  // namespace

Lettering::Lettering() {
  if (pango_) return;
  throw InputError(fmt::format(
      "--sheet needs Pango for its labels; install libpangocairo-1.0-0 ({})", pango_.error()));
}

void Lettering::write(std::string_view text, const LabelLine& line, Image& sheet) {
  const std::string shown = printable(text);
  auto layout = lay_out(shown, line.font_size);
  if (pango_.pango_layout_get_unknown_glyphs_count(layout.get()) > 0)
    note_missing(shown, line.font_size);
  const int smallest = std::max(9, line.font_size / 2);
  for (int size = line.font_size; size > smallest;) {
    int width = 0;
    pango_.pango_layout_get_pixel_size(layout.get(), &width, nullptr);
    if (width <= line.size.x - line.font_size / 2) break;
    // Hinting makes widths only roughly proportional to the size.
    size = std::clamp(size * line.size.x / width, smallest, size - 1);
    layout = lay_out(shown, size);
  }
  pango_.pango_layout_set_width(layout.get(), line.size.x * pango::scale);
  pango_.pango_layout_set_alignment(layout.get(), pango::align_center);
  pango_.pango_layout_set_ellipsize(layout.get(), pango::ellipsize_middle);
  swap_red_and_blue(line, sheet);
  draw(layout.get(), line, sheet);
  swap_red_and_blue(line, sheet);
}

pango::Counted<pango::Layout> Lettering::lay_out(const std::string& text, int font_size) const {
  // The desktop's settings could give letters coloured fringes, which suit only its own screen.
  const pango::Owned<pango::FontOptions> options(pango_.cairo_font_options_create(),
                                                 pango_.cairo_font_options_destroy);
  pango_.cairo_font_options_set_antialias(options.get(), pango::antialias_gray);
  pango_.cairo_font_options_set_hint_style(options.get(), pango::hint_style_slight);
  const pango::Counted<pango::Context> context(
      pango_.pango_font_map_create_context(pango_.pango_cairo_font_map_get_default()),
      pango_.g_object_unref);
  pango_.pango_cairo_context_set_font_options(context.get(), options.get());

  const std::string font_name = fmt::format("DejaVu Sans,sans-serif {}px", font_size);
  const pango::Owned<pango::FontDescription> font(
      pango_.pango_font_description_from_string(font_name.c_str()),
      pango_.pango_font_description_free);
  pango::Counted<pango::Layout> layout(pango_.pango_layout_new(context.get()),
                                       pango_.g_object_unref);
  pango_.pango_layout_set_font_description(layout.get(), font.get());
  pango_.pango_layout_set_single_paragraph_mode(layout.get(), 1);
  pango_.pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout;
}

// The surface is only the line's part of the sheet, so no glyph can reach a picture.
void Lettering::draw(pango::Layout* layout, const LabelLine& line, Image& sheet) const {
  Rgba8& first = sheet.at(line.corner.x, line.corner.y);
  const double ink = ink_on({first.b, first.g, first.r, first.a});
  const pango::Owned<pango::Surface> surface(
      pango_.cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(&first),
                                                 pango::format_argb32, line.size.x, line.size.y,
                                                 sheet.width * static_cast<int>(sizeof(Rgba8))),
      pango_.cairo_surface_destroy);
  const pango::Owned<pango::Canvas> canvas(pango_.cairo_create(surface.get()),
                                           pango_.cairo_destroy);
  const int baseline = line.size.y * 4 / 5;
  const int top = baseline - pango_.pango_layout_get_baseline(layout) / pango::scale;
  pango_.cairo_set_source_rgb(canvas.get(), ink, ink, ink);
  pango_.cairo_move_to(canvas.get(), 0, top);
  pango_.pango_cairo_show_layout(canvas.get(), layout);
}

void Lettering::note_missing(const std::string& text, int font_size) {
  for (std::size_t start = 0; start < text.size();) {
    const int bytes = std::max(1, std::countl_one(static_cast<unsigned char>(text[start])));
    const std::string character = text.substr(start, bytes);
    if (character != " " &&
        pango_.pango_layout_get_unknown_glyphs_count(lay_out(character, font_size).get()) > 0)
      missing_.insert(character);
    start += bytes;
  }
}

}  // namespace rc::cli
