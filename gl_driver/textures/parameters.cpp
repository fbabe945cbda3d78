// The parameters of texture objects, and sampler objects (sections 3.8.2, 3.8.8 and 6.1.3).
#include <glm/gtc/type_precision.hpp>

#include "gl_driver/api/parameter_commands.h"
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/textures/targets.h"

namespace rc::gl {
namespace {

constexpr const char* no_such_parameter = "there is no such parameter";

// The forms that end in Iiv and Iuiv differ only in taking a border colour for integers.
enum class Border { fractions, integers };

// A sampler object stands for a 2D texture here. It returns false for any other parameter.
bool set_sampling(const Context& c, SamplerParameters& sampling, TextureTarget target, GLenum name,
                  const Parameter& value, Border border) {
  if (is_multisample(target)) return false;
  Sampler& sampler = sampling.sampler;
  const bool is_rectangle = target == TextureTarget::rectangle;
  const auto wrap = [&] {
    const auto mode = from_gl<Wrap>(existing(c.api, value.name()));
    require(!is_rectangle || mode >= Wrap::clamp, GL_INVALID_ENUM, "a rectangle cannot repeat");
    return mode;
  };
  switch (name) {
    case GL_TEXTURE_WRAP_S: sampler.wrap[0] = wrap(); break;
    case GL_TEXTURE_WRAP_T: sampler.wrap[1] = wrap(); break;
    case GL_TEXTURE_WRAP_R: sampler.wrap_r = wrap(); break;
    case GL_TEXTURE_MIN_FILTER:
      require(!is_rectangle || !uses_mipmaps(from_gl<MinFilter>(value.name())), GL_INVALID_ENUM,
              "a rectangle has no mipmaps");
      sampler.min_filter = from_gl<MinFilter>(value.name());
      break;
    case GL_TEXTURE_MAG_FILTER: sampler.mag_filter = from_gl<MagFilter>(value.name()); break;
    case GL_TEXTURE_BORDER_COLOR:
      if (border == Border::fractions) {
        sampler.border = value.color();
      } else {
        sampler.integer_border = glm::i64vec4(value.numbers);
      }
      break;
    case GL_TEXTURE_MIN_LOD: sampler.min_lod = value.number(); break;
    case GL_TEXTURE_MAX_LOD: sampler.max_lod = value.number(); break;
    case GL_TEXTURE_LOD_BIAS: sampling.lod_bias = value.number(); break;
    case GL_TEXTURE_COMPARE_MODE:
      sampling.compare_mode = one_of(value.name(), {GL_NONE, GL_COMPARE_REF_TO_TEXTURE});
      break;
    case GL_TEXTURE_COMPARE_FUNC: sampling.compare_func = from_gl<CompareFunc>(value.name()); break;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT:
      sampling.anisotropy = std::min(in_range(value.number(), 1), max_anisotropy);
      break;
    default: return false;
  }
  return true;
}

template <Border border, class Number>
Values get_sampling(const Context& c, const SamplerParameters& sampling, GLenum name) {
  const Sampler& sampler = sampling.sampler;
  switch (name) {
    case GL_TEXTURE_WRAP_S: return sampler.wrap[0];
    case GL_TEXTURE_WRAP_T: return sampler.wrap[1];
    case GL_TEXTURE_WRAP_R: return sampler.wrap_r;
    case GL_TEXTURE_MIN_FILTER: return sampler.min_filter;
    case GL_TEXTURE_MAG_FILTER: return sampler.mag_filter;
    case GL_TEXTURE_BORDER_COLOR:
      if (border == Border::integers) return glm::vec<4, Number>(sampler.integer_border);
      return Values::fractions(as_queried(c, sampler.border));
    case GL_TEXTURE_MIN_LOD: return sampler.min_lod;
    case GL_TEXTURE_MAX_LOD: return sampler.max_lod;
    case GL_TEXTURE_LOD_BIAS: return sampling.lod_bias;
    case GL_TEXTURE_COMPARE_MODE: return sampling.compare_mode;
    case GL_TEXTURE_COMPARE_FUNC: return sampling.compare_func;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT: return sampling.anisotropy;
    default: fail(GL_INVALID_ENUM, no_such_parameter);
  }
}

TextureObject& texture_with_parameters(Context& c, GLenum target) {
  require(target != GL_TEXTURE_BUFFER, GL_INVALID_ENUM, "a buffer texture has no parameters");
  return bound_texture(c, target);
}

template <Border border>
void tex_parameter(Context& c, GLenum target, GLenum name, const Parameter& value) {
  TextureObject& object = texture_with_parameters(c, target);
  TextureParameters& texture = object.parameters;
  const auto level = [&] {
    require(value.integer() >= 0, GL_INVALID_VALUE, "the level is negative");
    return value.integer();
  };
  switch (existing(c.api, name)) {
    case GL_TEXTURE_PRIORITY: texture.priority = saturate(value.number()); break;
    case GL_TEXTURE_BASE_LEVEL:
      require(level() == 0 || has_mipmaps(object.target), GL_INVALID_OPERATION,
              "the target has only level 0");
      texture.base_level = level();
      if (object.immutable_levels > 0) texture.base_level = object.base_level();
      break;
    case GL_TEXTURE_MAX_LEVEL:
      texture.max_level = level();
      if (object.immutable_levels > 0) texture.max_level = object.max_level();
      break;
    case GL_DEPTH_TEXTURE_MODE:
      texture.depth_mode = one_of(value.name(), {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_RED});
      break;
    case GL_GENERATE_MIPMAP: texture.generates_mipmaps = value.number() != 0; break;
    case GL_TEXTURE_SWIZZLE_R:
    case GL_TEXTURE_SWIZZLE_G:
    case GL_TEXTURE_SWIZZLE_B:
    case GL_TEXTURE_SWIZZLE_A:
      texture.swizzles[name - GL_TEXTURE_SWIZZLE_R] = from_gl<Swizzle>(value.name());
      break;
    case GL_TEXTURE_SWIZZLE_RGBA: {
      const auto at = [&](int i) { return from_gl<Swizzle>(nearest_int(value.vector()[i])); };
      texture.swizzles = {at(0), at(1), at(2), at(3)};
      break;
    }
    default:
      require(set_sampling(c, texture, object.target, name, value, border), GL_INVALID_ENUM,
              no_such_parameter);
  }
  c.changed(stale::textures);
}

template <Border border, class Number>
Values tex_parameter_named(const Context& c, const TextureObject& object, GLenum name) {
  const TextureParameters& texture = object.parameters;
  switch (name) {
    case GL_TEXTURE_PRIORITY: return Values::fractions(texture.priority);
    case GL_TEXTURE_RESIDENT: return true;
    case GL_TEXTURE_BASE_LEVEL: return texture.base_level;
    case GL_TEXTURE_MAX_LEVEL: return texture.max_level;
    case GL_DEPTH_TEXTURE_MODE: return texture.depth_mode;
    case GL_GENERATE_MIPMAP: return texture.generates_mipmaps;
    case GL_TEXTURE_SWIZZLE_R:
    case GL_TEXTURE_SWIZZLE_G:
    case GL_TEXTURE_SWIZZLE_B:
    case GL_TEXTURE_SWIZZLE_A: return texture.swizzles[name - GL_TEXTURE_SWIZZLE_R];
    case GL_TEXTURE_SWIZZLE_RGBA: return texture.swizzles;
    case GL_TEXTURE_IMMUTABLE_FORMAT: return object.immutable_levels > 0;
    case GL_TEXTURE_IMMUTABLE_LEVELS: return object.immutable_levels;
    default: return get_sampling<border, Number>(c, texture, name);
  }
}

template <Border border>
constexpr auto get_tex_parameter = []<class Number>(Context& c, GLenum target, GLenum name,
                                                    Number* out) {
  tex_parameter_named<border, Number>(c, texture_with_parameters(c, target), existing(c.api, name))
      .store(out);
};

std::shared_ptr<SamplerObject> sampler_named(Context& c, GLuint name) {
  auto sampler = c.shared->samplers.find(name);
  require(sampler != nullptr, GL_INVALID_OPERATION, "the name is not from glGenSamplers");
  return sampler;
}

template <Border border>
void sampler_parameter(Context& c, GLuint sampler, GLenum name, const Parameter& value) {
  require(set_sampling(c, sampler_named(c, sampler)->parameters, TextureTarget::texture_2d,
                       existing(c.api, name), value, border),
          GL_INVALID_ENUM, no_such_parameter);
  c.changed(stale::textures);
}

template <Border border>
constexpr auto get_sampler_parameter =
    []<class Number>(Context& c, GLuint sampler, GLenum name, Number* out) {
      get_sampling<border, Number>(c, sampler_named(c, sampler)->parameters, existing(c.api, name))
          .store(out);
    };

void gen_samplers(Context& c, GLsizei count, GLuint* names) {
  c.shared->samplers.generate(count, names);
  for (const GLuint name : names_in(count, names)) {
    c.shared->samplers.assign(name, std::make_shared<SamplerObject>(SamplerObject{name}));
  }
}

void bind_sampler(Context& c, GLuint unit, GLuint name) {
  require(unit < image_units, GL_INVALID_VALUE, "there is no such unit");
  c.textures.units[unit].sampler = name == 0 ? nullptr : sampler_named(c, name);
  c.changed(stale::textures);
}

void delete_samplers(Context& c, GLsizei count, const GLuint* names) {
  for (const GLuint name : names_in(count, names)) {
    const auto sampler = c.shared->samplers.erase(name);
    for (UnitState& unit : c.textures.units) {
      if (unit.sampler == sampler) unit.sampler.reset();
    }
  }
  c.changed(stale::textures);
}

}  // namespace

// Each form of a pair of commands that set and get.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PARAMETER_COMMANDS(Stem, set, get)                               \
  GL_PARAMETER_ENTRIES(gl##Stem, SetParameter<set<Border::fractions>>{}) \
  GL_ENTRY(gl##Stem##Iiv, SetParameter<set<Border::integers>>{})         \
  GL_ENTRY(gl##Stem##Iuiv, SetParameter<set<Border::integers>>{})        \
  GL_UNLISTED(glGet##Stem##iv, get<Border::fractions>)                   \
  GL_UNLISTED(glGet##Stem##fv, get<Border::fractions>)                   \
  GL_UNLISTED(glGet##Stem##Iiv, get<Border::integers>)                   \
  GL_UNLISTED(glGet##Stem##Iuiv, get<Border::integers>)
// NOLINTEND(bugprone-macro-parentheses)
PARAMETER_COMMANDS(TexParameter, tex_parameter, get_tex_parameter)
PARAMETER_COMMANDS(SamplerParameter, sampler_parameter, get_sampler_parameter)
#undef PARAMETER_COMMANDS

GL_UNLISTED(glGenSamplers, gen_samplers)
GL_UNLISTED(glDeleteSamplers, delete_samplers)
GL_UNLISTED(glIsSampler, [](Context& c, GLuint name) { return c.shared->samplers.is_used(name); })
GL_LISTED(glBindSampler, bind_sampler)

}  // namespace rc::gl
