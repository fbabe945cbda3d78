#include "glsl/library/lookups.h"

#include <algorithm>

#include "glsl/text/lexer.h"

namespace rc::glsl {
namespace {

using shader::LookupKind;

constexpr Builtin lookup_row(std::string_view name, LookupKind kind, bool is_projective = false,
                             bool has_offset = false) {
  return {name, "", Sampling{kind, is_projective, has_offset}, since_130};
}

constexpr Builtin lookup_table[] = {
    lookup_row("texture", LookupKind::implicit),
    lookup_row("textureProj", LookupKind::implicit, true),
    lookup_row("textureOffset", LookupKind::implicit, false, true),
    lookup_row("textureProjOffset", LookupKind::implicit, true, true),
    lookup_row("textureLod", LookupKind::level),
    lookup_row("textureProjLod", LookupKind::level, true),
    lookup_row("textureLodOffset", LookupKind::level, false, true),
    lookup_row("textureProjLodOffset", LookupKind::level, true, true),
    lookup_row("textureGrad", LookupKind::gradients),
    lookup_row("textureProjGrad", LookupKind::gradients, true),
    lookup_row("textureGradOffset", LookupKind::gradients, false, true),
    lookup_row("textureProjGradOffset", LookupKind::gradients, true, true),
    lookup_row("texelFetch", LookupKind::fetch),
    lookup_row("texelFetchOffset", LookupKind::fetch, false, true),
    lookup_row("textureSize", LookupKind::size),
};

// The names from before 1.30 are one of these, perhaps "Proj", and perhaps an ending.
struct OldStem {
  std::string_view name;
  std::string_view sampler;
  Since since;
};

constexpr Since old_desktop{110, never};
constexpr Since old_rectangle{140, never, Extension::ARB_texture_rectangle};
constexpr Since old_array{never, never, Extension::EXT_texture_array};

constexpr OldStem old_stems[] = {
    {"texture1DArray", "sampler1DArray", old_array},
    {"texture2DArray", "sampler2DArray", old_array},
    {"shadow1DArray", "sampler1DArrayShadow", old_array},
    {"shadow2DArray", "sampler2DArrayShadow", old_array},
    {"texture2DRect", "sampler2DRect", old_rectangle},
    {"shadow2DRect", "sampler2DRectShadow", old_rectangle},
    {"texture1D", "sampler1D", old_desktop},
    {"texture2D", "sampler2D", only_legacy},
    {"texture3D", "sampler3D", old_desktop},
    {"textureCube", "samplerCube", only_legacy},
    {"shadow1D", "sampler1DShadow", old_desktop},
    {"shadow2D", "sampler2DShadow", old_desktop},
};

struct OldEnding {
  std::string_view name;
  std::string_view new_name;
  Since since;
  bool is_free_for_vertices = false;
};

constexpr OldEnding old_endings[] = {
    {"", ""},
    {"Lod", "Lod", {130, never, Extension::ARB_shader_texture_lod}, true},
    {"GradARB", "Grad", {never, never, Extension::ARB_shader_texture_lod}},
    {"LodEXT", "Lod", {never, never, Extension::EXT_shader_texture_lod}},
    {"GradEXT", "Grad", {never, never, Extension::EXT_shader_texture_lod}},
};

const Builtin* lookup_called(std::string_view name) {
  const auto* found = std::ranges::find(lookup_table, name, &Builtin::name);
  return found == std::end(lookup_table) ? nullptr : found;
}

bool has_samples(SamplerShape shape) {
  return shape == SamplerShape::multisample || shape == SamplerShape::multisample_array;
}

bool has_levels(SamplerShape shape) {
  return shape != SamplerShape::rectangle && shape != SamplerShape::buffer && !has_samples(shape);
}

// With an array's layer.
int coordinates_of(SamplerShape shape) {
  return dimensions_of(shape) + (is_layered(shape) ? 1 : 0);
}

// Where the value to compare with stands among the coordinates.
int reference_of(SamplerShape shape) { return std::max(coordinates_of(shape), 2); }

bool takes(const Sampling& sampling, const Type& sampler) {
  const SamplerShape shape = sampler.shape;
  const bool is_cube = shape == SamplerShape::cube;
  const bool is_filtered = has_levels(shape) || shape == SamplerShape::rectangle;
  if (sampling.has_offset && (is_cube || !is_filtered)) return false;
  if (sampling.is_projective && (is_cube || is_layered(shape))) return false;
  switch (sampling.kind) {
    case LookupKind::size: return true;
    case LookupKind::fetch: return !is_cube && !sampler.compares;
    case LookupKind::level:
      return has_levels(shape) && !(sampler.compares && reference_of(shape) == 3);
    default: return is_filtered;
  }
}

// Each form of one lookup in one sampler. The old names give a comparison as a colour.
void add_lookups(std::string_view name, const Builtin& builtin, const Type& sampler, Stage stage,
                 std::vector<Function>& functions) {
  const auto& sampling = std::get<Sampling>(builtin.body);
  if (!takes(sampling, sampler)) return;
  const SamplerShape shape = sampler.shape;
  const int coordinates = coordinates_of(shape);
  Function function{.name = name, .result = vector_of(sampler.texel, 4), .builtin = &builtin};
  if (sampler.compares && name == builtin.name) function.result = float_type;
  const auto add = [&](Base base, int rows = 1) {
    function.parameters.push_back({vector_of(base, rows)});
  };
  function.parameters.push_back({sampler});
  if (sampling.kind == LookupKind::size) {
    function.result = vector_of(Base::int_, shape == SamplerShape::cube ? 2 : coordinates);
    if (has_levels(shape)) add(Base::int_);
    return functions.push_back(std::move(function));
  }
  const int rows = sampler.compares ? reference_of(shape) + 1 : coordinates;
  add(sampling.kind == LookupKind::fetch ? Base::int_ : Base::float_,
      sampling.is_projective ? rows + 1 : rows);
  if (sampling.kind == LookupKind::fetch && (has_levels(shape) || has_samples(shape))) {
    add(Base::int_);
  }
  if (sampling.kind == LookupKind::level) add(Base::float_);
  if (sampling.kind == LookupKind::gradients) {
    for (int k = 0; k < 2; ++k) add(Base::float_, dimensions_of(shape));
  }
  if (sampling.has_offset) add(Base::int_, dimensions_of(shape));

  const auto add_with_each_q = [&] {
    functions.push_back(function);
    if (!sampling.is_projective || rows == 3) return;
    functions.emplace_back(function).parameters[1].type.rows = 4;
  };
  add_with_each_q();
  if (sampling.kind == LookupKind::implicit && stage == Stage::fragment && has_levels(shape) &&
      !(sampler.compares && shape == SamplerShape::d2_array)) {
    add(Base::float_);
    add_with_each_q();
  }
}

Overloads old_lookups_named(std::string_view name, const Dialect& dialect) {
  const auto* stem = std::ranges::find_if(
      old_stems, [&](const OldStem& candidate) { return name.starts_with(candidate.name); });
  if (stem == std::end(old_stems)) return {};
  const std::string_view rest = name.substr(stem->name.size());
  const std::string projection = rest.starts_with("Proj") ? "Proj" : "";
  const auto* ending =
      std::ranges::find(old_endings, rest.substr(projection.size()), &OldEnding::name);
  if (ending == std::end(old_endings)) return {};
  const Builtin& builtin = *lookup_called("texture" + projection + std::string(ending->new_name));
  if (!dialect.has(stem->since)) {
    const std::string advice = dialect.has(since_130) ? "; use " + std::string(builtin.name) : "";
    return {{}, dialect.lack_of(stem->since) + advice};
  }
  if (!dialect.has(ending->since) &&
      !(ending->is_free_for_vertices && dialect.stage == Stage::vertex)) {
    return {{}, dialect.lack_of(ending->since)};
  }
  Overloads found;
  add_lookups(name, builtin, *type_named(stem->sampler), dialect.stage, found.functions);
  return found;
}

}  // namespace

Overloads lookups_named(std::string_view name, const Dialect& dialect) {
  const Builtin* builtin = lookup_called(name);
  if (builtin == nullptr) return old_lookups_named(name, dialect);
  const bool is_for_samples =
      dialect.has(Extension::ARB_texture_multisample) && is_among(name, "texelFetch textureSize");
  if (!dialect.has(builtin->since) && !is_for_samples) return {{}, dialect.lack_of(builtin->since)};
  Overloads found;
  for (const char* prefix : {"sampler", "isampler", "usampler"}) {
    for (const char* shape : {"2D", "Cube", "3D", "1D", "2DArray", "1DArray", "2DRect", "Buffer",
                              "2DMS", "2DMSArray"}) {
      for (const char* suffix : {"", "Shadow"}) {
        const std::optional<Type> sampler = type_named(std::string(prefix) + shape + suffix);
        if (sampler) add_lookups(name, *builtin, *sampler, dialect.stage, found.functions);
      }
    }
  }
  return found;
}

int offset_argument(const Sampling& sampling, SamplerShape shape) {
  if (sampling.kind == LookupKind::gradients) return 4;
  return sampling.kind == LookupKind::implicit || !has_levels(shape) ? 2 : 3;
}

LookupCall prepare_lookup(const Function& function, Arguments arguments, Stage stage) {
  namespace operand = shader::lookup_operand;
  const auto& sampling = std::get<Sampling>(function.builtin->body);
  const Type& sampler = function.parameters[0].type;
  LookupCall call{{0, sampler.shape, static_cast<shader::Scalar>(sampler.texel), sampling.kind}};
  call.operands.fill(Id::none);
  const Id zero = arguments[0][0].builder().constant(0);
  if (sampling.kind == LookupKind::size) {
    call.lookup.scalar = shader::Scalar::int_;
    call.operands[operand::level] = arguments.size() > 1 ? arguments[1][0].id() : zero;
    return call;
  }

  const Value& point = arguments[1];
  const auto projected = [&](int i) {
    return (sampling.is_projective ? point[i] / point.back() : point[i]).id();
  };
  for (int i = 0; i < coordinates_of(sampler.shape); ++i) call.operands[i] = projected(i);
  call.lookup.compares = sampler.compares;
  if (sampler.compares) call.operands[operand::reference] = projected(reference_of(sampler.shape));

  const int offset = sampling.has_offset ? offset_argument(sampling, sampler.shape) : -1;
  for (int k = 2; k < std::ssize(arguments); ++k) {
    const int first = sampling.kind != LookupKind::gradients ? operand::level
                      : k == 2                               ? operand::x_gradient
                                                             : operand::y_gradient;
    for (int i = 0; const Number& number : arguments[k]) {
      if (k == offset) {
        call.lookup.offset[i++] = static_cast<std::int8_t>(number.constant().value_or(0));
      } else {
        call.operands[first + i++] = number.id();
      }
    }
  }
  if (sampling.kind == LookupKind::implicit && stage != Stage::fragment) {
    call.lookup.kind = LookupKind::level;
    call.operands[operand::level] = zero;
  }
  return call;
}

}  // namespace rc::glsl
