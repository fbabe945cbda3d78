// The vertex pass: window positions and outcodes, then each varying that the draw's program reads.
#include <algorithm>
#include <limits>
#include <utility>

#include "raster/plan/shading.h"
#include "raster/simd/lighting.h"
#include "raster/simd/passes.h"
#include "raster/simd/texgen.h"

RC_SIMD_BEGIN
namespace {

// Up to a batch of a draw's vertices. Lanes past the last vertex repeat it.
class VertexBatch {
 public:
  VertexBatch(Geometry& geometry, const DrawPlan& plan, std::uint32_t first, int count,
              Tile& memory)
      : geometry_(geometry),
        plan_(plan),
        mesh_(*plan.draw->mesh),
        first_(first),
        count_(count),
        memory_(memory) {}

  void shade() {
    fetch(mesh_.positions, vec3(0), object_);
    write_positions();
    for (std::size_t i = 0; i < plan_.varyings.size(); ++i) {
      write(compute(plan_.varyings[i]), 1 + i);
    }
  }

 private:
  // `fallback` stands for an attribute that the mesh lacks.
  template <int n>
  void fetch(const std::vector<glm::vec<n, float>>& attribute, glm::vec<n, float> fallback,
             Register& out) const {
    const auto* values = attribute.empty() ? nullptr : &attribute[first_];
    for (int i = 0, count = count_; i < count; i += lanes) {
      std::array<glm::vec<n, float>, lanes> padded;
      const bool is_whole = values != nullptr && i + lanes <= count;
      for (int lane = 0; !is_whole && lane < lanes; ++lane) {
        padded[lane] = values != nullptr ? values[std::min(i + lane, count - 1)] : fallback;
      }
      if (is_whole) prefetch(values, i + batch_size, lanes);
      Float components[4];
      load_components<n>(is_whole ? &values[i].x : &padded[0].x, components);
      for (int c = 0; c < n; ++c) store(components[c], out[c], i);
    }
  }

  void write(const Register& value, std::size_t slot) const {
    const std::size_t stride = plan_.slots_per_vertex();
    Slot* const out = geometry_.slots.data() + plan_.first_slot + first_ * stride + slot;
    for (int i = 0, count = count_; i < count; i += lanes) {
      const Words words{load(value[0], i), load(value[1], i), load(value[2], i), load(value[3], i)};
      if (i + lanes <= count) {
        if (slot == 0) prefetch(out, (i + batch_size) * stride, lanes * stride);
        store_records(words, [&](int lane) RC_LAMBDA { return out + (i + lane) * stride; });
      } else {
        store_records(words, [&](int lane) RC_LAMBDA {
          return out + std::min(i + lane, count - 1) * stride;
        });
      }
    }
  }

  // Every state takes this one path, so later passes over a mesh meet the same depths.
  void write_positions() {
    const mat4 m = plan_.to_clip;
    const vec2 guard = geometry_.guard_band;
    const vec2 scale = vec2(geometry_.size) * (subpixels / 2.0F);
    const vec2 middle = scale - subpixels / 2.0F;
    const std::vector<vec4>& planes = plan_.draw->clip_planes;
    if (!planes.empty()) eye();
    for (int i = 0, count = count_; i < count; i += lanes) {
      const Vec3 p = load_vec3(object_, i);
      const Float x = distance_to(row_of(m, 0), p);
      const Float y = distance_to(row_of(m, 1), p);
      const Float z = distance_to(row_of(m, 2), p);
      const Float w = distance_to(row_of(m, 3), p);
      const Float inverse_w = 1.0F / w;
      Mask inside = (abs(x) <= guard.x * w) & (abs(y) <= guard.y * w) & (abs(z) <= w) & (w > tiny) &
                    (w < 1 / tiny);
      for (const vec4& plane : planes) {
        inside = inside & (distance_to(plane, load_vec3(eye_, i)) >= 0.0F);
      }
      store(round_to_int(select(inside, middle.x + x * inverse_w * scale.x, 0.0F)), result_[0], i);
      store(round_to_int(select(inside, middle.y - y * inverse_w * scale.y, 0.0F)), result_[1], i);
      store(z * inverse_w * (max_depth / 2.0F) + max_depth / 2.0F, result_[2], i);
      store(inverse_w, result_[3], i);
      if (bits_of(!inside) == 0) continue;

      Int outcode = std::numeric_limits<std::int32_t>::min();
      int bit = 0;
      const auto mark = [&](Mask outside)
                            RC_LAMBDA { outcode = outcode | select(outside, Int(1 << bit++), 0); };
      mark(x > w), mark(y > w), mark(z > w), mark(x < -w), mark(y < -w), mark(z < -w);
      for (const vec4& plane : planes) mark(distance_to(plane, load_vec3(eye_, i)) < 0.0F);
      store(select(inside, as<Int>(inverse_w), outcode), result_[3], i);
    }
    write(result_, 0);
  }

  const Register& eye() {
    if (std::exchange(has_eye_, true)) return eye_;
    const mat3 linear(plan_.draw->modelview);
    const Vec3 offset = broadcast(plan_.draw->modelview[3]);
    for (int i = 0, count = count_; i < count; i += lanes) {
      store(linear * load_vec3(object_, i) + offset, eye_, i);
    }
    return eye_;
  }

  // In eye space, of any length.
  const Register& normal() {
    if (std::exchange(has_normal_, true)) return normal_;
    fetch(mesh_.normals, vec3(0, 0, 1), object_normal_);
    const mat3 m = plan_.normal_matrix;
    for (int i = 0, count = count_; i < count; i += lanes) {
      store(m * load_vec3(object_normal_, i), normal_, i);
    }
    return normal_;
  }

  const Register& unit_normal() {
    normal();
    for (int i = 0; i < count_; i += lanes) {
      store(normalize(load_vec3(normal_, i)), unit_normal_, i);
    }
    return unit_normal_;
  }

  const Register& vertex_color() {
    const auto* fixed = std::get_if<FixedFunction>(&plan_.draw->shading);
    const bool has_own = fixed != nullptr && fixed->colors;
    fetch(has_own ? *fixed->colors : mesh_.colors, fixed != nullptr ? fixed->color : vec4(1),
          color_);
    for (int i = 0; i < count_; i += lanes) {
      store(to_color(load_vec3(color_, i), load(color_[3], i)), color_, i);
      store(Color{0, 0}, color_, i, 1);
    }
    return color_;
  }

  const Register& colors(float side) {
    const Shading& shading = plan_.draw->shading;
    if (lighting_of(shading) == nullptr || is_lit_per_pixel(shading)) return vertex_color();
    if (plan_.lighting.color_material) vertex_color();
    light(plan_.lighting, {eye(), normal(), color_, side}, count_, memory_.scratch, result_);
    return result_;
  }

  const Register& texcoords(std::size_t index) {
    const auto* fixed = std::get_if<FixedFunction>(&plan_.draw->shading);
    const TextureUnit* unit = fixed != nullptr ? &fixed->units[index] : nullptr;
    fetch(unit != nullptr && unit->uvs ? *unit->uvs : mesh_.uvs, vec2(0), result_);
    if (unit == nullptr) return result_;
    const bool generates = unit->texgen != decltype(unit->texgen){};
    if (generates) eye(), unit_normal();
    if (generates || unit->matrix != mat4(1) || unit->texture->is_cube_map()) {
      generate_coordinates(*unit, {object_, eye_, unit_normal_}, count_, result_);
    }
    return result_;
  }

  const Register& fog_distance() {
    eye();
    for (int i = 0; i < count_; i += lanes) store(abs(load(eye_[2], i)), result_[0], i);
    return result_;
  }

  const Register& tangent(bool crossed) {
    normal();
    fetch(mesh_.tangents, vec4(0), result_);
    const mat3 linear(plan_.draw->modelview);
    for (int i = 0; i < count_; i += lanes) {
      Vec3 axis = load_vec3(result_, i);
      if (crossed) axis = cross(load_vec3(object_normal_, i), axis) * load(result_[3], i);
      store(normalize(linear * axis), result_, i);
    }
    return result_;
  }

  const Register& compute(Varying varying) {
    switch (varying.kind) {
      case Varying::colors: return colors(1);
      case Varying::back_colors: return colors(-1);
      case Varying::texcoords: return texcoords(varying.unit);
      case Varying::fog_distance: return fog_distance();
      case Varying::position: return eye();
      case Varying::normal: return unit_normal();
      case Varying::tangent: return tangent(false);
      case Varying::bitangent: break;
    }
    return tangent(true);
  }

  Geometry& geometry_;
  const DrawPlan& plan_;
  const Mesh& mesh_;
  std::size_t first_;
  int count_;
  Tile& memory_;
  Register& object_ = memory_.registers[0];
  Register& result_ = memory_.registers[1];
  Register& eye_ = memory_.registers[2];
  Register& object_normal_ = memory_.registers[3];
  Register& normal_ = memory_.registers[4];
  Register& unit_normal_ = memory_.registers[5];
  Register& color_ = memory_.registers[6];
  bool has_eye_ = false;
  bool has_normal_ = false;
};

}  // namespace

void shade_vertices(Geometry& geometry, const DrawPlan& plan, Range vertices, Tile& memory) {
  for (std::uint32_t first = vertices.begin; first < vertices.end; first += batch_size) {
    const int count = std::min<std::uint32_t>(batch_size, vertices.end - first);
    VertexBatch(geometry, plan, first, count, memory).shade();
  }
}

RC_SIMD_END
