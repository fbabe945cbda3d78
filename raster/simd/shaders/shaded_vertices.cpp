#include "raster/simd/shaders/shaded_vertices.h"

#include <bit>
#include <functional>

#include "raster/simd/color.h"

RC_SIMD_BEGIN

namespace port = shader::port;

ShadedVertices::ShadedVertices(const StatePlan& state, ShaderMemory& memory, int count)
    : state_(state), memory_(memory), count_(count) {
  for (const PortPlace& place : state.vertex_shader.bytecode->outputs) {
    const bool is_color =
        place.port.port >= port::color && place.port.port <= port::back_secondary_color;
    if (is_color && state.clamps_vertex_colors) clamp_colors(memory[place], count);
  }
}

const Register& ShadedVertices::output(int which) const {
  static constexpr Register unwritten = [] {
    Register words{};
    words[3].values.fill(1);
    return words;
  }();
  const PortPlace* place = state_.vertex_shader.bytecode->output(which);
  return place != nullptr ? memory_[*place] : unwritten;
}

const Register& ShadedVertices::colors(int primary, int secondary, Register& out) const {
  const Register &first = output(primary), &second = output(secondary);
  for (int i = 0; i < count_; i += lanes) {
    store(to_color(load_vec3(first, i), load(first[3], i)), out, i);
    store(to_color(load_vec3(second, i), 0.0F), out, i, 1);
  }
  return out;
}

const Register& ShadedVertices::varying(const Varying& wanted, Register& spare) const {
  const auto each = [&](const Register& from, const auto& change) RC_LAMBDA {
    for (int i = 0; i < count_; i += lanes) store(change(load_words(from, i), i), spare, i);
    return std::cref(spare);
  };
  const PointRasterization& points = state_.points;
  switch (wanted.location) {
    case location::clip_position:
      if (!state_.flips_y) return output(port::position);
      return each(output(port::position), [](Words v, int) RC_LAMBDA {
        return Words{v.w0, -v.w1, v.w2, v.w3};
      });
    case location::colors: return colors(port::color, port::secondary_color, spare);
    case location::back_colors: return colors(port::back_color, port::back_secondary_color, spare);
    case location::fog_distance:
      return each(output(port::fog_coordinate), [](Words v, int) RC_LAMBDA {
        return Words{abs(v.w0), v.w1, v.w2, v.w3};
      });
    case location::point_size:
      return each(output(port::point_size), [&](Words v, int) RC_LAMBDA {
        const Float size = state_.is_sized_by_shader ? v.w0 : points.size;
        return Words{clamp(size, points.min_size, points.max_size), v.w1, v.w2, v.w3};
      });
    default: break;
  }
  if (wanted.location < location::ports) {
    const CoordinatePlan& plan = state_.uniforms.coordinates[wanted.location - location::texcoords];
    const Register& given = output(port::texcoord + plan.uv_set);
    if (plan.matrix == mat4(1)) return given;
    return each(given, [&](Words v, int) RC_LAMBDA { return plan.matrix * v; });
  }
  const Register& given = output(wanted.location - location::ports);
  if (wanted.interpolation != shader::Interpolation::noperspective) return given;
  const Plane& all_w = output(port::position)[3];
  return each(given, [&](Words v, int i) RC_LAMBDA {
    const Float w = load(all_w, i);
    return Words{v.w0 * w, v.w1 * w, v.w2 * w, v.w3 * w};
  });
}

void ShadedVertices::find_distance(int k, Plane& out) const {
  if (unsigned rest = state_.clip_distances; rest != 0) {
    for (; k > 0; --k) rest &= rest - 1;
    const int distance = std::countr_zero(rest);
    out = output(port::clip_distances + distance / 4)[distance % 4];
    return;
  }
  const Register& vertex =
      output(state_.vertex_shader.writes(port::clip_vertex) ? port::clip_vertex : port::position);
  for (int i = 0; i < count_; i += lanes)
    store(dot(state_.uniforms.clip_planes[k], load_words(vertex, i)), out, i);
}

RC_SIMD_END
