#include "golden/file_comparison.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/files.h"
#include "golden/capture_record.h"
#include "images/image_decoder.h"

namespace rc {
namespace {

using DeepPixels = std::vector<std::uint16_t>;

DeepPixels deep_pixels_of(const PictureFile& file) {
  return file.bytes.empty() ? DeepPixels() : decode_deep_rgba(file.bytes, file.name);
}

Rgba16 deep_color_at(const DeepPixels& pixels, int width, ivec2 at) {
  const std::uint16_t* pixel = &pixels[4 * (static_cast<std::size_t>(at.y) * width + at.x)];
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

void diagnose(const PictureFile& expected, const PictureFile& actual, FileComparison& result) {
  const auto before = read_provenance(expected.bytes);
  const auto after = read_provenance(actual.bytes);
  if (before && after) result.causes = find_causes(before, after);
  const auto captured = read_capture_record(actual.bytes);
  if (!captured || expected.bytes.empty()) return;
  result.causes = capture_causes(read_capture_record(expected.bytes), *captured);
  if (result.difference.same_size()) {
    result.explain_command = explain_command(*captured, result.difference.largest_at);
  }
}

}  // namespace

PictureFile read_picture_file(const std::filesystem::path& path) {
  PictureFile file{path, read_file(path)};
  DecodedImage decoded = decode_image(file.bytes, file.name);
  if (decoded.may_have_more_pictures) {
    throw InputError(fmt::format(
        "{}: a GIF, or a TIFF of several pages, is not one picture; compare its frames, which "
        "`convert FILE -coalesce %03d.png` writes",
        file.name));
  }
  file.is_deep = !decoded.deep_red.empty();
  file.image = std::move(decoded.image);
  return file;
}

FileComparison compare_files(const PictureFile& expected, const PictureFile& actual,
                             const ComparisonRequest& request) {
  const Image& a = expected.image;
  const Image& b = actual.image;
  const bool is_deep = expected.is_deep || actual.is_deep;
  const DeepPixels deep_a = is_deep ? deep_pixels_of(expected) : DeepPixels();
  const DeepPixels deep_b = is_deep ? deep_pixels_of(actual) : DeepPixels();
  const PixelErrors errors = is_deep && a.size() == b.size()
                                 ? pixel_errors(deep_a, deep_b, request.hidden)
                                 : pixel_errors(a, b, request.hidden);
  FileComparison result{measure_difference(a, b, errors, request.tolerance)};
  Difference& difference = result.difference;
  if (is_deep && difference.differing > 0) {
    difference.deep_colors = {deep_color_at(deep_a, a.width, difference.largest_at),
                              deep_color_at(deep_b, b.width, difference.largest_at)};
  }
  if (errors.empty() || difference.differing > 0) diagnose(expected, actual, result);
  if (request.keep == KeepEvidence::yes && !difference.within(request.outliers)) {
    result.evidence = evidence_of(a, b, errors, request.tolerance);
    result.evidence.deep_expected = encode_deep_evidence(deep_a, a.size());
    result.evidence.deep_actual = encode_deep_evidence(deep_b, b.size());
  } else if (request.diff) {
    result.evidence.diff = encode_diff(a, errors, request.tolerance);
  }
  return result;
}

}  // namespace rc
