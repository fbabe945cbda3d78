#include "tests/reference/verdict.h"

#include <sstream>

#include "tests/reference/reference.h"

namespace rc::reference {
namespace {

std::ostream& operator<<(std::ostream& out, Interval levels) {
  return levels.lo == levels.hi ? out << levels.lo : out << levels.lo << ".." << levels.hi;
}
std::ostream& operator<<(std::ostream& out, const Color& c) {
  return out << '(' << c.r << ", " << c.g << ", " << c.b << ", " << c.a << ')';
}

std::string describe(ivec2 pixel, const Color& value, const std::vector<Color>& allowed) {
  std::ostringstream text;
  text << pixel.x << ',' << pixel.y << " is " << value << " and not " << allowed.at(0);
  for (std::size_t i = 1; i < allowed.size(); ++i) text << " or " << allowed[i];
  return text.str();
}

}  // namespace

Verdict judge(const Frame& frame, const Precision& precision, const Image& picture,
              const Image* trusted) {
  const Reference reference(frame, precision);
  const Color background{dvec4(frame.clear_color())};
  Verdict verdict;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (trusted != nullptr && picture.at(x, y) == trusted->at(x, y)) continue;
      const Color value{dvec4(picture.at(x, y))};
      const std::vector<Color> allowed = reference.allowed_at({x, y});
      const auto holds_value = [&](const Color& range) { return hull(range, value) == range; };
      if (std::ranges::none_of(allowed, holds_value) && verdict.wrong++ == 0) {
        verdict.first_wrong = describe({x, y}, value, allowed);
      }
      Color any = no_value;
      for (const Color& range : allowed) any = hull(any, range);
      if (any == background) continue;
      const double widest = std::max({any.r.width(), any.g.width(), any.b.width(), any.a.width()});
      ++verdict.drawn;
      verdict.exact += widest == 0 ? 1 : 0;
      verdict.tight += widest <= 1 ? 1 : 0;
    }
  }
  return verdict;
}

}  // namespace rc::reference
