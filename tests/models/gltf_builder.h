// glTF files with an accessor for each list of values.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "tests/models/fixture.h"

namespace rc::test {

struct GltfBuilder : ModelFolder {
  std::string bytes;
  std::string views;
  std::string accessors;
  int count = 0;

  // T is a float, a vector or matrix of floats, or a 32-bit index. Returns the accessor's index,
  // which is also its buffer view's.
  template <class T>
  int add(const std::vector<T>& values, std::string_view more = "") {
    constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    const char* comma = count == 0 ? "" : ",";
    views += fmt::format(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", comma,
                         bytes.size(), values.size() * sizeof(T));
    accessors +=
        fmt::format(R"({}{{"bufferView": {}, "count": {}, "componentType": {}, "type": "{}"{}}})",
                    comma, count, values.size(), std::is_integral_v<T> ? 5125 : 5126,
                    types[std::min<std::size_t>(sizeof(T) / 4 - 1, 4)], more);
    for (const T& value : values) bytes += bytes_of(value);
    return count++;
  }

  int add_triangle() { return add<vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}); }

  std::string text(std::string_view members) const {
    write("data.bin", bytes);
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "data.bin"}}],
                           "bufferViews": [{}], "accessors": [{}], {}}})",
                       views, accessors, members);
  }

  Model load(std::string_view members) { return ModelFolder::load("a.gltf", text(members)); }
};

}  // namespace rc::test
