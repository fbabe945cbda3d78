#include "glsl/checker/scopes.h"

#include <algorithm>

#include "glsl/library/variables.h"

namespace rc::glsl {
namespace {

// As a name by itself, and not in gl_in.
int stages_of(const BuiltinVariable& row) { return row.input_of | row.output_of; }

Type type_of(const BuiltinVariable& row) {
  const bool is_sized = row.port == shader::port::draw_buffer || row.most_elements == 0;
  return type_named(row.type)->with_length(is_sized ? row.most_elements : Type::unsized);
}

}  // namespace

void check_unreserved(const Token& name) {
  if (name.text.starts_with("gl_")) fail(name.where, "names that start with gl_ are reserved");
}

void Scopes::close() {
  for (; declared_.size() > opened_.back(); declared_.pop_back()) {
    symbols_[declared_.back()].pop_back();
  }
  opened_.pop_back();
}

const Symbol* Scopes::find(std::string_view name) {
  if (!name.starts_with("gl_")) {
    const auto found = symbols_.find(name);
    return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back();
  }
  if (const auto found = builtins_.find(name); found != builtins_.end()) return &found->second;
  const Symbol symbol = make_builtin(name);
  if (!symbol.variable && !symbol.record && !symbol.instance) return nullptr;
  return &(builtins_[name] = symbol);
}

const Symbol* Scopes::find_here(std::string_view name) const {
  const auto found = symbols_.find(name);
  if (found == symbols_.end() || found->second.empty()) return nullptr;
  return found->second.back().depth == opened_.size() ? &found->second.back() : nullptr;
}

void Scopes::add(std::string_view name, Symbol symbol) {
  symbol.depth = opened_.size();
  symbols_[name].push_back(symbol);
  declared_.push_back(name);
}

void Scopes::declare(const Token& name, Symbol symbol) {
  check_unreserved(name);
  if (const Symbol* const old = find_here(name.text)) {
    // GLSL 1.10 keeps the names of functions apart from those of variables.
    const bool are_apart = !unit_.dialect.has({120, 100});
    if (symbol.is_function && (old->is_function || (are_apart && old->variable))) return;
    if (!(are_apart && old->is_function && symbol.variable)) {
      fail(name.where, "{} is already declared", name.text);
    }
  }
  add(name.text, symbol);
}

void Scopes::declare_precision(std::string_view type, Precision precision) {
  add(type, {.precision = precision});
}

Variable& Scopes::make_variable(std::string_view name, const Type& type, Storage storage) {
  return unit_.variables.emplace_back(Variable{.name = name,
                                               .type = type,
                                               .qualifiers = {storage},
                                               .is_global = true,
                                               .is_read_only = storage != Storage::out});
}

Block& Scopes::make_vertex_inputs() {
  const auto& input = unit_.geometry.input;
  Block& block =
      unit_.blocks.emplace_back(Block{.name = "gl_PerVertex",
                                      .instance = "gl_in",
                                      .storage = Storage::in,
                                      .length = input ? vertices_of(*input) : Type::unsized,
                                      .is_implicit = true});
  for (const BuiltinVariable& row : builtin_variables()) {
    if (!row.is_per_vertex() || !unit_.dialect.has(row.since)) continue;
    Variable& member = make_variable(row.name, type_of(row), Storage::in);
    member.block = &block;
    member.port = row.port;
    member.most_elements = row.most_elements;
    block.members.push_back(block.by_name[row.name] = &member);
  }
  return block;
}

const Struct* Scopes::make_struct(std::string_view name) {
  const auto is_its_type = [&](const BuiltinUniform& row) { return row.type == name; };
  const auto user = std::ranges::find_if(builtin_uniforms(), is_its_type);
  if (user == builtin_uniforms().end() || !unit_.dialect.has(user->since)) return nullptr;
  Struct& record = unit_.structs.emplace_back(name);
  for (const BuiltinField& field : builtin_fields(name)) {
    record.add(field.name, *type_named(field.type));
  }
  return &record;
}

Symbol Scopes::make_builtin(std::string_view name) {
  const Dialect& dialect = unit_.dialect;
  if (name == "gl_in" && dialect.stage == Stage::geometry) {
    return {.instance = &make_vertex_inputs()};
  }
  for (const BuiltinVariable& row : builtin_variables()) {
    if (row.name != name || !dialect.is_in(stages_of(row)) || !dialect.has(row.since)) continue;
    const bool is_output = dialect.is_in(row.output_of);
    if (is_output && row.is_per_vertex() && vertex_outputs_ != nullptr) return {};
    Variable& variable = make_variable(name, type_of(row), is_output ? Storage::out : Storage::in);
    variable.port = row.port;
    variable.most_elements = row.most_elements;
    return {&variable};
  }
  for (const BuiltinUniform& row : builtin_uniforms()) {
    if (row.name != name || !dialect.has(row.since)) continue;
    std::optional<Type> type = type_named(row.type);
    if (!type) type = Type{.base = Base::struct_, .record = find(row.type)->record};
    return {&make_variable(name, type->with_length(row.length), Storage::uniform)};
  }
  for (const BuiltinConstant& row : builtin_constants()) {
    if (row.name != name || !dialect.has(row.since)) continue;
    Variable& constant = make_variable(name, int_type, Storage::plain);
    constant.qualifiers.is_const = true;
    constant.value = unit_.keep<Word>(std::array{static_cast<Word>(row.value)});
    return {&constant};
  }
  return {.record = make_struct(name)};
}

void Scopes::redeclare_per_vertex(Block& block) {
  const bool is_input = block.storage == Storage::in;
  bool is_late = is_input ? builtins_.contains("gl_in") : vertex_outputs_ != nullptr;
  for (const BuiltinVariable& row : builtin_variables()) {
    if (!row.is_per_vertex() || !unit_.dialect.has(row.since)) continue;
    is_late = is_late || (!is_input && builtins_.contains(row.name));
    const auto found = block.by_name.find(row.name);
    if (found == block.by_name.end()) continue;
    Variable& member = *found->second;
    if (member.type.element() != type_of(row).element() || member.type.length > row.most_elements ||
        member.type.is_array() != type_of(row).is_array()) {
      fail(member.where, "{} is a {}", row.name, type_of(row).with_length(row.most_elements));
    }
    member.port = row.port;
    member.most_elements = row.most_elements;
    member.is_redeclared = true;
    if (is_input) continue;
    member.block = nullptr;  // as it is without a redeclaration
    builtins_[row.name] = {&member};
  }
  if (is_late) {
    fail(block.where, "gl_PerVertex can be redeclared once, before any use of its members");
  }
  for (const Variable* member : block.members) {
    if (!member->port) fail(member->where, "gl_PerVertex has no member {}", member->name);
  }
  if (is_input) builtins_["gl_in"] = {.instance = &block};
  if (!is_input) vertex_outputs_ = &block;
}

void Scopes::fail_unknown(const Token& name) const {
  const Dialect& dialect = unit_.dialect;
  std::vector<std::string_view> known;
  const auto consider = [&](std::string_view builtin, const Since& since, int stages) {
    if (dialect.has(since) && dialect.is_in(stages)) {
      if (builtin == name.text) {
        fail(name.where, "the redeclared gl_PerVertex leaves out {}", builtin);
      }
      if (name.text.starts_with("gl")) known.push_back(builtin);
    } else if (builtin == name.text) {
      fail(name.where, "{} {}", builtin, dialect.lack_of(since, stages));
    }
  };
  for (const bool is_of_stage : {true, false}) {  // gl_Color has a row for each stage
    for (const BuiltinVariable& row : builtin_variables()) {
      if (dialect.is_in(stages_of(row)) == is_of_stage) {
        consider(row.name, row.since, stages_of(row));
      }
    }
  }
  for (const BuiltinUniform& row : builtin_uniforms()) consider(row.name, row.since, in_all_stages);
  for (const BuiltinConstant& row : builtin_constants()) {
    consider(row.name, row.since, in_all_stages);
  }
  constexpr std::size_t most_considered = 2000;
  for (const std::string_view other :
       std::span(declared_).last(std::min(declared_.size(), most_considered))) {
    if (symbols_.at(other).back().precision == Precision::unstated) known.push_back(other);
  }
  for (const std::string_view type :
       {"float", "vec2", "vec3", "vec4", "mat3", "mat4", "sampler2D"}) {
    known.push_back(type);
  }
  fail(name.where, "{} is not declared{}", name.text, hint_for(name.text, known));
}

}  // namespace rc::glsl
