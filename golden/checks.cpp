#include "golden/checks.h"

#include "base/errors.h"
#include "base/files.h"
#include "golden/divergence.h"
#include "images/image_decoder.h"

namespace rc {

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
    const bool is_equal = result.difference.within(0);
    if (is_equal && provenance.models.empty()) return result;
    const std::optional<Provenance> recorded = read_provenance(file);
    result.lacks_measures = is_equal && (!recorded || recorded->models.empty());
    if (!is_equal) {
      result.causes = find_causes(recorded, provenance);
    } else if (recorded) {
      result.causes = model_causes(*recorded, provenance);
    }
    if (result.causes.empty()) return result;
    result.state = GoldenState::different;
  } catch (const InputError& error) {
    std::error_code ignored;
    result.state = exists(golden, ignored) ? GoldenState::unreadable : GoldenState::missing;
    if (result.state == GoldenState::unreadable) result.read_error = error.what();
  }
  if (keep == KeepEvidence::yes) result.evidence = evidence_of(expected, picture, errors, 0);
  return result;
}

WitnessResult check_witness(const Frame& frame, Backend& rasterizer, const Image& ours,
                            Backend& witness, const AgreementBounds& bounds, KeepEvidence keep) {
  Image theirs = render(witness, frame);
  WitnessResult result{
      .backend = witness.name(),
      .renderer = witness.renderer(),
      .agreement = judge_agreement(frame, {rasterizer, ours}, {witness, theirs}, bounds)};
  const int tolerance = result.agreement.tolerance;
  // The rule judges premultiplied colours: dividing by a small alpha would magnify their rounding.
  const auto as_judged = [&](Image framebuffer) {
    return frame.is_opaque() ? to_picture(std::move(framebuffer), frame) : std::move(framebuffer);
  };
  const Image expected = as_judged(std::move(theirs));
  const Image actual = as_judged(ours);
  const PixelErrors errors = pixel_errors(expected, actual);
  result.difference = measure_difference(expected, actual, errors, tolerance);
  result.premultiplied = !frame.is_opaque();
  if (result.agreement.agrees()) return result;
  if (const auto draw =
          first_disagreement(frame, rasterizer, witness, {tolerance, bounds.outliers})) {
    result.first_draw = DrawName{*draw, frame.draw(*draw).label};
  }
  if (keep == KeepEvidence::yes) {
    result.evidence =
        evidence_of(to_picture(expected, frame), to_picture(actual, frame), errors, tolerance);
  }
  return result;
}

}  // namespace rc
