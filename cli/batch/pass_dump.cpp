#include "cli/batch/pass_dump.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "frame/picture.h"

namespace rc::cli {
namespace {

// Such as "002-objects.0.passes.2.png", which sorts in drawing order.
std::string pass_file_name(const Frame& frame, std::size_t draw) {
  constexpr std::size_t longest_label = 100;
  std::string name = fmt::format(
      "{:0{}}-", draw, std::max<std::size_t>(3, std::to_string(frame.draw_count()).size()));
  for (const unsigned char c : (frame.draw(draw).label.substr(0, longest_label) + '.')) {
    if (std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.ends_with('.')) {
      name += '.';
    }
  }
  return name + "png";
}

}  // namespace

void dump_passes(const Frame& frame, const std::filesystem::path& prefix, Record record,
                 Renderers::Loan& renderer, const FileWriter& writer) {
  for (std::size_t draw = 0; draw < frame.draw_count(); ++draw) {
    const Frame so_far = view_of_pass(first_draws(frame, draw + 1), frame.pass_of(draw));
    record["render-cube:draw"] = std::to_string(draw);
    writer.write(prefix.native() + pass_file_name(frame, draw),
                 encode_picture(renderer.draw(so_far).color, so_far, record));
  }
}

}  // namespace rc::cli
