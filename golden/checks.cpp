#include "golden/checks.h"

#include "base/errors.h"
#include "base/files.h"
#include "images/image_decoder.h"

namespace rc {
namespace {

std::string encode_diff(const Image& expected, const PixelErrors& errors, int tolerance) {
  if (errors.empty()) return {};
  return encode_png(diff_picture(expected, errors, tolerance), PngChannels::rgb);
}

// Encoded afresh, so that no colour profile in a golden makes a browser show other values.
Evidence gather_evidence(const Image& expected, const Image& actual, const PixelErrors& errors,
                         int tolerance) {
  return {expected.pixels.empty() ? "" : encode_png(expected, PngChannels::rgba),
          encode_png(actual, PngChannels::rgba), encode_diff(expected, errors, tolerance)};
}

// Draws ever longer prefixes of a frame on which the backends disagree. A later draw can hide a
// disagreement, so only a scan is sure to find the first. Its cost is quadratic, so a long list is
// bisected, which finds a draw that turns agreement into disagreement.
std::optional<DrawName> first_disagreement(const Frame& frame, Backend& rasterizer,
                                           Backend& witness, const AgreementBounds& bounds) {
  Frame prefix = frame;
  const auto agree_after = [&](std::size_t count) {
    prefix.draws.assign(frame.draws.begin(), frame.draws.begin() + count);
    const Image ours = render(rasterizer, prefix);
    return judge_agreement(prefix, rasterizer, ours, render(witness, prefix), bounds).agrees();
  };
  if (frame.draws.empty() || !agree_after(0)) return std::nullopt;
  constexpr std::size_t scanned = 32;
  std::size_t good = 0;
  for (std::size_t bad = frame.draws.size(); good + 1 < bad;) {
    const std::size_t count = good < scanned ? good + 1 : (good + bad) / 2;
    (agree_after(count) ? good : bad) = count;
  }
  return DrawName{good, frame.draws[good].label};
}

}  // namespace

GoldenResult check_golden(const std::filesystem::path& golden, const Image& picture,
                          const Provenance& provenance, KeepEvidence keep) {
  GoldenResult result{.file = golden.string()};
  Image expected;
  PixelErrors errors;
  try {
    const std::string file = read_file(golden);
    expected = decode_image(file, result.file).image;
    errors = pixel_errors(expected, picture);
    result.difference = measure_difference(expected, picture, errors);
    if (result.difference.within(0)) return result;
    result.state = GoldenState::different;
    result.causes = find_causes(read_provenance(file), provenance);
  } catch (const InputError& error) {
    std::error_code ignored;
    result.state = exists(golden, ignored) ? GoldenState::unreadable : GoldenState::missing;
    if (result.state == GoldenState::unreadable) result.read_error = error.what();
  }
  if (keep == KeepEvidence::yes) result.evidence = gather_evidence(expected, picture, errors, 0);
  return result;
}

WitnessResult check_witness(const Frame& frame, Backend& rasterizer, const Image& ours,
                            Backend& witness, const AgreementBounds& bounds, KeepEvidence keep) {
  Image theirs = render(witness, frame);
  WitnessResult result{.backend = witness.name(),
                       .renderer = witness.renderer(),
                       .agreement = judge_agreement(frame, rasterizer, ours, theirs, bounds)};
  const int tolerance = result.agreement.tolerance;
  // The rule judges premultiplied colours: dividing by a small alpha would magnify their rounding.
  const auto as_judged = [&](Image framebuffer) {
    return frame.is_opaque() ? to_picture(std::move(framebuffer), frame) : std::move(framebuffer);
  };
  const Image expected = as_judged(std::move(theirs));
  const Image actual = as_judged(ours);
  const PixelErrors errors = pixel_errors(expected, actual);
  result.difference = measure_difference(expected, actual, errors, tolerance);
  if (result.agreement.agrees()) return result;
  result.first_draw = first_disagreement(frame, rasterizer, witness, {tolerance, bounds.outliers});
  if (keep == KeepEvidence::yes) {
    result.evidence = gather_evidence(expected, actual, errors, tolerance);
  }
  return result;
}

FileComparison compare_files(const std::filesystem::path& expected,
                             const std::filesystem::path& actual, int tolerance,
                             KeepEvidence keep) {
  const std::string file_a = read_file(expected);
  const std::string file_b = read_file(actual);
  const DecodedImage a = decode_image(file_a, expected.string());
  const DecodedImage b = decode_image(file_b, actual.string());
  const bool is_deep = !a.deep_red.empty() || !b.deep_red.empty();
  const PixelErrors errors = is_deep && a.image.size() == b.image.size()
                                 ? pixel_errors(decode_deep_rgba(file_a, expected.string()),
                                                decode_deep_rgba(file_b, actual.string()))
                                 : pixel_errors(a.image, b.image);
  FileComparison result{measure_difference(a.image, b.image, errors, tolerance)};
  const auto before = read_provenance(file_a);
  const auto after = read_provenance(file_b);
  if (before && after && (errors.empty() || result.difference.differing > 0)) {
    result.causes = find_causes(before, after);
  }
  if (keep == KeepEvidence::yes) result.diff = encode_diff(a.image, errors, tolerance);
  return result;
}

}  // namespace rc
