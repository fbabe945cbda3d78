// The units of one stage, made one.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "glsl/lowering/lowering.h"

namespace rc::glsl {

// A global variable, with all that its declarations in the stage's units say of it.
struct Global : Variable {
  std::vector<const Variable*> declarations;
  int instances = 1;     // of its block
  bool is_used = false;  // main() can reach a mention of it

  // Later steps give an input or an output a pin for each word that goes anywhere, a uniform its
  // first word, and a uniform block's member its block and its first word in that.
  std::vector<std::optional<shader::Pin>> pins;
  std::vector<bool> is_captured;  // for each word, if any is
  int first = 0;
  int block_number = 0;

  int words() const { return instances * type.words(); }
  Packing packing() const;
  bool is_written(int word) const;
};

struct LinkedStage {
  Stage stage;
  std::vector<const Unit*> units;
  const Function* main = nullptr;
  std::unordered_map<const Function*, const Function*> definitions;
  std::deque<Global> globals;  // in the order of their declarations
  std::map<std::pair<Storage, std::string>, Global*> by_name;
  std::map<std::pair<Storage, std::string_view>, const Block*> blocks;
  shader::GeometryLayout geometry;

  // Of the latest version.
  const Dialect& dialect() const;

  Global* find(Storage storage, const std::string& full_name) const;
  bool writes(const std::string& name) const;

  // A pin with nothing but how the variable is interpolated, if it is a fragment's input.
  shader::Pin manner_of(const Global& global) const;
};

// Fills in all but `stage` and `units`.
void merge_units(LinkedStage& stage);

// Fails unless two declarations of one block agree, but for their instances. An array without a
// size fits any.
void match_blocks(const Block& a, const Block& b);

}  // namespace rc::glsl
