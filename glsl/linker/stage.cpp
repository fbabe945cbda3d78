#include "glsl/linker/stage.h"

#include <algorithm>

namespace rc::glsl {
namespace {

// Enough for any real shader, and few enough to make homes for at once.
constexpr std::int64_t most_global_words = 16 * limits::shader_array_words;

bool is_compatible(const Type& a, const Type& b) {
  const bool is_open =
      a.is_array() && b.is_array() && std::min(a.length, b.length) == Type::unsized;
  return is_open ? is_same(a.element(), b.element()) : is_same(a, b);
}

template <class Part>
Part merged_layout(const LinkedStage& stage, std::optional<Part> StatedLayout::*part,
                   std::string_view name) {
  std::optional<Part> merged;
  for (const Unit* unit : stage.units) {
    const std::optional<Part>& own = unit->geometry.*part;
    if (merged && own && merged != own) {
      fail({}, "the geometry shaders' layouts differ in their {}", name);
    }
    if (own) merged = own;
  }
  if (!merged) {
    fail(stage.main->where, "the geometry shader needs a layout that gives its {}", name);
  }
  return *merged;
}

void merge_declaration(Global& global, const Variable& other) {
  const Position& where = other.where;
  Qualifiers &ours = global.qualifiers, theirs = other.qualifiers;
  if (!is_compatible(global.type, other.type)) {
    fail(where, "{} is {} here, but {} in another shader", other.name, other.type, global.type);
  }
  if (other.is_builtin() && !global.is_redeclared) ours = theirs;
  if (other.is_builtin() && !other.is_redeclared) theirs = ours;
  if (other.name == "gl_FragCoord" && global.is_redeclared != other.is_redeclared &&
      (global.is_redeclared ? other : global).is_mentioned) {
    fail(where, "every shader that uses gl_FragCoord must redeclare it, if one does");
  }
  if (!ours.location) std::tie(ours.location, ours.index) = std::tie(theirs.location, theirs.index);
  if (!theirs.location) {
    std::tie(theirs.location, theirs.index) = std::tie(ours.location, ours.index);
  }
  if (ours != theirs) fail(where, "{} has other qualifiers in another shader", other.name);
  if (global.has_initializer && other.has_initializer &&
      (global.value.empty() || !std::ranges::equal(global.value, other.value))) {
    fail(where, "{} has another initialiser in another shader", other.name);
  }
  if (other.has_initializer) global.value = other.value;
  global.type.length = std::max(global.type.length, other.type.length);
  global.extent = std::max(global.extent, other.extent);
  global.whole_mentions += other.whole_mentions;
  global.has_initializer |= other.has_initializer;
  global.is_mentioned |= other.is_mentioned;
  global.is_redeclared |= other.is_redeclared;
  global.is_indexed |= other.is_indexed;
  global.written |= other.written;
}

void merge_blocks(LinkedStage& stage) {
  for (const Unit* unit : stage.units) {
    for (const Block& block : unit->blocks) {
      const Block*& first = stage.blocks[{block.storage, block.name}];
      if (first != nullptr) {
        match_blocks(*first, block);
        const bool is_sized = std::min(first->length, block.length) >= 0;
        const bool names_differ = block.storage == Storage::uniform
                                      ? first->instance.empty() != block.instance.empty()
                                      : first->instance != block.instance;
        if (names_differ || (is_sized && first->length != block.length)) {
          fail(block.where, "the block {} has another instance in another shader", block.name);
        }
      }
      if (first == nullptr || first->is_implicit) first = &block;
    }
  }
}

void merge_globals(LinkedStage& stage) {
  std::map<std::string, const Global*> by_bare_name;
  const auto outputs = stage.blocks.find({Storage::out, "gl_PerVertex"});
  for (const Unit* unit : stage.units) {
    for (const Variable& variable : unit->variables) {
      if (!variable.is_global) continue;
      if (outputs != stage.blocks.end() && variable.port && variable.is(Storage::out) &&
          !variable.is_redeclared && variable.type != int_type) {
        fail(variable.where, "every shader that uses {} must redeclare gl_PerVertex, if one does",
             variable.name);
      }
      Global*& global = stage.by_name[{variable.qualifiers.storage, variable.full_name()}];
      if (global != nullptr) merge_declaration(*global, variable);
      if (global == nullptr) global = &stage.globals.emplace_back(Global{variable});
      global->declarations.push_back(&variable);
      if (variable.is_builtin() || (variable.block && !variable.block->instance.empty())) continue;
      if (by_bare_name.emplace(variable.name, global).first->second != global) {
        fail(variable.where, "{} is another kind of variable in another shader", variable.name);
      }
    }
  }
}

void settle_sizes(LinkedStage& stage) {
  const int vertices = stage.stage == Stage::geometry ? vertices_of(stage.geometry.input) : 0;
  const auto size_input = [&](const Variable& variable, int length, int extent) {
    if ((length > 0 && length != vertices) || extent > vertices) {
      fail(variable.where, "the input primitive has {} vertices, but {} has more or fewer",
           vertices, variable.name);
    }
    return vertices;
  };
  std::int64_t words = 0;
  for (Global& global : stage.globals) {
    const bool is_per_vertex = vertices > 0 && global.is(Storage::in);
    if (is_per_vertex && !global.block && !global.port) {
      global.type.length = size_input(global, global.type.length, global.extent);
    }
    for (const Variable* declaration : global.declarations) {
      if (const Block* block = declaration->block) {
        global.instances = is_per_vertex ? size_input(global, block->length, block->extent)
                                         : std::max(block->length, 1);
      }
    }
    global.type = global.sized_type();
    if (global.extent > global.type.length) {
      fail(global.where, "{} is indexed past its size of {} in another shader", global.name,
           global.type.length);
    }
    if (!global.qualifiers.is_const) words += global.words();
    if (words > most_global_words) {
      fail(global.where, "the global variables hold more numbers than the limit of {}",
           most_global_words);
    }
  }
}

void resolve_calls(LinkedStage& stage) {
  std::unordered_map<std::string, const Function*> defined;
  std::vector<const Function*> roots;
  for (const Unit* unit : stage.units) {
    roots.push_back(&unit->start);
    for (const Function& function : unit->functions) {
      if (function.body != nullptr && !defined.emplace(function.signature(), &function).second) {
        fail(function.where, "{} is defined in another shader too", function.signature());
      }
    }
  }
  stage.main = defined["main()"];
  if (stage.main == nullptr) {
    fail({}, "{}: the {} shader has no \"void main()\"", stage.units[0]->texts.files[0].name(),
         rc::name_of(stage.stage));
  }
  roots.push_back(stage.main);

  const auto definition_of = [&](const Expr& call) {
    const Function& declared = *call.function;
    const auto [entry, is_new] = stage.definitions.try_emplace(&declared);
    const Function*& definition = entry->second;
    if (is_new) definition = defined[declared.signature()];
    if (!is_new || definition == nullptr) return definition;
    const auto is_alike = [](const Parameter& a, const Parameter& b) {
      return is_same(a.type, b.type) && a.qualifiers.storage == b.qualifiers.storage;
    };
    if (!is_same(definition->result, declared.result) ||
        !std::ranges::equal(definition->parameters, declared.parameters, is_alike)) {
      fail(call.where, "{} is defined with other types in another shader", declared.signature());
    }
    return definition;
  };
  std::unordered_map<const Variable*, Global*> merged;
  for (Global& global : stage.globals) {
    for (const Variable* declaration : global.declarations) merged[declaration] = &global;
  }
  // Calls that double at each level are refused here, without the wait for writing them out.
  std::unordered_map<const Function*, std::int64_t> calls_within;
  walk_calls(roots, definition_of, [&](const Function& function) {
    for (const Variable* variable : function.globals) merged.at(variable)->is_used = true;
    std::int64_t& calls = calls_within[&function];
    for (const Expr* call : function.calls) calls += 1 + calls_within[definition_of(*call)];
    if (calls > limits::shader_steps) fail_as_too_long(function.where);
  });
}

}  // namespace

Packing Global::packing() const {
  if (block == nullptr || !is(Storage::uniform)) return Packing::tight;
  return qualifiers.is_row_major ? Packing::row_major : Packing::column_major;
}

bool Global::is_written(int word) const {
  const int element = type.is_array() ? word % type.words() / type.element().words() : 0;
  return is_used && (written >> std::min(element, 63) & 1) != 0;
}

const Dialect& LinkedStage::dialect() const {
  return std::ranges::max(units, {}, [](const Unit* unit) { return unit->dialect.version.number; })
      ->dialect;
}

Global* LinkedStage::find(Storage storage, const std::string& full_name) const {
  const auto found = by_name.find({storage, full_name});
  return found == by_name.end() ? nullptr : found->second;
}

bool LinkedStage::writes(const std::string& name) const {
  const Global* const output = find(Storage::out, name);
  return output != nullptr && output->is_used && output->written != 0;
}

shader::Pin LinkedStage::manner_of(const Global& global) const {
  using enum shader::Interpolation;
  if (stage != Stage::fragment || !global.is(Storage::in)) return {};
  const auto how =
      global.qualifiers.interpolation.value_or(global.type == int_type ? flat : smooth);
  return {.interpolation = how,
          .is_centroid = global.qualifiers.is_centroid && how != flat,
          .is_stated = global.qualifiers.interpolation && global.name.starts_with("gl_")};
}

void match_blocks(const Block& a, const Block& b) {
  const auto is_alike = [](const Variable* x, const Variable* y) {
    const Qualifiers &p = x->qualifiers, &q = y->qualifiers;
    const bool has_matrices = x->type.columns > 1 || x->type.record != nullptr;
    return x->name == y->name && is_compatible(x->type, y->type) &&
           (p.is_row_major == q.is_row_major || !has_matrices) &&
           p.interpolation.value_or(shader::Interpolation::smooth) ==
               q.interpolation.value_or(shader::Interpolation::smooth) &&
           p.is_centroid == q.is_centroid;
  };
  if (a.is_implicit && b.is_implicit) return;
  if ((a.storage == Storage::uniform && a.layout != b.layout) || a.is_implicit || b.is_implicit ||
      !std::ranges::equal(a.members, b.members, is_alike)) {
    fail(b.where, "the block {} is declared otherwise in another shader", b.name);
  }
}

void merge_units(LinkedStage& stage) {
  merge_blocks(stage);
  merge_globals(stage);
  resolve_calls(stage);
  if (stage.stage == Stage::geometry) {
    stage.geometry = {merged_layout(stage, &StatedLayout::input, "input primitive"),
                      merged_layout(stage, &StatedLayout::output, "output primitive"),
                      merged_layout(stage, &StatedLayout::most_vertices, "max_vertices")};
  }
  settle_sizes(stage);
}

}  // namespace rc::glsl
