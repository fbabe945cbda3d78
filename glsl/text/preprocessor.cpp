#include "glsl/text/preprocessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "glsl/text/conditions.h"
#include "glsl/text/macros.h"
#include "glsl/text/version.h"

namespace rc::glsl {
namespace {

class Preprocessor {
 public:
  Preprocessor(const CompileOptions& options, Texts& texts, Preprocessed& out)
      : options_(options), texts_(texts), out_(out), macros_(texts.spellings) {}

  void run(Stage stage, const Source& source) {
    File& file = add(source, true, {});
    inputs_.push_back({&file, Lexer(file)});
    read_version(stage);
    std::string defines;
    for (const auto& [name, value] : options_.defines) {
      defines += fmt::format("#define {} {}\n", name, value);
    }
    File* const before[] = {&add({"defines", defines}, false, {}),
                            &add(options_.prologue, false, {})};
    File& after = add(options_.epilogue, false, {});
    texts_.parts = {before[0], before[1], &file, &after};
    inputs_.insert(inputs_.begin(), {&after, Lexer(after)});
    for (File* part : {before[1], before[0]}) inputs_.push_back({part, Lexer(*part)});

    out_.tokens.reserve(source.text.size() / 4);
    macros_.expand([this] { return next(); }, out_.tokens);
    const auto size = static_cast<std::uint32_t>(file.text().find_last_not_of(" \t\n") + 1);
    out_.tokens.push_back({"", {&file, size}});
    if (out_.dialect.ignores_precision) cut_precision();
  }

 private:
  struct Conditional {
    Position where;
    bool is_taking;
    bool is_decided;  // no later group can be taken
    bool has_else = false;
  };

  struct Input {
    File* file;
    Lexer lexer;
    bool starts_line = true;
    std::vector<Conditional> conditionals;
  };

  // A directive. Its line is what follows its name, and then an end.
  struct Directive {
    Token hash;
    Token name;
    std::vector<Token> line;
  };

  File& add(const Source& source, bool is_users, const Position& where) {
    constexpr std::size_t least_bytes = 256;  // so that empty files are limited too
    bytes_ += is_users ? std::max(source.text.size(), least_bytes) : 0;
    if (bytes_ > limits::shader_bytes) {
      fail(where, "{}: the shader, with all that it includes, is longer than the limit of {} bytes",
           source.name, limits::shader_bytes);
    }
    return texts_.files.emplace_back(source, is_users);
  }

  void read_version(Stage stage) {
    Lexer ahead = inputs_.back().lexer;
    Token first = ahead.next();
    while (first.kind == Token::newline) first = ahead.next();
    Directive stated;
    if (first.is("#") && Lexer(ahead).next().text == "version") {
      inputs_.back().lexer = ahead;
      stated = read_directive(first);
      cut(stated);
    }
    out_.dialect = dialect_of(stage, stated.line, options_, {first.where.file, 0});
    texts_.header = version_line(out_.dialect);
    for (const auto& [name, value] : macros_of(out_.dialect)) macros_.predefine(name, value);
  }

  bool is_skipping() const {
    const std::vector<Conditional>& open = inputs_.back().conditionals;
    return !open.empty() && !open.back().is_taking;
  }

  Token next() {
    while (!inputs_.empty()) {
      Input& input = inputs_.back();
      const Token token = input.lexer.next();
      if (token.kind == Token::end) {
        if (!input.conditionals.empty()) {
          fail(input.conditionals.back().where, "this has no #endif");
        }
        inputs_.pop_back();
      } else if (input.starts_line && token.is("#")) {
        obey(read_directive(token));
      } else {
        input.starts_line = token.kind == Token::newline;
        if (input.starts_line || is_skipping()) continue;
        has_code_ = has_code_ || input.file->is_users();
        braces_ += token.is("{") - token.is("}");
        return token;
      }
    }
    return {};
  }

  Directive read_directive(const Token& hash) {
    Directive directive{hash};
    std::vector<Token>& line = directive.line;
    do {
      line.push_back(inputs_.back().lexer.next());
    } while (line.back().kind > Token::newline);
    line.back() = {"", line.back().where};
    directive.name = line.front();
    if (line.size() > 1) line.erase(line.begin());
    return directive;
  }

  void cut(const Directive& directive, const File* included = nullptr) {
    const Position& first = directive.hash.where;
    texts_.cuts.insert({first.file, {first.offset, directive.line.back().where.offset, included}});
  }

  // GLSL 1.20 has neither the statements, which no macro can hide, nor the qualifiers.
  void cut_precision() {
    const std::vector<Token>& tokens = out_.tokens;
    for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
      const Position &first = tokens[i].where, &last = tokens[i + 3].where;
      if (tokens[i].text == "precision" && tokens[i + 3].is(";") && first.file == last.file &&
          first.offset < last.offset && last.file->text()[last.offset] == ';') {
        texts_.cuts.insert({first.file, {first.offset, last.offset + 1}});
      }
    }
    for (const std::string_view word : {"lowp", "mediump", "highp"}) {
      if (std::ranges::count(tokens, word, &Token::text) > 0)
        texts_.header += fmt::format("#define {}\n", word);
    }
  }

  void obey(const Directive& directive) {
    const std::string_view name = directive.name.text;
    if (is_among(name, "if ifdef ifndef elif else endif")) return branch(directive);
    if (is_skipping() || name.empty()) return;
    if (name == "define") return macros_.define(directive.line);
    if (name == "undef") return macros_.undefine(only_name(directive));
    if (name == "extension") return extension(directive);
    if (name == "pragma") return pragma(directive);
    if (name == "line") return renumber(directive);
    if (name == "include") return include(directive);
    const Position& where = directive.hash.where;
    if (name == "version") fail(where, "#version must come before all but comments");
    if (name == "error") {
      const std::uint32_t size = directive.line.back().where.offset - where.offset;
      fail(where, "{}", where.file->text().substr(where.offset, std::min(size, 1000U)));
    }
    static constexpr std::string_view known[] = {
        "define", "undef", "if",     "ifdef",     "ifndef", "elif",    "else",
        "endif",  "error", "pragma", "extension", "line",   "include", "version"};
    fail(directive.name.where, "no directive #{}{}", name, hint_for(name, known));
  }

  static const Token& only_name(const Directive& directive) {
    if (directive.line[0].kind != Token::word || directive.line.size() != 2) {
      fail(directive.line[0].where, "#{} takes one name", directive.name.text);
    }
    return directive.line[0];
  }

  std::vector<std::int64_t> values_in(const Directive& directive, std::size_t most) {
    std::vector<Token> line = macros_.expand(directive.line, true);
    line.push_back(directive.line.back());
    std::vector<std::int64_t> values = evaluate_line(line, out_.dialect.is_es());
    if (values.size() > most) fail(directive.name.where, "an operator is missing in this line");
    return values;
  }

  bool holds(const Directive& directive) {
    if (!directive.name.text.ends_with("def")) return values_in(directive, 1)[0] != 0;
    return macros_.is_defined(only_name(directive).text) == (directive.name.text == "ifdef");
  }

  void branch(const Directive& directive) {
    const std::string_view name = directive.name.text;
    const Position& where = directive.hash.where;
    std::vector<Conditional>& open = inputs_.back().conditionals;
    if (name.starts_with("if")) open.push_back({where, false, is_skipping()});
    if (open.empty()) fail(where, "#{} has no #if before it", name);
    if (name == "endif") return open.pop_back();
    Conditional& last = open.back();
    if (last.has_else) fail(where, "#{} cannot follow #else", name);
    last.has_else = name == "else";
    last.is_taking = !last.is_decided && (last.has_else || holds(directive));
    last.is_decided = last.is_decided || last.is_taking;
  }

  void extension(const Directive& directive) {
    if (has_code_ && out_.dialect.is_es() && !options_.is_lenient) {
      fail(directive.hash.where, "#extension must come before all declarations");
    }
    texts_.header += obey_extension(directive.line, out_.dialect);
    cut(directive);
  }

  void pragma(const Directive& directive) {
    std::string words;
    for (const Token& token : directive.line) words += token.text;
    if (words == "once") {
      included_once_.insert(inputs_.back().file->name());
      cut(directive);
    } else if (is_among(words, "debug(on) debug(off) optimize(on) optimize(off)")) {
      if (braces_ > 0) fail(directive.hash.where, "this #pragma cannot be in a function");
    } else if (words == "STDGLinvariant(all)") {
      if (out_.dialect.stage == Stage::fragment && out_.dialect.has({never, 300})) {
        fail(directive.hash.where, "only a vertex shader can make all its outputs invariant");
      }
      out_.is_all_invariant = out_.dialect.has({120, 100});
    }
  }

  // Before 3.30, the number is that of the directive's own line.
  void renumber(const Directive& directive) {
    const std::vector<std::int64_t> values = values_in(directive, 2);
    const Input& input = inputs_.back();
    const std::uint32_t next_line = input.lexer.offset();
    const auto line = static_cast<int>(std::clamp<std::int64_t>(values[0], 0, 1 << 30));
    input.file->renumber(
        next_line, out_.dialect.has({330, 100}) ? line : line + 1,
        values.size() > 1 ? static_cast<int>(values[1]) : input.file->number_at(next_line));
  }

  void include(const Directive& directive) {
    const Token& name = directive.line[0];
    if (!options_.include) fail(directive.hash.where, "#include is not available here");
    if (directive.line.size() != 2 || name.text.size() < 3 || !name.text.starts_with('"')) {
      fail(name.where, "#include takes a file's name in double quotes");
    }
    if (inputs_.size() > limits::shader_nesting) {
      fail(name.where,
           "files include each other deeper than the limit of {} levels; a file that "
           "includes itself needs #pragma once",
           limits::shader_nesting);
    }
    const std::string path(name.text.substr(1, name.text.size() - 2));
    Source source = placing_errors(
        name.where, [&] { return options_.include(inputs_.back().file->name(), path); });
    if (included_once_.contains(source.name)) source.text.clear();
    File& file = add(source, true, name.where);
    cut(directive, &file);
    inputs_.push_back({&file, Lexer(file)});
  }

  const CompileOptions& options_;
  Texts& texts_;
  Preprocessed& out_;
  Macros macros_;
  std::vector<Input> inputs_;  // the last is being read
  std::set<std::string> included_once_;
  std::size_t bytes_ = 0;
  bool has_code_ = false;
  int braces_ = 0;  // that are open
};

}  // namespace

void preprocess(Stage stage, const Source& source, const CompileOptions& options, Texts& texts,
                Preprocessed& out) {
  Preprocessor(options, texts, out).run(stage, source);
}

}  // namespace rc::glsl
