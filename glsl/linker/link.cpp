#include <array>
#include <vector>

#include "glsl/glsl.h"
#include "glsl/linker/steps.h"

namespace rc::glsl {
namespace {

void check_versions(std::span<const UnitHandle> units) {
  for (const UnitHandle& unit : units) {
    const Version &first = units[0]->dialect.version, &own = unit->dialect.version;
    if ((first.is_es || own.is_es) && first != own) {
      fail({}, "{} is in {}, and cannot be linked with {}, which is in {}",
           unit->texts.files[0].name(), name_of(own), units[0]->texts.files[0].name(),
           name_of(first));
    }
  }
}

void check_stage(const LinkedStage& stage) {
  const Position& where = stage.main->where;
  const Dialect& dialect = stage.dialect();
  if (stage.stage == Stage::vertex && !dialect.has({140, 100}) && !stage.writes("gl_Position")) {
    fail(where, "the vertex shader never writes gl_Position");
  }
  if (stage.writes("gl_ClipVertex") && stage.writes("gl_ClipDistance")) {
    fail(where, "a shader cannot write both gl_ClipVertex and gl_ClipDistance");
  }
  if (stage.writes("gl_FragColor") && stage.writes("gl_FragData")) {
    fail(where, "a shader cannot write both gl_FragColor and gl_FragData");
  }
}

}  // namespace

std::shared_ptr<const shader::Linked> link(std::span<const UnitHandle> units,
                                           const LinkOptions& options) {
  check_versions(units);
  std::vector<LinkedStage> stages;
  stages.reserve(3);  // since they point into themselves
  std::array<LinkedStage*, 3> present{};
  for (const Stage stage : {Stage::vertex, Stage::geometry, Stage::fragment}) {
    LinkedStage*& own = present[static_cast<int>(stage)];
    for (const UnitHandle& unit : units) {
      if (unit->dialect.stage != stage) continue;
      if (own == nullptr) own = &stages.emplace_back(LinkedStage{stage});
      own->units.push_back(unit.get());
    }
    if (own == nullptr) continue;
    merge_units(*own);
    check_stage(*own);
    place_builtins(*own);
  }
  const auto [vertex, geometry, fragment] = present;
  if (geometry && !vertex) fail(geometry->main->where, "a geometry shader needs a vertex shader");

  auto program = std::make_shared<shader::Linked>();
  place_uniforms(stages, *program);
  if (vertex) place_attributes(*vertex, options, *program);
  if (fragment) place_outputs(*fragment, options, *program);
  if (geometry) place_varyings(vertex, geometry, {}, *program);
  if (geometry) program->geometry = geometry->geometry;
  place_varyings(geometry ? geometry : vertex, fragment, options, *program);

  const shader::Code* next = nullptr;
  for (std::size_t i = stages.size(); i-- > 0;) {
    next = &program->stages[static_cast<int>(stages[i].stage)].emplace(
        lower_stage(stages[i], next, *program));
  }
  return program;
}

}  // namespace rc::glsl
