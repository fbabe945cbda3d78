#include "glsl/text/version.h"

#include <fmt/format.h>

namespace rc::glsl {
namespace {

constexpr Version known_versions[] = {{110}, {120}, {130},       {140},
                                      {150}, {330}, {100, true}, {300, true}};

std::string spelling_of(const Version& version) {
  return fmt::format("{}{}", version.number, version.is_es && version.number > 100 ? " es" : "");
}

void check_offered(const Version& version, const CompileOptions& options, const Position& where) {
  std::string offered;
  for (const Version& known : known_versions) {
    if (known.number > (known.is_es ? options.latest_es : options.latest)) continue;
    if (known == version) return;
    offered += (offered.empty() ? "" : ", ") + spelling_of(known);
  }
  fail(where, "#version {} is not supported; the choices are {}", spelling_of(version), offered);
}

}  // namespace

// version = number ("es" | "core" | "compatibility")?
Dialect dialect_of(Stage stage, std::span<const Token> line, const CompileOptions& options,
                   const Position& start) {
  Dialect dialect{.stage = stage, .version = options.unstated, .is_lenient = options.is_lenient};
  Version& version = dialect.version;
  std::string_view profile;
  if (!line.empty()) {
    const std::optional<std::uint64_t> number = integer_in(line[0].text);
    if (!number || *number >= never || line.size() > 3) {
      fail(line[0].where, "expected a version, such as 120, 330 core or 300 es");
    }
    profile = line[1].text;
    version = {static_cast<int>(*number), *number == 100 || profile == "es"};
    const std::string_view profiles = version.number < 150 ? "" : "es core compatibility";
    if (!profile.empty() && !is_among(profile, profiles)) {
      fail(line[1].where, "#version {} has no profile \"{}\"", version.number, profile);
    }
    if (profile == "compatibility" && !options.has_fixed_state) {
      fail(line[1].where, "a core context has no compatibility profile");
    }
  }
  check_offered(version, options, line.empty() ? start : line[0].where);
  dialect.has_fixed_state = options.has_fixed_state;
  dialect.is_compatible = !version.is_es && (version.number < 140 || profile == "compatibility" ||
                                             (version.number == 140 && options.has_fixed_state));
  dialect.ignores_precision = options.is_lenient && line.empty() && !dialect.has({130, 100});
  // Programs take this one for granted.
  dialect.extensions[static_cast<int>(Extension::ARB_texture_rectangle)] = !version.is_es;
  return dialect;
}

std::string version_line(const Dialect& dialect) {
  return fmt::format("#version {}{}\n", spelling_of(dialect.version),
                     dialect.has(since_150) && dialect.is_compatible ? " compatibility" : "");
}

std::vector<std::pair<std::string, int>> macros_of(const Dialect& dialect) {
  std::vector<std::pair<std::string, int>> macros{{"__VERSION__", dialect.version.number}};
  if (dialect.is_es()) macros.emplace_back("GL_ES", 1);
  if (dialect.has({130, 100})) macros.emplace_back("GL_FRAGMENT_PRECISION_HIGH", 1);
  if (dialect.has(since_150)) {
    macros.emplace_back(dialect.is_compatible ? "GL_compatibility_profile" : "GL_core_profile", 1);
  }
  for (int number = 0; const std::string_view name : names_of<Extension>()) {
    if (dialect.offers(static_cast<Extension>(number++))) {
      macros.emplace_back("GL_" + std::string(name), 1);
    }
  }
  return macros;
}

// extension = (name | "all") ":" ("require" | "enable" | "warn" | "disable")
std::string obey_extension(std::span<const Token> line, Dialect& dialect) {
  if (line.size() != 4 || line[0].kind != Token::word || !line[1].is(":")) {
    fail(line[0].where, "expected #extension NAME : enable");
  }
  const std::string_view name = line[0].text, behavior = line[2].text;
  const std::string_view behaviors = name == "all" ? "warn disable" : "require enable warn disable";
  if (!is_among(behavior, behaviors)) fail(line[2].where, "expected one of: {}", behaviors);
  bool is_offered = false;
  for (int number = 0; const std::string_view known : names_of<Extension>()) {
    const bool is_named = name == "all" || (name.starts_with("GL_") && name.substr(3) == known);
    if (is_named && dialect.offers(static_cast<Extension>(number))) {
      dialect.extensions[number] = behavior != "disable";
      is_offered = true;
    }
    ++number;
  }
  if (!is_offered && behavior == "require") {
    fail(line[0].where, "the extension {} is not supported in {}", name, name_of(dialect.version));
  }
  return fmt::format("#extension {} : {}\n", name, behavior);
}

}  // namespace rc::glsl
