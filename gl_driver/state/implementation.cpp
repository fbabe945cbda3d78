// What the driver says about itself, and hints (sections 5.6 and 6.1.11).
#include <mutex>
#include <set>
#include <string>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

std::string text_named(const Api& api, GLenum name) {
  const std::string version =
      std::to_string(api.version / 10) + "." + std::to_string(api.version % 10);
  switch (name) {
    case GL_VENDOR: return "render-cube";
    case GL_RENDERER: return "render-cube " RENDER_CUBE_VERSION;
    case GL_VERSION:
      return (api.is_es()
                  ? "OpenGL ES " + version
                  : version + (api.is_core() ? " (Core Profile)" : " (Compatibility Profile)")) +
             " render-cube " RENDER_CUBE_VERSION;
    case GL_SHADING_LANGUAGE_VERSION:
      if (!api.is_es()) return version + "0";
      return api.is_in(apis::es2) ? "OpenGL ES GLSL ES 1.00" : "OpenGL ES GLSL ES 3.00";
    case GL_EXTENSIONS: {
      require(!api.is_core(), GL_INVALID_ENUM,
              "a core context names its extensions by glGetStringi");
      std::string names;
      for (const char* extension : extensions_of(api)) (names += extension) += ' ';
      return names;
    }
    default: fail(GL_INVALID_ENUM);
  }
}

// Programs keep these pointers after their contexts are gone.
const GLubyte* get_string(Context& c, GLenum name) {
  static std::mutex mutex;
  static auto& given = *new std::set<std::string>;
  const std::scoped_lock lock(mutex);
  return reinterpret_cast<const GLubyte*>(given.insert(text_named(c.api, name)).first->c_str());
}

const GLubyte* get_extension(Context& c, GLenum name, GLuint index) {
  one_of(name, {GL_EXTENSIONS});
  require(index < extensions_of(c.api).size(), GL_INVALID_VALUE);
  return reinterpret_cast<const GLubyte*>(extensions_of(c.api)[index]);
}

GLenum& hint_named(Context& c, GLenum target) {
  const auto* found = std::ranges::find(hint_targets, existing(c.api, target));
  require(found != hint_targets.end(), GL_INVALID_ENUM);
  return c.hints.modes[found - hint_targets.begin()];
}

void set_hint(Context& c, GLenum target, GLenum mode) {
  hint_named(c, target) = one_of(mode, {GL_DONT_CARE, GL_FASTEST, GL_NICEST});
}

}  // namespace

#define GL_HINT_VARIABLE(target) GL_VARIABLE(target, hint_named(c, target))

StateTables implementation_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_MAJOR_VERSION, c.api.version / 10),
      GL_VARIABLE(GL_MINOR_VERSION, c.api.version % 10),
      GL_VARIABLE(GL_NUM_EXTENSIONS, extensions_of(c.api).size()),
      GL_VARIABLE(GL_CONTEXT_PROFILE_MASK, c.api.is_core() ? GL_CONTEXT_CORE_PROFILE_BIT
                                                           : GL_CONTEXT_COMPATIBILITY_PROFILE_BIT),
      GL_VARIABLE(GL_CONTEXT_FLAGS,
                  (c.api.is_forward_compatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0) |
                      (c.api.is_debug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0))
          .in(apis::all),
      GL_VARIABLE(GL_SUBPIXEL_BITS, 8),
      GL_VARIABLE(GL_MAX_ELEMENTS_VERTICES, 1 << 20),
      GL_VARIABLE(GL_MAX_ELEMENTS_INDICES, 1 << 20),
      GL_HINT_VARIABLE(GL_PERSPECTIVE_CORRECTION_HINT),
      GL_HINT_VARIABLE(GL_POINT_SMOOTH_HINT),
      GL_HINT_VARIABLE(GL_LINE_SMOOTH_HINT),
      GL_HINT_VARIABLE(GL_POLYGON_SMOOTH_HINT),
      GL_HINT_VARIABLE(GL_FOG_HINT),
      GL_HINT_VARIABLE(GL_FRAGMENT_SHADER_DERIVATIVE_HINT),
      GL_HINT_VARIABLE(GL_GENERATE_MIPMAP_HINT),
      GL_HINT_VARIABLE(GL_TEXTURE_COMPRESSION_HINT),
  };
  static constexpr std::array groups{AttributeGroup{GL_HINT_BIT, save_member<&Context::hints>}};
  return {.variables = variables, .groups = groups};
}

GL_UNLISTED(glGetString, get_string)
GL_UNLISTED(glGetStringi, get_extension)
GL_LISTED(glHint, set_hint)

}  // namespace rc::gl
