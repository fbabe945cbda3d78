#pragma once

#include <set>
#include <string>
#include <string_view>

#include "cli/sheet/grid.h"
#include "cli/sheet/pango.h"
#include "images/image.h"

namespace rc::cli {

// Writes plain text of any script, in the system's fonts. For one thread.
class Lettering {
 public:
  // Throws an InputError if Pango is not installed.
  Lettering();

  // Centred, in black or white, whichever stands out from the opaque colour that is there. Text
  // that is too long gets smaller, and then loses its middle.
  void write(std::string_view text, const LabelLine& line, Image& sheet);

  // The characters so far that no font has. Each was drawn as a box.
  const std::set<std::string>& missing() const { return missing_; }

 private:
  pango::Counted<pango::Layout> lay_out(const std::string& text, int font_size) const;
  void draw(pango::Layout* layout, const LabelLine& line, Image& sheet) const;
  void note_missing(const std::string& text, int font_size);

  pango::Library pango_;
  std::set<std::string> missing_;
};

}  // namespace rc::cli
