// What can be told of a source without compiling it.
#include <algorithm>

#include "base/errors.h"
#include "glsl/glsl.h"
#include "glsl/text/preprocessor.h"

namespace rc::glsl {
namespace {

void write_out(const File& file, const Texts& texts, std::string& text) {
  std::vector<Texts::Cut> cuts;
  for (auto [entry, end] = texts.cuts.equal_range(&file); entry != end; ++entry)
    cuts.push_back(entry->second);
  std::ranges::sort(cuts, {}, &Texts::Cut::first);
  std::uint32_t done = 0;
  for (const Texts::Cut& cut : cuts) {
    if (cut.first > done) text += file.text().substr(done, cut.first - done);
    if (cut.included != nullptr) write_out(*cut.included, texts, text);
    done = std::max(done, cut.end);
  }
  text += file.text().substr(done);
  if (!text.ends_with('\n')) text += '\n';
}

}  // namespace

std::string Texts::joined() const {
  std::string text = header;
  for (const File* part : parts) write_out(*part, *this, text);
  return text;
}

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
  return texts.joined();
}

}  // namespace rc::glsl
