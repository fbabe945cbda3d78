// GLSL 1.10 to 3.30, and ES 1.00 and 3.00: text in, linked shaders out.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "shader/linked.h"

namespace rc::glsl {

struct Source {
  std::string name;  // for messages and traces
  std::string text;
};

struct Version {
  int number = 110;
  bool is_es = false;
  bool operator==(const Version&) const = default;
};

struct CompileOptions {
  Version unstated;             // of a source that has no #version
  int latest = 330;             // 0 if no desktop version is taken
  int latest_es = 300;          // likewise
  bool has_fixed_state = true;  // false in a core context

  // For files as people write them for other tools. A source with no #version may have precision
  // qualifiers, and the rules that drivers commonly waive are waived.
  bool is_lenient = false;

  std::vector<std::pair<std::string, std::string>> defines;

  // Read as if they stood after the source's #version and #extension lines, and after its end.
  Source prologue;
  Source epilogue;

  // Given the including source's name and the name in quotes. Without it, #include is an error.
  std::function<Source(const std::string& from, const std::string& name)> include;
};

// A shader that has been parsed and checked. Threads may share it.
class Unit;
using UnitHandle = std::shared_ptr<const Unit>;

// Throws an InputError: "file:line:column: what", and then the line with a caret under the place.
UnitHandle compile(shader::Stage stage, const Source& source, const CompileOptions& options);

Version version_of(const Unit& unit);

struct Varying : shader::Named {
  shader::Interpolation interpolation = shader::Interpolation::smooth;
  bool is_used = false;  // the source mentions it
};

// A shader's own inputs, and the built-in ones that it mentions. A block's are "Block.member".
std::vector<Varying> inputs_of(const Unit& unit);

// The names of the functions that a source defines, after preprocessing. It need not compile.
std::vector<std::string> functions_in(shader::Stage stage, const Source& source,
                                      const CompileOptions& options);

// The same shader as one text for another compiler: #version, the defines, the prologue and the
// epilogue, and the included files in their places. Macros and conditionals are left to it.
std::string portable_text(shader::Stage stage, const Source& source, const CompileOptions& options);
std::string portable_text(const Unit& unit);

// Such as "mat3" or "ivec2[4]".
std::string type_of(const shader::Named& variable);

struct LinkOptions {
  // By name, numbers in rc::attribute. A layout qualifier wins, and the rest get free generic ones.
  std::map<std::string, int> attributes;
  std::map<std::string, std::pair<int, int>> outputs;  // a draw buffer and an index

  std::vector<std::string> captured;  // for transform feedback
  bool captures_apart = false;        // each into a buffer of its own
};

// Takes any number of units for each stage. Throws an InputError, with a place if there is one.
std::shared_ptr<const shader::Linked> link(std::span<const UnitHandle> units,
                                           const LinkOptions& options = {});

}  // namespace rc::glsl
