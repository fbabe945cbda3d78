// Which GLSL a shader is written in: its version, profile and extensions.
#pragma once

#include <bitset>
#include <string>
#include <string_view>

#include "base/enum.h"
#include "glsl/glsl.h"

namespace rc::glsl {

using shader::Stage;

// Those of desktop GLSL; then that of ES 1.00; then WebGL's, which only lenient ES 1.00 has.
RC_ENUM(Extension, none, ARB_compatibility, ARB_draw_buffers, ARB_draw_instanced,
        ARB_explicit_attrib_location, ARB_fragment_coord_conventions, ARB_shader_bit_encoding,
        ARB_shader_texture_lod, ARB_texture_multisample, ARB_texture_rectangle,
        ARB_uniform_buffer_object, EXT_texture_array, OES_standard_derivatives, EXT_draw_buffers,
        EXT_frag_depth, EXT_shader_texture_lod)

inline constexpr int never = 1000;

// Where a feature exists: from a desktop version and an ES version on, or with an extension.
struct Since {
  // What no longer has it: nothing, ES 3.00, or that and the core profile.
  enum Until : std::uint8_t { ever, es_300, core };

  int desktop = 110;
  int es = 100;
  Extension extension = Extension::none;
  Until until = ever;
};

inline constexpr Since since_120{120, 300};
inline constexpr Since since_130{130, 300};
inline constexpr Since since_150{150, never};
inline constexpr Since only_legacy{.until = Since::es_300};
inline constexpr Since only_compatibility{.es = never, .until = Since::core};

// The stages that have a feature, a bit for each.
enum Stages : std::uint8_t { in_vertex = 1, in_geometry = 2, in_fragment = 4, in_all_stages = 7 };

struct Dialect {
  Stage stage = Stage::vertex;
  Version version;
  bool has_fixed_state = true;  // the context has
  bool is_compatible = true;    // the version and profile have fixed function's variables
  bool is_lenient = false;
  bool ignores_precision = false;  // a lenient source with no #version
  std::bitset<32> extensions;

  bool is_es() const { return version.is_es; }
  bool is_in(int stages) const { return (stages >> static_cast<int>(stage) & 1) != 0; }
  bool has(Extension extension) const { return extensions[static_cast<int>(extension)]; }
  bool has(const Since& since) const;

  // Whether #extension can enable it.
  bool offers(Extension extension) const;

  // For a feature that it lacks: "needs #version 130", or "is not in GLSL ES 3.00".
  std::string lack_of(const Since& since, int stages = in_all_stages) const;
};

// "GLSL 1.20", "GLSL ES 3.00".
std::string name_of(const Version& version);

}  // namespace rc::glsl
