#include "gl_driver/vertices/evaluators.h"

#include <cstdint>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

constexpr int most_order = 30;

// Table 5.1. Where two maps make one attribute, the later counts.
struct MapKind {
  int which;
  int size;
};
constexpr std::array<MapKind, map_kinds> kinds_of_map{{
    {attribute::color, 4},
    {attribute::color_index, 1},
    {attribute::normal, 3},
    {attribute::texcoord, 1},
    {attribute::texcoord, 2},
    {attribute::texcoord, 3},
    {attribute::texcoord, 4},
    {attribute::position, 3},
    {attribute::position, 4},
}};
constexpr std::array<GLenum, 2> first_map{GL_MAP1_COLOR_4, GL_MAP2_COLOR_4};

struct CurvePoint {
  vec4 value;
  vec4 slope;
};

// By de Casteljau's algorithm.
CurvePoint on_curve(const vec4* points, int order, float t) {
  if (order == 1) return {points[0], vec4(0)};
  std::array<vec4, most_order> work;
  std::copy_n(points, order, work.begin());
  for (int left = order - 1; left > 1; --left) {
    for (int i = 0; i < left; ++i) work[i] = glm::mix(work[i], work[i + 1], t);
  }
  return {glm::mix(work[0], work[1], t), (work[1] - work[0]) * static_cast<float>(order - 1)};
}

struct PatchPoint {
  vec4 value;
  vec4 along_u;
  vec4 along_v;
};

PatchPoint on_patch(const EvaluatorMap& map, vec2 coordinates) {
  const vec2 extent = map.to - map.from;
  const vec2 t = (coordinates - map.from) / extent;
  std::array<vec4, most_order> values;
  std::array<vec4, most_order> slopes;
  for (int i = 0; i < map.order.x; ++i) {
    const CurvePoint point = on_curve(&map.points[i * map.order.y], map.order.y, t.y);
    values[i] = point.value;
    slopes[i] = point.slope;
  }
  const CurvePoint point = on_curve(values.data(), map.order.x, t.x);
  return {point.value, point.slope / extent.x,
          on_curve(slopes.data(), map.order.x, t.x).value / extent.y};
}

vec3 normal_at(const PatchPoint& p) {
  const auto projected = [&](const vec4& slope) {
    return vec3(slope * p.value.w - p.value * slope.w);
  };
  const vec3 normal = glm::cross(projected(p.along_u), projected(p.along_v));
  return normal == vec3(0) ? normal : glm::normalize(normal);
}

// Makes a vertex, and leaves the current values as they were.
template <int dimensions>
void eval_coord(Context& c, vec2 coordinates) {
  AttributeValues values = c.current;
  AttributeSet made = 0;
  for (int kind = 0; kind < map_kinds; ++kind) {
    if (!c.evaluators.enabled[dimensions - 1][kind]) continue;
    const auto [which, size] = kinds_of_map[kind];
    PatchPoint point = on_patch(c.maps[dimensions - 1][kind], coordinates);
    if (size < 4) {
      point.value.w = 1;
      point.along_u.w = point.along_v.w = 0;
    }
    values[which] = point.value;
    made |= bit(which);
    if (dimensions == 2 && which == attribute::position && c.evaluators.auto_normal) {
      values[attribute::normal] = vec4(normal_at(point), 1);
      made |= bit(attribute::normal);
    }
  }
  if ((made & bit(attribute::position)) == 0 || !c.is_between_begin_and_end) return;
  c.pending.vertices.add(values, made | std::exchange(c.pending.touched, made));
}

template <int dimensions>
void eval_point(Context& c, std::int64_t i, std::int64_t j) {
  const EvaluatorGrid& grid = c.evaluators.grids[dimensions - 1];
  vec2 coordinates = grid.from + vec2(i, j) * ((grid.to - grid.from) / vec2(grid.segments));
  if (i == grid.segments.x) coordinates.x = grid.to.x;
  if (j == grid.segments.y) coordinates.y = grid.to.y;
  eval_coord<dimensions>(c, coordinates);
}

template <class Emit>
void draw_block(Context& c, GLenum mode, std::int64_t first, std::int64_t last, const Emit& emit) {
  begin_block(c, mode);
  try {
    for (std::int64_t i = first; i <= last; ++i) emit(i);
  } catch (...) {
    record_exception(c);
  }
  end_block(c);
}

bool makes_vertices(const Context& c, int dimensions) {
  const auto& enabled = c.evaluators.enabled[dimensions - 1];
  return enabled[GL_MAP1_VERTEX_3 - first_map[0]] || enabled[GL_MAP1_VERTEX_4 - first_map[0]];
}

void eval_mesh1(Context& c, GLenum mode, GLint i1, GLint i2) {
  one_of(mode, {GL_POINT, GL_LINE});
  if (!makes_vertices(c, 1)) return;
  draw_block(c, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, i1, i2,
             [&](auto i) { eval_point<1>(c, i, 0); });
}

void eval_mesh2(Context& c, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2) {
  one_of(mode, {GL_POINT, GL_LINE, GL_FILL});
  if (!makes_vertices(c, 2) || i1 > i2 || j1 > j2) return;
  const GLenum row_mode = mode == GL_FILL   ? GL_QUAD_STRIP
                          : mode == GL_LINE ? GL_LINE_STRIP
                                            : GL_POINTS;
  for (std::int64_t j = j1; j + (mode == GL_FILL ? 1 : 0) <= j2; ++j) {
    draw_block(c, row_mode, i1, i2, [&](auto i) {
      eval_point<2>(c, i, j);
      if (mode == GL_FILL) eval_point<2>(c, i, j + 1);
    });
  }
  for (std::int64_t i = i1; mode == GL_LINE && i <= i2; ++i) {
    draw_block(c, GL_LINE_STRIP, j1, j2, [&](auto j) { eval_point<2>(c, i, j); });
  }
}

void set_grid(Context& c, int dimensions, const EvaluatorGrid& grid) {
  require(grid.segments.x > 0 && grid.segments.y > 0, GL_INVALID_VALUE);
  c.evaluators.grids[dimensions - 1] = grid;
}

void set_map(Context& c, int dimensions, int kind, const EvaluatorMap& map) {
  require(c.textures.active == 0, GL_INVALID_OPERATION);
  c.maps[dimensions - 1][kind] = map;
}

template <class T>
void copy_map(Context& c, int dimensions, GLenum target, EvaluatorMap map, ivec2 strides,
              const T* numbers) {
  const GLenum kind = target - first_map[dimensions - 1];
  if (kind >= map_kinds) return listed_error(c, GL_INVALID_ENUM);
  const int size = kinds_of_map[kind].size;
  for (int axis = 0; axis < dimensions; ++axis) {
    if (map.from[axis] == map.to[axis] || map.order[axis] < 1 || map.order[axis] > most_order ||
        strides[axis] < size || numbers == nullptr) {
      return listed_error(c, GL_INVALID_VALUE);
    }
  }
  for (std::ptrdiff_t i = 0; i < map.order.x; ++i) {
    for (std::ptrdiff_t j = 0; j < map.order.y; ++j) {
      vec4& point = map.points.emplace_back(0, 0, 0, 1);
      for (int k = 0; k < size; ++k) point[k] = numbers[i * strides.x + j * strides.y + k];
    }
  }
  listed<set_map>(c, dimensions, static_cast<int>(kind), map);
}

template <class T>
void get_map(Context& c, GLenum target, GLenum query, T* out) {
  const int dimensions = target < first_map[1] ? 1 : 2;
  const int kind = index_from(target, first_map[dimensions - 1], map_kinds);
  const EvaluatorMap& map = c.maps[dimensions - 1][kind];
  if (one_of(query, {GL_COEFF, GL_ORDER, GL_DOMAIN}) == GL_COEFF) {
    for (const vec4& point : map.points) {
      for (int k = 0; k < kinds_of_map[kind].size; ++k) Values(point[k]).store(out++);
    }
  }
  for (int axis = 0; axis < dimensions; ++axis) {
    if (query == GL_ORDER) Values(map.order[axis]).store(out + axis);
    if (query == GL_DOMAIN) Values::of(map.from[axis], map.to[axis]).store(out + 2 * axis);
  }
}

constexpr auto map1 = [](Context& c, GLenum target, auto u1, auto u2, GLint stride, GLint order,
                         auto* points) {
  copy_map(c, 1, target, {{order, 1}, vec2(u1, 0), vec2(u2, 1)}, {stride, 0}, points);
};
constexpr auto map2 = [](Context& c, GLenum target, auto u1, auto u2, GLint u_stride, GLint u_order,
                         auto v1, auto v2, GLint v_stride, GLint v_order, auto* points) {
  copy_map(c, 2, target, {{u_order, v_order}, vec2(u1, v1), vec2(u2, v2)}, {u_stride, v_stride},
           points);
};
constexpr auto map_grid1 = [](Context& c, GLint n, auto u1, auto u2) {
  listed<set_grid>(c, 1, EvaluatorGrid{{n, 1}, vec2(u1, 0), vec2(u2, 1)});
};
constexpr auto map_grid2 = [](Context& c, GLint n, auto u1, auto u2, GLint m, auto v1, auto v2) {
  listed<set_grid>(c, 2, EvaluatorGrid{{n, m}, vec2(u1, v1), vec2(u2, v2)});
};
constexpr auto coord1 = [](Context& c, auto u) { listed_anywhere<eval_coord<1>>(c, vec2(u, 0)); };
constexpr auto coord2 = [](Context& c, auto u, auto v) {
  listed_anywhere<eval_coord<2>>(c, vec2(u, v));
};
constexpr auto coord1_v = [](Context& c, auto* u) { coord1(c, u[0]); };
constexpr auto coord2_v = [](Context& c, auto* u) { coord2(c, u[0], u[1]); };

template <int dimensions, int kind>
bool& map_flag(Context& c, int) {
  return c.evaluators.enabled[dimensions - 1][kind];
}

template <int... kind>
constexpr auto evaluator_capabilities(std::integer_sequence<int, kind...>) {
  return std::array{GL_CAPABILITY(GL_AUTO_NORMAL, c.evaluators.auto_normal),
                    Capability{first_map[0] + kind, map_flag<1, kind>}...,
                    Capability{first_map[1] + kind, map_flag<2, kind>}...};
}

Values domain_of(const EvaluatorGrid& grid) {
  return vec4(grid.from.x, grid.to.x, grid.from.y, grid.to.y);
}

}  // namespace

EvaluatorMaps initial_maps() {
  EvaluatorMaps maps;
  for (int kind = 0; kind < map_kinds; ++kind) {
    maps[0][kind].points = maps[1][kind].points = {initial_attributes()[kinds_of_map[kind].which]};
  }
  return maps;
}

StateTables evaluator_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_MAP1_GRID_DOMAIN,
                  vec2(c.evaluators.grids[0].from.x, c.evaluators.grids[0].to.x)),
      GL_VARIABLE(GL_MAP2_GRID_DOMAIN, domain_of(c.evaluators.grids[1])),
      GL_VARIABLE(GL_MAP1_GRID_SEGMENTS, c.evaluators.grids[0].segments.x),
      GL_VARIABLE(GL_MAP2_GRID_SEGMENTS, c.evaluators.grids[1].segments),
      GL_VARIABLE(GL_MAX_EVAL_ORDER, most_order),
  };
  static constexpr auto capabilities =
      evaluator_capabilities(std::make_integer_sequence<int, map_kinds>());
  static constexpr std::array groups{
      AttributeGroup{GL_EVAL_BIT, save_member<&Context::evaluators>}};
  return {variables, capabilities, groups};
}

GL_ENTRY(glMap1f, map1)
GL_ENTRY(glMap1d, map1)
GL_ENTRY(glMap2f, map2)
GL_ENTRY(glMap2d, map2)
GL_ENTRY(glMapGrid1f, map_grid1)
GL_ENTRY(glMapGrid1d, map_grid1)
GL_ENTRY(glMapGrid2f, map_grid2)
GL_ENTRY(glMapGrid2d, map_grid2)
GL_ENTRY(glEvalCoord1f, coord1)
GL_ENTRY(glEvalCoord1d, coord1)
GL_ENTRY(glEvalCoord2f, coord2)
GL_ENTRY(glEvalCoord2d, coord2)
GL_ENTRY(glEvalCoord1fv, coord1_v)
GL_ENTRY(glEvalCoord1dv, coord1_v)
GL_ENTRY(glEvalCoord2fv, coord2_v)
GL_ENTRY(glEvalCoord2dv, coord2_v)
GL_ENTRY(glEvalPoint1, [](Context& c, GLint i) { listed_anywhere<eval_point<1>>(c, i, 0); })
GL_ENTRY(glEvalPoint2,
         [](Context& c, GLint i, GLint j) { listed_anywhere<eval_point<2>>(c, i, j); })
GL_LISTED(glEvalMesh1, eval_mesh1)
GL_LISTED(glEvalMesh2, eval_mesh2)
GL_UNLISTED(glGetMapiv, get_map<GLint>)
GL_UNLISTED(glGetMapfv, get_map<GLfloat>)
GL_UNLISTED(glGetMapdv, get_map<GLdouble>)

}  // namespace rc::gl
