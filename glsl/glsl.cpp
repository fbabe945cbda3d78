#include "glsl/glsl.h"

#include "glsl/parser/parser.h"

namespace rc::glsl {

UnitHandle compile(Stage stage, const Source& source, const CompileOptions& options) {
  auto unit = std::make_shared<Unit>();
  Preprocessed text;
  preprocess(stage, source, options, unit->texts, text);
  unit->dialect = text.dialect;
  Parser(*unit, std::move(text)).translation_unit();
  return unit;
}

Version version_of(const Unit& unit) { return unit.dialect.version; }

std::string portable_text(const Unit& unit) { return unit.texts.joined(); }

std::string type_of(const shader::Named& variable) {
  const shader::DataType& data = variable.type;
  const auto base = static_cast<Base>(data.scalar);
  const Type type = data.sampler ? Type{Base::sampler, 1, 1, base, *data.sampler, data.compares}
                                 : matrix_of(data.columns, data.rows).with_base(base);
  return name_of(type.with_length(variable.array_size));
}

std::vector<Varying> inputs_of(const Unit& unit) {
  std::vector<Varying> inputs;
  for (const Variable& variable : unit.variables) {
    if (!variable.is_global || !variable.is(Storage::in)) continue;
    if (variable.is_builtin() && !variable.is_mentioned) continue;
    const auto add = [&](const std::string& name, const Type& type, int) {
      inputs.push_back({named(name, type, variable.where),
                        variable.qualifiers.interpolation.value_or(shader::Interpolation::smooth),
                        variable.is_mentioned});
    };
    for_each_leaf(variable.full_name(), variable.sized_type(), Packing::tight, 0, add);
  }
  return inputs;
}

}  // namespace rc::glsl
