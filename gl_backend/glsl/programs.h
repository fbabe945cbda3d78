// One GLSL program for each variant of a shading, compiled when it is first drawn.
#pragma once

#include <array>
#include <compare>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gl_backend/api.h"
#include "gl_backend/glsl/shader_source.h"
#include "gl_backend/objects/object_cache.h"

namespace rc::gl {

// What a pass writes as it is drawn. The last two have the G-buffer's attachments.
enum class Outputs { colors, gbuffer, both };

class Program {
 public:
  Program(const Api& api, GLuint name) : gl(api), name_(name) {}

  GLuint name() const { return name_; }

  // Sets a uniform, or an element of an array of them. `uniform` is a string literal.
  template <class Value>
  void set(const char* uniform, const Value& value) {
    send(location(uniform, -1), value);
  }
  template <class Value>
  void set(const char* uniform, int element, const Value& value) {
    send(location(uniform, element), value);
  }

 private:
  GLint location(const char* uniform, int element);
  void send(GLint at, int value) { gl.Uniform1i(at, value); }
  void send(GLint at, float value) { gl.Uniform1f(at, value); }
  void send(GLint at, const vec2& value) { gl.Uniform2fv(at, 1, &value[0]); }
  void send(GLint at, const vec3& value) { gl.Uniform3fv(at, 1, &value[0]); }
  void send(GLint at, const vec4& value) { gl.Uniform4fv(at, 1, &value[0]); }
  void send(GLint at, const mat3& value) { gl.UniformMatrix3fv(at, 1, GL_FALSE, &value[0][0]); }
  void send(GLint at, const mat4& value) { gl.UniformMatrix4fv(at, 1, GL_FALSE, &value[0][0]); }

  const Api& gl;
  GLuint name_;
  std::map<std::pair<const char*, int>, GLint> locations_;
};

// The context must be current.
class Programs {
 public:
  explicit Programs(const Api& api) : gl(api) {}

  void drop_dead();

  Program& use(const ShaderSource& source, const Draw& draw, Outputs outputs);
  Program& use(const UserShaders& shaders, bool writes_gbuffer);
  void use_fixed_function() { bind(0); }

 private:
  // NOLINTBEGIN(modernize-use-nullptr): clang-tidy 14 takes the 0 in a defaulted <=> for a pointer
  struct LightKind {
    bool positional = false;
    bool attenuated = false;
    bool spot = false;
    int shadow_taps = 0;
    auto operator<=>(const LightKind&) const = default;
  };

  struct Variant {
    std::array<const char*, 3> texts{};
    std::vector<std::pair<const char*, int>> defines;
    std::string macros;
    std::vector<LightKind> lights;
    auto operator<=>(const Variant&) const = default;
  };
  // NOLINTEND(modernize-use-nullptr)

  static std::string preamble_of(const Variant& variant);
  GLuint build(const Variant& variant);
  GLuint build(const UserShaders& shaders, bool writes_gbuffer);

  using Texts = std::initializer_list<const char*>;
  GLuint link(Texts vertex, Texts fragment, const std::vector<shader::FragmentOutput>& outputs);
  void bind(GLuint name);
  void enable_point_size(bool is_enabled);

  const Api& gl;
  GLuint bound_ = 0;
  bool sets_point_size_ = false;
  std::map<Variant, Program> programs_;
  ObjectCache<std::array<std::optional<Program>, 2>> users_;  // without the G-buffer, and with it
};

}  // namespace rc::gl
