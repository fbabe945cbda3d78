// Vertex shading: window positions and outcodes, then each varying that the draw's program reads.
#include <algorithm>
#include <limits>
#include <utility>

#include "raster/simd/geometry/vertices.h"
#include "raster/simd/kernels.h"
#include "raster/simd/shaders/shaded_vertices.h"
#include "raster/simd/stages/stages.h"

RC_SIMD_BEGIN
namespace {

class VertexBatch {
 public:
  VertexBatch(const DrawPlan& draw, Range vertices, Geometry& geometry)
      : draw_(draw),
        state_(*draw.state),
        input_(*draw.primitives),
        vertices_(vertices),
        count_(static_cast<int>(vertices.end - vertices.begin)),
        slots_(&geometry.slots[draw.first_slot + vertices.begin * state_.slots_per_vertex()]) {}

  // Every state takes this one path, so later passes over a mesh meet the same depths.
  void shade() {
    fetch(attribute::position, vec4(0), 4, object_);
    if (state_.distance_count() > 0) eye();
    const mat4 m = draw_.to_clip;
    write_positions([&](int i) RC_LAMBDA { return m * load_words(object_, i); },
                    [&](int k, int i) RC_LAMBDA {
                      return dot(state_.uniforms.clip_planes[k], load_words(eye_, i));
                    });
    for (std::size_t i = 0; i < state_.varyings.size(); ++i) {
      write(compute(state_.varyings[i].location), 1 + i);
    }
  }

  void shade(ShaderMemory& memory) {
    run_vertex_shader(draw_, vertices_, memory);
    const ShadedVertices shaded(state_, memory, count_);
    const Register& clip = shaded.varying({location::clip_position}, object_);
    std::array<Register, 2> distances;
    for (int k = 0; k < state_.distance_count(); ++k)
      shaded.find_distance(k, distances[k / 4][k % 4]);
    write_positions([&](int i) RC_LAMBDA { return load_words(clip, i); },
                    [&](int k, int i) RC_LAMBDA { return load(distances[k / 4][k % 4], i); });
    for (std::size_t i = 0; i < state_.varyings.size(); ++i) {
      const Varying& varying = state_.varyings[i];
      const int distance = varying.location - location::clip_distances;
      if (varying.location == location::normal) unproject(clip);
      write(varying.location == location::normal ? normal_and_z()
            : distance == 0 || distance == 1     ? distances[distance]
                                                 : shaded.varying(varying, result_),
            1 + i);
    }
  }

 private:
  void fetch(int number, vec4 fallback, int planes, Register& out) const {
    fetch_attribute(draw_, number, fallback, vertices_, planes, out);
  }

  void write(const Register& value, std::size_t slot) const {
    const std::size_t stride = state_.slots_per_vertex();
    Slot* const out = slots_ + slot;
    for (int i = 0, count = count_; i < count; i += lanes) {
      const Words words = load_words(value, i);
      if (i + lanes <= count) {
        if (slot == 0) prefetch(out, (i + batch_size) * stride, lanes * stride);
        store_records(words, [&](int lane) RC_LAMBDA { return out + (i + lane) * stride; });
      } else {
        Slot unwanted;
        store_records(words, [&](int lane) RC_LAMBDA {
          return i + lane < count ? out + (i + lane) * stride : &unwanted;
        });
      }
    }
  }

  template <class ClipAt, class DistanceAt>
  RC_INLINE void write_positions(const ClipAt& clip_at, const DistanceAt& distance_at) {
    const ViewportPlan view = draw_.viewport;
    const vec2 guard = view.guard_band;
    const vec2 scale = vec2(view.size) * (subpixels / 2.0F);
    const vec2 middle = vec2(view.corner * subpixels) + scale - subpixels / 2.0F;
    const auto depth_scale = static_cast<float>(view.depth_scale);
    const auto depth_offset = static_cast<float>(view.near - view.lowest_z * view.depth_scale);
    const int planes = state_.distance_count();
    const Mask ignores_depth = mask_of(view.clips_depth ? 0 : ~0U);
    for (int i = 0, count = count_; i < count; i += lanes) {
      const auto [x, y, z, w] = clip_at(i);
      const Float inverse_w = 1.0F / w;
      const Float near = view.lowest_z * w;
      Mask inside = (abs(x) <= guard.x * w) & (abs(y) <= guard.y * w) &
                    (((z >= near) & (z <= w)) | ignores_depth) & (w > tiny) & (w < 1 / tiny);
      for (int k = 0; k < planes; ++k) inside = inside & (distance_at(k, i) >= 0.0F);
      store(round_to_int(select(inside, middle.x + x * inverse_w * scale.x, 0.0F)), result_[0], i);
      store(round_to_int(select(inside, middle.y - y * inverse_w * scale.y, 0.0F)), result_[1], i);
      store(z * inverse_w * depth_scale + depth_offset, result_[2], i);
      store(inverse_w, result_[3], i);
      if (bits_of(!inside) == 0) continue;

      Int outcode = std::numeric_limits<std::int32_t>::min();
      int bit = 0;
      const auto mark = [&](Mask outside)
                            RC_LAMBDA { outcode = outcode | select(outside, Int(1 << bit++), 0); };
      mark(x > w), mark(y > w), mark(x < -w), mark(y < -w);
      if (view.clips_depth) mark(z > w), mark(z < near);
      for (int k = 0; k < planes; ++k) mark(distance_at(k, i) < 0.0F);
      store(select(inside, as<Int>(inverse_w), outcode), result_[3], i);
    }
    write(result_, 0);
  }

  // As in Mesa, lighting and fog don't divide it by its w.
  const Register& eye() {
    if (std::exchange(has_eye_, true)) return eye_;
    const mat4 m = draw_.modelview;
    for (int i = 0, count = count_; i < count; i += lanes) {
      store(m * load_words(object_, i), eye_, i);
    }
    return eye_;
  }

  void unproject(const Register& clip) {
    has_eye_ = true;
    for (int i = 0; i < count_; i += lanes) {
      const Words eye = draw_.to_eye * load_words(clip, i);
      store(eye.w2 / eye.w3, eye_[2], i);
    }
  }

  // In eye space, of any length.
  const Register& normal() {
    if (std::exchange(has_normal_, true)) return normal_;
    fetch(attribute::normal, vec4(0, 0, 1, 0), 3, object_normal_);
    const mat3 m = draw_.normal_matrix;
    for (int i = 0, count = count_; i < count; i += lanes) {
      store(m * load_vec3(object_normal_, i), normal_, i);
    }
    return normal_;
  }

  Register& unit_normal() {
    normal();
    if (!state_.normalizes) return normal_;
    for (int i = 0; i < count_; i += lanes) {
      store(normalize(load_vec3(normal_, i)), unit_normal_, i);
    }
    return unit_normal_;
  }

  const Register& normal_and_z() {
    Register& both = unit_normal();
    const Plane& z = eye()[2];
    for (int i = 0; i < count_; i += lanes) store(load(z, i), both[3], i);
    return both;
  }

  const Register& vertex_colors() {
    fetch(attribute::color, state_.uniforms.vertex_color, 4, colors_);
    for (int i = 0; i < count_; i += lanes) {
      store(to_color(load_vec3(colors_, i), load(colors_[3], i)), colors_, i);
      store(Color{0, 0}, colors_, i, 1);
    }
    if (!input_.attributes[attribute::secondary_color]) return colors_;
    fetch(attribute::secondary_color, vec4(0), 3, result_);
    for (int i = 0; i < count_; i += lanes) {
      store(to_color(load_vec3(result_, i), 0.0F), colors_, i, 1);
    }
    return colors_;
  }

  const Register& colors(const LightingPlan& lighting) {
    if (!state_.lights_vertices) return vertex_colors();
    if (lighting.tracked != TrackedColor::none) vertex_colors();
    const Register& normals = normal();
    light(lighting, {eye(), normals, colors_, normals}, count_, result_);
    return result_;
  }

  const Register& texcoords(const CoordinatePlan& plan) {
    const bool generates = plan.texgen != decltype(plan.texgen){};
    const TexGenInputs inputs{object_, generates ? eye() : eye_,
                              needs_normals(plan) ? unit_normal() : normal_};
    fetch(attribute::texcoord + plan.uv_set, vec4(0, 0, 0, 1), 4, result_);
    if (generates || plan.matrix != mat4(1)) generate_coordinates(plan, inputs, count_, result_);
    return result_;
  }

  const Register& fog_coordinate() {
    if (input_.attributes[attribute::fog_coordinate]) {
      fetch(attribute::fog_coordinate, vec4(0), 1, result_);
    }
    const Plane& distances = input_.attributes[attribute::fog_coordinate] ? result_[0] : eye()[2];
    for (int i = 0; i < count_; i += lanes) store(abs(load(distances, i)), result_[0], i);
    return result_;
  }

  // It keeps its sign, or it would not be linear across a floor that reaches behind the eye.
  const Register& fog_distance() {
    if (input_.attributes[attribute::fog_coordinate]) return fog_coordinate();
    result_[0] = eye()[2];
    return result_;
  }

  // Section 3.3, with the distance along the eye's axis, as it allows.
  const Register& point_size() {
    const PointRasterization& points = state_.points;
    const vec3 k = points.attenuation;
    eye();
    for (int i = 0; i < count_; i += lanes) {
      const Float d = abs(load(eye_[2], i));
      const Float share =
          k == vec3(1, 0, 0) ? Float(1.0F) : inverse_sqrt(max(k.x + (k.y + k.z * d) * d, tiny));
      store(clamp(points.size * share, points.min_size, points.max_size), result_[0], i);
    }
    return result_;
  }

  const Register& tangent(bool crossed) {
    normal();
    fetch(attribute::tangent, vec4(0), 4, result_);
    const mat3 linear(draw_.modelview);
    for (int i = 0; i < count_; i += lanes) {
      Vec3 axis = load_vec3(result_, i);
      if (crossed) axis = cross(load_vec3(object_normal_, i), axis) * load(result_[3], i);
      store(normalize(linear * axis), result_, i);
    }
    return result_;
  }

  // For a fragment shader.
  const Register& color_floats(int side, int which) {
    if (!state_.lights_vertices) {
      which == 0 ? fetch(attribute::color, state_.uniforms.vertex_color, 4, result_)
                 : fetch(attribute::secondary_color, vec4(0, 0, 0, 1), 4, result_);
      if (state_.clamps_vertex_colors) clamp_colors(result_, count_);
      return result_;
    }
    const Register& pairs = colors(state_.uniforms.lighting[side]);
    for (int i = 0; i < count_; i += lanes)
      store(to_floats(load_color(pairs, i, which)), result_, i);
    return result_;
  }

  const Register& compute(int varying) {
    switch (varying) {
      case location::ports + shader::port::color: return color_floats(0, 0);
      case location::ports + shader::port::back_color: return color_floats(1, 0);
      case location::ports + shader::port::secondary_color: return color_floats(0, 1);
      case location::ports + shader::port::back_secondary_color: return color_floats(1, 1);
      case location::colors: return colors(state_.uniforms.lighting[0]);
      case location::back_colors: return colors(state_.uniforms.lighting[1]);
      case location::ports + shader::port::fog_coordinate: return fog_coordinate();
      case location::fog_distance: return fog_distance();
      case location::position: return eye();
      case location::normal: return normal_and_z();
      case location::point_size: return point_size();
      case location::tangent: return tangent(false);
      case location::bitangent: return tangent(true);
      default: return texcoords(state_.uniforms.coordinates[varying - location::texcoords]);
    }
  }

  const DrawPlan& draw_;
  const StatePlan& state_;
  const Primitives& input_;
  Range vertices_;
  int count_;
  Slot* slots_;
  bool has_eye_ = false;
  bool has_normal_ = false;
  Register object_, result_, eye_, object_normal_, normal_, unit_normal_, colors_;
};

}  // namespace

void shade_vertices(const DrawPlan& draw, Range vertices, Geometry& geometry,
                    ShaderMemory& memory) {
  for (std::uint32_t first = vertices.begin; first < vertices.end; first += batch_size) {
    VertexBatch batch(draw, {first, std::min<std::uint32_t>(first + batch_size, vertices.end)},
                      geometry);
    draw.state->vertex_shader ? batch.shade(memory) : batch.shade();
  }
}

RC_SIMD_END
