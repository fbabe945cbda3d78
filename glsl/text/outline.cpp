// What can be told of a source without compiling it.
#include <algorithm>
#include <map>

#include "base/errors.h"
#include "glsl/glsl.h"
#include "glsl/text/preprocessor.h"

namespace rc::glsl {
namespace {

using CutsByFile = std::map<const File*, std::vector<Preprocessed::Cut>>;

// GLSL 1.20 has no such statements, and no macro can hide one.
void cut_precision_statements(const std::vector<Token>& tokens, CutsByFile& cuts) {
  for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
    const Position &first = tokens[i].where, &last = tokens[i + 3].where;
    if (tokens[i].text == "precision" && tokens[i + 3].is(";") && first.file == last.file &&
        first.offset < last.offset && last.file->text()[last.offset] == ';') {
      cuts[first.file].push_back({first, last.offset + 1});
    }
  }
}

void write_out(const File& file, CutsByFile& cuts, std::string& text) {
  std::vector<Preprocessed::Cut>& own = cuts[&file];
  std::ranges::sort(own, {}, [](const Preprocessed::Cut& cut) { return cut.first.offset; });
  std::uint32_t done = 0;
  for (const Preprocessed::Cut& cut : own) {
    if (cut.first.offset > done) text += file.text().substr(done, cut.first.offset - done);
    if (cut.included != nullptr) write_out(*cut.included, cuts, text);
    done = std::max(done, cut.end);
  }
  text += file.text().substr(done);
  if (!text.ends_with('\n')) text += '\n';
}

}  // namespace

std::vector<std::string> functions_in(Stage stage, const Source& source,
                                      const CompileOptions& options) {
  Texts texts;
  Preprocessed text;
  try {
    preprocess(stage, source, options, texts, text);
  } catch (const InputError&) {  // compile() will say so
  }
  std::vector<std::string> names;
  std::string_view name;
  int depth = 0;
  for (std::size_t i = 1; i < text.tokens.size(); ++i) {
    const Token &last = text.tokens[i - 1], &token = text.tokens[i];
    if (depth == 0 && token.is("(")) name = last.text;
    if (depth == 0 && token.is("{") && last.is(")")) names.emplace_back(name);
    depth += (token.is("(") || token.is("{")) - (token.is(")") || token.is("}"));
  }
  return names;
}

std::string portable_text(Stage stage, const Source& source, const CompileOptions& options) {
  Texts texts;
  Preprocessed text;
  preprocess(stage, source, options, texts, text);
  CutsByFile cuts;
  for (const Preprocessed::Cut& cut : text.cuts) cuts[cut.first.file].push_back(cut);
  std::string whole = text.header;
  if (text.dialect.ignores_precision) {
    cut_precision_statements(text.tokens, cuts);
    for (const std::string_view word : {"lowp", "mediump", "highp"}) {
      const auto is_word = [&](const Token& token) { return token.text == word; };
      if (std::ranges::any_of(text.tokens, is_word)) whole.append("#define ").append(word) += '\n';
    }
  }
  for (const File* part : text.parts) write_out(*part, cuts, whole);
  return whole;
}

}  // namespace rc::glsl
