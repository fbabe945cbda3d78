// From a source to its tokens: directives, conditionals, includes and macros.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "glsl/text/dialect.h"
#include "glsl/text/lexer.h"

namespace rc::glsl {

// What all tokens, names and positions of a shader point into.
struct Texts {
  std::deque<File> files;  // the source itself is first
  std::deque<std::string> spellings;
};

struct Preprocessed {
  // A directive that another compiler must not meet where it stands.
  struct Cut {
    Position first;
    std::uint32_t end = 0;
    const File* included = nullptr;
  };

  Dialect dialect;
  std::vector<Token> tokens;  // the last is an end
  bool is_all_invariant = false;

  std::string header;              // the #version and #extension lines
  std::vector<const File*> parts;  // the defines, the prologue, the source and the epilogue
  std::vector<Cut> cuts;
};

// After an error, `out` has the tokens that came before it.
void preprocess(Stage stage, const Source& source, const CompileOptions& options, Texts& texts,
                Preprocessed& out);

}  // namespace rc::glsl
