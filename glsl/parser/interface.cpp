// The rules for a stage's inputs, outputs and uniforms, and for blocks of them.
#include "glsl/parser/parser.h"

namespace rc::glsl {
namespace {

constexpr std::string_view varying_words = "in out centroid invariant smooth flat noperspective";

}  // namespace

void Parser::check_invariant(const Position& where, const Variable& variable) const {
  const bool is_fragment = dialect_.stage == Stage::fragment;
  const bool may_be = variable.is(Storage::out)
                          ? !is_fragment || dialect_.has({130, 100})
                          : variable.is(Storage::in) && dialect_.stage != Stage::vertex &&
                                dialect_.has(only_legacy);
  if (!may_be || (variable.name == "gl_FrontFacing" && dialect_.is_es())) {
    fail(where, "{} cannot be invariant", variable.name);
  }
}

void Parser::check_varying(const Variable& variable) const {
  const Type& type = variable.type;
  const Position& where = variable.where;
  const bool has_integers = type.holds(Base::int_) || type.holds(Base::uint);
  if (type.holds(Base::bool_)) fail(where, "a boolean cannot pass between stages");
  if (has_integers) checker_.require(where, since_130, "passing an integer between stages");
  if (type.record != nullptr) {
    checker_.require(where, {150, 300}, "passing a struct between stages");
    if (type.is_array() || type.record->has_array || type.record->depth > 1) {
      checker_.require(where, since_150, "passing nested structs and arrays between stages");
    }
  }
  if (has_integers && (dialect_.stage == Stage::fragment || dialect_.is_es()) &&
      variable.qualifiers.interpolation != shader::Interpolation::flat) {
    fail(where, "{} holds integers, so it must be flat", variable.name);
  }
}

void Parser::check_global(const Stated& stated, Variable& variable) {
  const Type& type = variable.type;
  const Position& where = variable.where;
  const Stage stage = dialect_.stage;
  if (variable.is(Storage::plain) || variable.is(Storage::inout)) {
    return stated.allow("const", "this variable");
  }
  if (variable.is(Storage::uniform)) return stated.allow("uniform", "a uniform outside a block");
  if ((stated.has("in") || stated.has("out")) &&
      !dialect_.has(Extension::ARB_explicit_attrib_location) &&
      !dialect_.has(Extension::ARB_fragment_coord_conventions)) {
    checker_.require(where, since_130, "\"in\" or \"out\" outside a function");
  }
  if (variable.qualifiers.is_invariant) check_invariant(where, variable);
  if (is_all_invariant_ && variable.is(Storage::out)) variable.qualifiers.is_invariant = true;
  if (stage == Stage::vertex && variable.is(Storage::in)) {
    stated.allow(stated.has("in") ? "in location" : "attribute", "a vertex shader's input");
    if (!type.element().is_numeric()) {
      fail(where, "a vertex shader's input cannot be of type {}", type);
    }
    if (type.base != Base::float_) checker_.require(where, since_130, "an integer attribute");
    if (type.is_array()) checker_.require(where, since_150, "an array of attributes");
  } else if (stage == Stage::fragment && variable.is(Storage::out)) {
    stated.allow(stated.has("location") ? "out invariant location index" : "out invariant",
                 "this output");
    if (!type.element().is_numeric() || type.columns > 1) {
      fail(where, "a fragment shader's output cannot be of type {}", type);
    }
  } else if (variable.name == "gl_FragCoord") {
    stated.allow("in varying origin_upper_left pixel_center_integer", variable.name);
  } else {
    const bool is_old = stated.has("varying");
    stated.allow(is_old ? "varying centroid invariant" : varying_words, "this variable");
    if (is_old && type.record != nullptr) fail(where, "a varying cannot be a struct");
    check_varying(variable);
    if (stage == Stage::geometry && variable.is(Storage::in)) {
      size_by_input(where, variable.type.length, 0);
    }
  }
}

// Each input of a geometry shader has an element for each vertex of its primitive.
void Parser::size_by_input(const Position& where, int& length, int extent) {
  if (length == 0) fail(where, "a geometry shader's input must be an array");
  if (length == Type::unsized && unit_.geometry.input) length = input_vertices_;
  if (length == Type::unsized) return;
  if (input_vertices_ == 0) input_vertices_ = length;
  if (length != input_vertices_ || extent > length) {
    fail(where, "the input primitive has {} vertices, but an input has {}", input_vertices_,
         std::max(length, extent));
  }
}

// layout ("uniform" | "in" | "out") ";"
void Parser::default_layout(const Stated& stated) {
  const Position& where = tokens_.take().where;
  const Storage storage = stated.qualifiers.storage;
  if (storage == Storage::uniform) {
    stated.allow("uniform shared packed std140 row_major column_major", "uniform blocks");
    if (stated.block_layout) block_defaults_.block_layout = stated.block_layout;
    if (stated.has("row_major") || stated.has("column_major")) {
      block_defaults_.qualifiers = stated.qualifiers;
    }
    return;
  }
  if (dialect_.stage != Stage::geometry || stated.words.size() < 2) fail(where, "expected a type");
  StatedLayout& layout = unit_.geometry;
  if (storage != Storage::in) {
    stated.allow("out points line_strip triangle_strip max_vertices", "a geometry shader's output");
    state_once(layout.output, stated.geometry.output, where);
    return state_once(layout.most_vertices, stated.geometry.most_vertices, where);
  }
  stated.allow("in points lines lines_adjacency triangles triangles_adjacency",
               "a geometry shader's input");
  const bool is_first = !layout.input;
  state_once(layout.input, stated.geometry.input, where);
  if (!is_first) return;
  input_vertices_ = vertices_of(*layout.input);
  for (Variable& variable : unit_.variables) {
    if (variable.is_global && variable.is(Storage::in) && !variable.block && !variable.port) {
      size_by_input(where, variable.type.length, variable.extent);
    }
  }
  for (Block& block : unit_.blocks) {
    if (block.storage == Storage::in) size_by_input(where, block.length, block.extent);
  }
}

// members = "{" (qualifiers type name array? ("," name array?)* ";")+ "}"
void Parser::block_members(const Stated& outer, Block& block) {
  const bool is_uniform = block.storage == Storage::uniform;
  const auto states_major = [](const Stated& stated) {
    return stated.has("row_major") || stated.has("column_major");
  };
  tokens_.expect("{");
  do {
    const Stated stated = qualifiers();
    stated.allow(is_uniform ? "uniform row_major column_major" : varying_words,
                 "this block's member");
    const Position& where = tokens_.peek().where;
    Qualifiers qualifiers = stated.qualifiers;
    if (qualifiers.storage != Storage::plain && qualifiers.storage != block.storage) {
      fail(where, "a member cannot have another storage than its block");
    }
    qualifiers.storage = block.storage;
    const Stated& major = states_major(stated)  ? stated
                          : states_major(outer) ? outer
                                                : block_defaults_;
    qualifiers.is_row_major = is_uniform && major.qualifiers.is_row_major;
    if (tokens_.at("struct") && dialect_.has({120, 100})) {
      fail(where, "define this struct before the block");
    }
    const Type type = type_specifier();
    if (type.base == Base::void_ || type.holds(Base::sampler)) {
      fail(where, "a block cannot hold {}", type);
    }
    do {
      const Token& name = tokens_.name();
      Variable& member = unit_.variables.emplace_back(
          Variable{name.text, name.where, array_suffix(type), qualifiers, true,
                   block.storage != Storage::out, &block});
      member.qualifiers.precision = precision_of(name.where, stated, type);
      if (block.name != "gl_PerVertex") check_unreserved(name);
      if (member.type.length == Type::unsized) {
        checker_.require(name.where, {110, never}, "an array without a size");
      }
      if (!is_uniform) check_varying(member);
      if (!block.by_name.emplace(name.text, &member).second) {
        fail(name.where, "{} is already a member", name.text);
      }
      block.members.push_back(&member);
    } while (tokens_.accept(","));
    tokens_.expect(";");
  } while (!tokens_.accept("}"));
}

// block = name members (name array?)? ";"
void Parser::block(const Stated& stated) {
  const Token& name = tokens_.take();
  const Storage storage = stated.qualifiers.storage;
  const Stage stage = dialect_.stage;
  if (storage == Storage::uniform) {
    checker_.require(name.where, {140, 300, Extension::ARB_uniform_buffer_object},
                     "a uniform block");
    stated.allow("uniform shared packed std140 row_major column_major", "a uniform block");
  } else {
    checker_.require(name.where, since_150, "a block of inputs or outputs");
    stated.allow(stage == Stage::vertex     ? "out"
                 : stage == Stage::fragment ? "in"
                                            : "in out",
                 "a block here");
  }
  if (!block_names_.emplace(storage, name.text).second) {
    fail(name.where, "the block {} is already declared", name.text);
  }
  Block& block = unit_.blocks.emplace_back(Block{
      name.text, "", name.where, storage,
      stated.block_layout.value_or(block_defaults_.block_layout.value_or(BlockLayout::shared))});
  block_members(stated, block);
  const Token* const instance = tokens_.at(";") ? nullptr : &tokens_.name();
  if (instance != nullptr) {
    block.instance = instance->text;
    block.length = array_suffix(float_type).length;
    for (const Variable* member : block.members) {
      check_size(instance->where, member->type, block.length);
    }
  }
  tokens_.expect(";");
  if (stage == Stage::geometry && storage == Storage::in) {
    size_by_input(name.where, block.length, 0);
  } else if (block.length == Type::unsized) {
    fail(name.where, "this array of blocks needs a size");
  }
  if (name.text == "gl_PerVertex" && storage != Storage::uniform && stage != Stage::fragment) {
    if (block.instance != (storage == Storage::in ? "gl_in" : "")) {
      fail(name.where, "gl_PerVertex is named gl_in as an input, and has no name as an output");
    }
    return scopes_.redeclare_per_vertex(block);
  }
  if (instance != nullptr) scopes_.declare(*instance, {.instance = &block});
  for (Variable* member : block.members) {
    if (instance == nullptr) scopes_.declare({member->name, member->where}, {member});
  }
  const Symbol* const other = scopes_.find_here(name.text);
  if (other == nullptr || other->variable || other->record || other->is_function) {
    scopes_.declare(name, {});
  }
}

void Parser::check_outputs() const {
  const Variable* written = nullptr;
  const Variable* unplaced = nullptr;
  int count = 0;
  for (const Variable& variable : unit_.variables) {
    if (dialect_.stage != Stage::fragment || !variable.is_global || !variable.is(Storage::out) ||
        variable.port == shader::port::depth) {
      continue;
    }
    if (!variable.port) ++count;
    if (!variable.port && !variable.qualifiers.location) unplaced = &variable;
    if (variable.written == 0) continue;
    if (written != nullptr && (written->port || variable.port)) {
      fail(variable.where, "a shader cannot write both {} and {}", written->name, variable.name);
    }
    written = &variable;
  }
  if (dialect_.is_es() && count > 1 && unplaced != nullptr) {
    fail(unplaced->where, "among several outputs, {} needs a layout(location = ...)",
         unplaced->name);
  }
}

}  // namespace rc::glsl
