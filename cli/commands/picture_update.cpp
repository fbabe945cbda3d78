#include "cli/commands/picture_update.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "cli/commands/reporting.h"
#include "cli/extensions.h"
#include "cli/output/leftovers.h"
#include "images/png.h"

namespace rc::cli {
namespace {

std::string update_pictures_command(const std::filesystem::path& expected,
                                    const std::filesystem::path& actual) {
  return "render-cube compare" + shell_path(expected) + shell_path(actual) + " --update";
}

bool holds_folder(const std::filesystem::path& outer, const std::filesystem::path& inner) {
  const auto way = relative(absolute(inner), absolute(outer));
  return way != "." && *way.begin() != "..";
}

std::string format_named_by(const std::filesystem::path& path) {
  return has_extension(path, {".jpeg"}) ? ".jpg" : lower_case(path.extension().native());
}

// A name must not lie about its file's format, and we convert only to PNG, which loses nothing.
bool can_replace(const PicturePair& pair) {
  return has_extension(pair.expected, {".png"}) || !is_picture_file(pair.expected) ||
         format_named_by(pair.expected) == format_named_by(pair.actual);
}

// It is decoded again, since the file may have changed since it was compared.
std::string replacement_for(const PicturePair& pair) {
  if (!can_replace(pair)) {
    throw InputError(
        fmt::format("{}: will not write {} under the name of another format; give A "
                    "the same extension, or .png",
                    pair.expected.string(), pair.actual.string()));
  }
  PictureFile actual = read_picture_file(pair.actual);
  const bool converts = has_extension(pair.expected, {".png"}) &&
                        !has_extension(pair.actual, {".png"}) && !read_png_text(actual.bytes);
  return converts ? encode_png(actual.image, PngChannels::rgba) : std::move(actual.bytes);
}

void delete_picture(const std::filesystem::path& path, const FileWriter& writer) {
  writer.inputs().protect_from(path);
  std::error_code error;
  remove(path, error);
  if (!error) return;
  throw OutputError(fmt::format("{}: cannot delete: {}", path.string(), error.message()));
}

void update_pair(const PicturePair& pair, SceneResult& result, const FileWriter& writer) {
  if (pair.has_actual) {
    // Not "-", which is a file here and standard output to the writer.
    writer.write(pair.expected == "-" ? "./-" : pair.expected, replacement_for(pair));
  } else {
    delete_picture(pair.expected, writer);
  }
  golden_of(result).written = true;
}

}  // namespace

std::string accept_all_command(const CompareOptions& options) {
  std::string command = update_pictures_command(options.expected, options.actual);
  if (options.tolerance > 0) command += fmt::format(" --tolerance {}", options.tolerance);
  if (options.outliers > 0) command += fmt::format(" --outliers {}", options.outliers);
  return options.visible ? command + " --visible" : command;
}

std::string accept_pair_command(const PicturePair& pair) {
  // Of two files, a missing B is an error: a slip of the finger must not delete A.
  if (!pair.has_actual || !can_replace(pair)) return {};
  return update_pictures_command(pair.expected, pair.actual);
}

std::string objection_to_update(const CompareOptions& options,
                                const std::vector<PicturePair>& pairs) {
  if (std::ranges::none_of(pairs, &PicturePair::has_actual)) {
    return fmt::format(
        "{} holds no picture, so --update would delete all of {}; make the new "
        "pictures first",
        options.actual.string(), options.expected.string());
  }
  if (holds_folder(options.expected, options.actual) ||
      holds_folder(options.actual, options.expected)) {
    return fmt::format(
        "--update cannot make {} equal to {}, since one holds the other; put the "
        "folders side by side",
        options.expected.string(), options.actual.string());
  }
  return {};
}

ExitCode settle(const std::vector<PicturePair>& pairs, std::vector<SceneResult>& results,
                std::vector<ExitCode> codes, bool update, const FileWriter& writer) {
  const auto is_updated = [&](std::size_t i) { return update && codes[i] == ExitCode::different; };
  // Those that stay come first, in case one that is replaced is a link to them.
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!is_updated(i)) writer.inputs().add(pairs[i].expected);
  }
  Leftovers leftovers;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (update) leftovers.look_beside(pairs[i].expected);
    if (!is_updated(i)) continue;
    codes[i] = attempt(results[i], [&] { update_pair(pairs[i], results[i], writer); });
    writer.inputs().add(pairs[i].expected);
  }
  leftovers.remove();
  return std::ranges::max(codes);
}

}  // namespace rc::cli
