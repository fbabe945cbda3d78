#include "golden/divergence.h"

namespace rc {

// Draws ever longer prefixes of each pass. A later draw can hide a disagreement, so only a scan is
// sure to find the first. Its cost is quadratic, so a long pass is bisected.
std::optional<std::size_t> first_disagreement(const Frame& frame, Backend& rasterizer,
                                              Backend& witness, const AgreementBounds& bounds) {
  constexpr std::size_t scanned = 32;
  std::size_t start = 0;
  for (std::size_t pass = 0; pass < frame.passes.size(); ++pass) {
    const auto agree_after = [&](std::size_t count) {
      const Frame view = view_of_pass(first_draws(frame, count), pass);
      const Image ours = render(rasterizer, view);
      const Image theirs = render(witness, view);
      return judge_agreement(view, {rasterizer, ours}, {witness, theirs}, bounds).agrees();
    };
    const std::size_t end = start + frame.passes[pass].draws.size();
    const bool is_last = pass + 1 == frame.passes.size();
    if (end > start && (is_last || !agree_after(end))) {
      if (!agree_after(start)) return std::nullopt;
      std::size_t good = start;
      for (std::size_t bad = end; good + 1 < bad;) {
        const std::size_t count = good < start + scanned ? good + 1 : (good + bad) / 2;
        (agree_after(count) ? good : bad) = count;
      }
      return good;
    }
    start = end;
  }
  return std::nullopt;
}

}  // namespace rc
