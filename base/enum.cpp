#include "base/enum.h"

#include <algorithm>

namespace rc {

std::vector<std::string_view> split_enumerators(std::string_view list) {
  std::vector<std::string_view> names;
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    names.push_back(list.substr(start, end - start));
    start = list.find_first_not_of(", ", end);
  }
  return names;
}

}  // namespace rc
