#include "gl_driver/capture/digests.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>

#include "base/files.h"

namespace rc::gl {
namespace {

// Goes on with the hash that it is given. Structs are taken field by field, for their padding.
struct Hasher {
  std::uint64_t& hash;

  template <class... Values>
  void operator()(const Values&... values) const {
    (add(values), ...);
  }

  void word(std::uint64_t bits) const { hash = (std::rotl(hash, 29) ^ bits) * 0x9E3779B97F4A7C15; }

  // All of a range's bytes, faster.
  void bytes(const auto& range) const {
    add(content_hash(std::string_view(reinterpret_cast<const char*>(std::data(range)),
                                      std::size(range) * sizeof *std::data(range))));
  }

  template <class T>
  void add(const T& value) const {
    if constexpr (std::is_same_v<T, char>) {
      word(static_cast<unsigned char>(value));  // its sign depends on the machine
    } else if constexpr (std::is_floating_point_v<T>) {
      word(std::isnan(value) ? 1
                             : std::bit_cast<std::uint64_t>(double{value}));  // as do NaNs' bits
    } else if constexpr (std::is_scalar_v<T>) {
      word(static_cast<std::uint64_t>(value));
    } else if constexpr (std::ranges::range<T>) {
      for (const auto& item : value) add(item);
      word(std::size(value));
    } else if constexpr (requires { T::length(); }) {
      for (int i = 0; i < T::length(); ++i) add(value[i]);
    } else {  // an optional or a shared_ptr
      word(value ? 1 : 0);
      if (value) add(*value);
    }
  }

  // clang-format off
  void add(const Rect& v) const { (*this)(v.origin, v.size); }
  void add(const DepthRange& v) const { (*this)(v.near, v.far, v.clips_at_zero); }
  void add(const ClearColor& v) const { add(v.value); }
  void add(const Clear& v) const {
    (*this)(v.color, v.depth, v.stencil, v.scissor, v.color_mask, v.stencil_mask, v.draw_buffers);
  }

  void add(const Spot& v) const { (*this)(v.direction, v.cutoff, v.exponent); }
  void add(const Light& v) const {
    (*this)(v.position, v.ambient, v.diffuse, v.specular, v.attenuation, v.spot);
  }
  void add(const Material& v) const {
    (*this)(v.ambient, v.diffuse, v.specular, v.emission, v.shininess);
  }
  void add(const Lights& v) const { (*this)(v.ambient, v.sources); }
  void add(const Lighting& v) const {
    (*this)(v.lights, v.material, v.color_material, v.two_side, v.local_viewer, v.back_material,
            v.tracked);
  }

  void add(const Sampler& v) const {
    (*this)(v.min_filter, v.mag_filter, v.wrap, v.border, v.wrap_r, v.min_lod, v.max_lod,
            v.anisotropy, v.compare, v.seamless, v.integer_border);
  }
  void add(const TexGen& v) const { (*this)(v.mode, v.plane); }
  void add(const Combiner& v) const { (*this)(v.combine, v.sources, v.operands, v.scale); }
  void add(const TextureUnit& v) const {
    (*this)(v.uv_set, v.texgen, v.env, v.color, v.rgb, v.alpha, v.point_sprite, v.lod_bias);
  }
  void add(const FixedFunction& v) const {
    (*this)(v.color, v.lighting, v.separate_specular, v.shade_model, v.units);
  }
  void add(const Fog& v) const { (*this)(v.mode, v.color, v.density, v.start, v.end); }

  void add(const AlphaTest& v) const { (*this)(v.func, v.ref); }
  void add(const StencilTest& v) const {
    (*this)(v.func, v.ref, v.mask, v.write_mask, v.fail, v.zfail, v.zpass);
  }
  void add(const Blend& v) const {
    (*this)(v.src, v.dst, v.src_alpha, v.dst_alpha, v.equation, v.color, v.alpha_equation,
            v.reads_second_source);
  }
  void add(const FragmentOps& v) const {
    (*this)(v.alpha_test, v.stencil, v.depth.func, v.depth.write, v.blend, v.color_mask,
            v.back_stencil, v.logic_op, v.multisample.alpha_to_coverage, v.multisample.alpha_to_one,
            v.multisample.sample_mask, v.clamps_color, v.unblended, v.masked_channels);
  }

  void add(const PolygonRasterization& v) const {
    (*this)(v.cull, v.front_face, v.offset.factor, v.offset.units, v.mode, v.offsets, v.stipple);
  }
  void add(const LineStipple& v) const { (*this)(v.factor, v.pattern); }
  void add(const LineRasterization& v) const { (*this)(v.width, v.stipple, v.smooth); }
  void add(const PointRasterization& v) const {
    (*this)(v.size, v.attenuation, v.min_size, v.max_size, v.smooth, v.sprite, v.sprite_t_rises);
  }

  void add(const UserShaders& v) const {
    (*this)(v.sizes_points, v.is_two_sided, v.flips_y, v.clamps_colors, v.clip_distances);
  }
  void add(const DrawState& v) const {
    (*this)(std::get<FixedFunction>(v.shading), v.ops, v.fog, v.polygons, v.lines, v.points,
            v.clip_planes, v.normals, v.multisample, v.clamps_depth, v.first_vertex_provokes,
            v.shaders);
  }
  // clang-format on
};

// Element by element, so that it doesn't matter which vertices the driver has merged.
void hash_vertices(const Hasher& hasher, const Draw& draw) {
  const Primitives& primitives = *draw.primitives;
  const auto add_value = [&](const Attribute& values, std::size_t index) {
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), values.at(index),
                values.type == ComponentType::unorm8 ? 4 : values.size * 4);
    hasher(words[0], words[1]);
  };
  const auto add_view = [&](const Attribute& values, std::size_t divisor) {
    if (!values) return;
    if (divisor == 0) {
      const std::size_t count = values.stride == 0 ? 1 : primitives.element_count();
      for (std::size_t i = 0; i < count; ++i) add_value(values, primitives.vertex_of(i));
    } else {
      for (std::size_t i = 0; i < draw.instances; ++i) {
        add_value(values, (draw.first_instance + i) / divisor);
      }
    }
  };
  if (primitives.count() == 0) return;
  hasher(primitives.topology, primitives.count(), draw.instances);
  for (const Attribute& values : primitives.attributes) add_view(values, 0);
  for (const GenericAttribute& generic : primitives.generics) {
    add_view(generic.values, generic.divisor);
  }
  if (draw.state->polygons.mode != PolygonRasterization().mode) hasher(primitives.edge_flags);
}

// Only the words that uniforms have: what pads them is often never set.
void hash_blocks(const Hasher& hasher, const UserShaders& shaders) {
  for (const shader::Uniform& uniform : shaders.program->uniforms) {
    if (uniform.block < 0 || uniform.block >= std::ssize(shaders.blocks)) continue;
    const std::span words = shaders.blocks[uniform.block].words;
    const int run =
        uniform.is_row_major && uniform.type.columns > 1 ? uniform.type.columns : uniform.type.rows;
    for (std::size_t element = 0; element < std::size_t(uniform.elements()); ++element) {
      for (int i = 0; i < uniform.type.words(); ++i) {
        const std::size_t byte =
            uniform.first + element * uniform.array_stride + i / run * uniform.matrix_stride;
        if (const std::size_t at = byte / 4 + i % run; at < words.size()) hasher(words[at]);
      }
    }
  }
}

// What was drawn into a texture is not the program's doing, and has its own calls' digests.
std::uint64_t hash_of_texels(const Texels& texels) {
  std::uint64_t hash = 0;
  const Hasher hasher{hash};
  hasher(texels.format, texels.size);
  for (const Texels::Level& level : texels.levels) {
    for (const Texels::Slice& slice : level) {
      if (const auto* image = std::get_if<0>(&slice)) hasher.bytes((*image)->pixels);
      if (const auto* packed = std::get_if<1>(&slice)) hasher.bytes((*packed)->words);
    }
  }
  return hash;
}

}  // namespace

// The call's number counts, or a group's sum would not show two that changed places.
void CallDigester::begin_call(std::string_view name, std::string_view shaders_hash) {
  hashes_.fill(calls_.size());
  calls_.push_back({name});
  Hasher{hashes_[2]}(name, shaders_hash);
  update_digest();
}

void CallDigester::add(const Draw& draw) {
  auto& [vertices, uniforms, state, textures] = hashes_;
  const UserShaders& shaders = draw.state->shaders;
  hash_vertices({vertices}, draw);
  Hasher{uniforms}(draw.modelview, draw.projection, shaders.words);
  if (shaders.program) hash_blocks({uniforms}, shaders);
  Hasher{state}(*draw.state, draw.viewport, draw.scissor, draw.depth_range);
  for (const TextureUnit& unit : std::get<FixedFunction>(draw.state->shading).units) {
    Hasher{uniforms}(unit.matrix);
    Hasher{textures}(hash_of(unit.texture));
  }
  for (const TextureHandle& texture : shaders.textures) Hasher{textures}(hash_of(texture));
  update_digest();
}

void CallDigester::add(const Clear& clear) {
  Hasher{hashes_[2]}(clear);
  update_digest();
}

std::uint64_t CallDigester::hash_of(const TextureHandle& texture) {
  if (!texture) return 0;
  const auto [entry, is_new] = texel_hashes_.try_emplace(texture->texels.get());
  if (is_new) entry->second = hash_of_texels(*texture->texels);
  std::uint64_t hash = entry->second;
  Hasher{hash}(texture->sampler, texture->target, texture->format, texture->swizzles,
               texture->lod_bias);
  return hash;
}

void CallDigester::update_digest() {
  for (std::size_t part = 0; !calls_.empty() && part < hashes_.size(); ++part) {
    std::uint64_t hash = hashes_[part];
    Hasher{hash}(0, 0);  // brings every bit to the top
    calls_.back().digest[part] = hash >> 48;
  }
}

}  // namespace rc::gl
