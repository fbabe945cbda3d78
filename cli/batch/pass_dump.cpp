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

std::vector<std::filesystem::path> dump_passes(const Frame& frame,
                                               const std::filesystem::path& prefix, Record record,
                                               Renderers::Loan& renderer,
                                               const FileWriter& writer) {
  std::vector<std::filesystem::path> files;
  for (std::size_t draw = 0; draw < frame.draw_count(); ++draw) {
    const Frame so_far = view_of_pass(first_draws(frame, draw + 1), frame.pass_of(draw));
    record[draw_key] = std::to_string(draw);
    writer.write(files.emplace_back(prefix.native() + pass_file_name(frame, draw)),
                 encode_picture(renderer.draw(so_far).color, so_far, record));
  }
  return files;
}

std::vector<std::filesystem::path> find_stale_dumps(const std::filesystem::path& folder,
                                                    const std::set<std::filesystem::path>& written,
                                                    const Record& record) {
  std::vector<std::filesystem::path> stale;
  for (std::error_code ignored;
       const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path& path = entry.path();
    const bool is_named_so =
        path.extension() == ".png" &&
        std::isdigit(static_cast<unsigned char>(path.filename().native()[0])) != 0 &&
        path.filename().native().find('-') != std::string::npos;
    if (!is_named_so || written.contains(path) || !entry.is_regular_file(ignored)) continue;
    PngText text = read_png_text(read_file(path)).value_or(PngText());
    const auto differs = [&](const char* key) { return text[key] != record.at(key); };
    if (text.contains(draw_key) && (differs("render-cube:scene") || differs("render-cube:assets")))
      stale.push_back(path);
  }
  std::ranges::sort(stale);
  return stale;
}

}  // namespace rc::cli
