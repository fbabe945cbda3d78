// From a source to its tokens: directives, conditionals, includes and macros.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "glsl/text/dialect.h"
#include "glsl/text/lexer.h"

namespace rc::glsl {

// What all tokens, names and positions of a shader point into.
struct Texts {
  // A directive or a statement that another compiler must not meet where it stands.
  struct Cut {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    const File* included = nullptr;
  };

  std::deque<File> files;  // the source itself is first
  std::deque<std::string> spellings;

  std::string header;              // the #version and #extension lines
  std::vector<const File*> parts;  // the defines, the prologue, the source and the epilogue
  std::multimap<const File*, Cut> cuts;

  // As portable_text() gives them.
  std::string joined() const;
};

struct Preprocessed {
  Dialect dialect;
  std::vector<Token> tokens;  // the last is an end
  bool is_all_invariant = false;
};

// After an error, `out` has the tokens that came before it.
void preprocess(Stage stage, const Source& source, const CompileOptions& options, Texts& texts,
                Preprocessed& out);

}  // namespace rc::glsl
