// The kinds of context that there are, and what exists in each.
#pragma once

#include <cstdint>
#include <string>

#include "gl_driver/api/errors.h"

namespace rc::gl {

// A set of the kinds. A desktop context always has the latest version, whatever was asked for.
using Apis = std::uint8_t;
namespace apis {
inline constexpr Apis compatibility = 1;
inline constexpr Apis core = 2;
inline constexpr Apis es2 = 4;
inline constexpr Apis es3 = 8;
inline constexpr Apis desktop = compatibility | core;
inline constexpr Apis es = es2 | es3;
inline constexpr Apis all = desktop | es;
}  // namespace apis

enum class Profile : std::uint8_t { compatibility, core, es };

// Versions are written without their points.
inline constexpr int latest_version = 33;
inline constexpr int latest_es_version = 30;

// What a program asks for, or what it is granted. The default is that of a plain request.
struct Api {
  Profile profile = Profile::compatibility;
  int version = latest_version;
  bool is_forward_compatible = false;
  bool is_debug = false;

  bool is_compatibility() const { return profile == Profile::compatibility; }
  bool is_core() const { return profile == Profile::core; }
  bool is_es() const { return profile == Profile::es; }
  bool is_in(Apis set) const { return (set & kind()) != 0; }
  Apis kind() const {
    if (is_es()) return version < 30 ? apis::es2 : apis::es3;
    return is_core() ? apis::core : apis::compatibility;
  }
};

struct Grant {
  Api api;
  std::string refusal;  // empty if it is granted

  explicit operator bool() const { return refusal.empty(); }
};

// A desktop profile counts only from 3.2 on. RENDER_CUBE_CLAIM_VERSION, such as "4.1", raises the
// version that desktop contexts are granted and report.
Grant grant(const Api& request);

// Whether the registry has this value of a GLenum in that kind of context, or in an extension that
// the driver has there. A compatibility context has all.
bool has_token(const Api& api, GLenum token);

// Returns the token, or fails.
inline GLenum existing(const Api& api, GLenum token, GLenum error = GL_INVALID_ENUM) {
  require(has_token(api, token), error, "this version or profile does not have that value");
  return token;
}

}  // namespace rc::gl
