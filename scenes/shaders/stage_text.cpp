#include "scenes/shaders/stage_text.h"

#include <fmt/format.h>

namespace rc {

std::string place_of(const shader::SourceLine& where) {
  return fmt::format("{}:{}:{}", where.file, where.line, where.column);
}

std::string type_of(const shader::Named& variable) {
  constexpr const char* scalars[] = {"float", "int", "uint", "bool"};
  constexpr const char* prefixes[] = {"", "i", "u", "b"};
  constexpr const char* shapes[] = {"1D",      "2D",      "3D",     "Cube", "2DRect",
                                    "1DArray", "2DArray", "Buffer", "2DMS", "2DMSArray"};
  const shader::DataType& type = variable.type;
  const auto scalar = static_cast<int>(type.scalar);
  std::string name = scalars[scalar];
  if (type.sampler) {
    name = fmt::format("{}sampler{}{}", prefixes[scalar], shapes[static_cast<int>(*type.sampler)],
                       type.compares ? "Shadow" : "");
  } else if (type.columns > 1) {
    name = fmt::format("mat{}", type.columns);
    if (type.rows != type.columns) name += fmt::format("x{}", type.rows);
  } else if (type.rows > 1) {
    name = fmt::format("{}vec{}", prefixes[scalar], type.rows);
  }
  return variable.array_size > 0 ? fmt::format("{}[{}]", name, variable.array_size) : name;
}

}  // namespace rc
