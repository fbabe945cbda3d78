// What the program's JSON outputs share. Heavy: for source files only.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "base/math.h"

namespace rc {

using OutputJson = nlohmann::ordered_json;

template <int length, class T>
OutputJson json_array(const glm::vec<length, T>& vector) {
  OutputJson array = OutputJson::array();
  for (int i = 0; i < length; ++i) array.push_back(vector[i]);
  return array;
}

// File names need not be UTF-8, and JSON must be.
inline std::string json_text(const OutputJson& json) {
  return json.dump(2, ' ', false, OutputJson::error_handler_t::replace) + '\n';
}

}  // namespace rc
