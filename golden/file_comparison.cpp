#include "golden/file_comparison.h"

#include "base/files.h"
#include "images/image_decoder.h"

namespace rc {

FileComparison compare_files(const std::filesystem::path& expected,
                             const std::filesystem::path& actual,
                             const ComparisonRequest& request) {
  const std::string file_a = read_file(expected);
  const std::string file_b = read_file(actual);
  const DecodedImage a = decode_image(file_a, expected.string());
  const DecodedImage b = decode_image(file_b, actual.string());
  const bool is_deep = !a.deep_red.empty() || !b.deep_red.empty();
  const PixelErrors errors =
      is_deep && a.image.size() == b.image.size()
          ? pixel_errors(decode_deep_rgba(file_a, expected.string()),
                         decode_deep_rgba(file_b, actual.string()), request.hidden)
          : pixel_errors(a.image, b.image, request.hidden);
  FileComparison result{measure_difference(a.image, b.image, errors, request.tolerance)};
  const auto before = read_provenance(file_a);
  const auto after = read_provenance(file_b);
  if (before && after && (errors.empty() || result.difference.differing > 0)) {
    result.causes = find_causes(before, after);
  }
  if (request.keep == KeepEvidence::yes && !result.difference.within(request.outliers)) {
    result.evidence = evidence_of(a.image, b.image, errors, request.tolerance);
  } else if (request.diff) {
    result.evidence.diff = encode_diff(a.image, errors, request.tolerance);
  }
  return result;
}

}  // namespace rc
