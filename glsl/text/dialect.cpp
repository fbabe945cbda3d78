#include "glsl/text/dialect.h"

#include <fmt/format.h>

namespace rc::glsl {

bool Dialect::has(const Since& since) const {
  if (since.until != Since::ever && is_es() && version.number >= 300) return false;
  if (since.until == Since::core && !is_compatible && !has(Extension::ARB_compatibility)) {
    return false;
  }
  return version.number >= (is_es() ? since.es : since.desktop) || has(since.extension);
}

bool Dialect::offers(Extension extension) const {
  if (extension == Extension::ARB_compatibility && !has_fixed_state) return false;
  if (extension < Extension::OES_standard_derivatives) {
    return extension != Extension::none && !is_es();
  }
  return version == Version{100, true} &&
         (is_lenient || extension == Extension::OES_standard_derivatives);
}

std::string Dialect::lack_of(const Since& since, int stages) const {
  if (!is_in(stages)) return fmt::format("is not for a {} shader", rc::name_of(stage));
  if (since.until == Since::core && !is_es() && !is_compatible) {
    return "is not in the core profile; it needs #version 330 compatibility, or 130 or earlier";
  }
  const int first = is_es() ? since.es : since.desktop;
  std::string ways;
  if (first != never && first > version.number) {
    ways = fmt::format(" or #version {}{}", first, is_es() ? " es" : "");
  }
  if (offers(since.extension)) {
    ways += fmt::format(" or #extension GL_{} : enable", rc::name_of(since.extension));
  }
  return ways.empty() ? "is not in " + name_of(version) : "needs" + ways.substr(3);
}

std::string name_of(const Version& version) {
  return fmt::format("GLSL {}{}.{:02}", version.is_es ? "ES " : "", version.number / 100,
                     version.number % 100);
}

}  // namespace rc::glsl
