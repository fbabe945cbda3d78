#include "scenes/objects/object.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "scenes/blame.h"
#include "scenes/shaders/shader.h"

namespace rc {
namespace {

// The same sums as GLM's product. A call to that may be linked to a copy that is not optimised.
dmat4 product(const dmat4& a, const dmat4& b) {
  dmat4 result;
  for (int c = 0; c < 4; ++c)
    result[c] = a[0] * b[c].x + a[1] * b[c].y + a[2] * b[c].z + a[3] * b[c].w;
  return result;
}

// A clip that is shorter than the animation starts again, or stays at its end.
ModelGeometry::Moment moment_of(const Object& object, const Timeline& timeline, int frame) {
  const double length = object.asset->clip_seconds;
  double seconds = object.time.value_or(timeline.seconds_of(frame));
  if (!object.time && timeline.loop && length > 0) seconds = std::fmod(seconds, length);
  return blame_place(object.label + ".clip", [&] { return object.asset->at(seconds); });
}

void prefetch(const void* begin, const void* end) {
  constexpr std::ptrdiff_t cache_line = 64;
  const auto* bytes = static_cast<const char*>(begin);
  const std::ptrdiff_t size = static_cast<const char*>(end) - bytes;
  for (std::ptrdiff_t i = 0; i < size; i += cache_line) __builtin_prefetch(bytes + i);
  __builtin_prefetch(bytes + size - 1);
}

void add_corners(const Bounds& bounds, const dmat4& transform, Box& box) {
  for (int i = 0; i < 8; ++i) box.add(dvec3(transform * dvec4(box_of(bounds).corner(i), 1)));
}

}  // namespace

dmat4 matrix_of(const Transform& transform) {
  if (transform.matrix) return *transform.matrix;
  dmat4 matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (transform.rotate[axis] == 0) continue;
    const double sine = sin_degrees(transform.rotate[axis]);
    const double cosine = cos_degrees(transform.rotate[axis]);
    dvec4& u = matrix[(axis + 1) % 3];  // a turn about one axis mixes only the other two
    dvec4& v = matrix[(axis + 2) % 3];
    std::tie(u, v) = std::pair(u * cosine + v * sine, v * cosine - u * sine);
  }
  // An object that is pressed flat keeps a sliver of thickness, and with it its normals.
  const dvec3 size = glm::abs(transform.scale);
  const double sliver = 1e-6 * std::max({size.x, size.y, size.z});
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= size[axis] == 0 ? sliver : transform.scale[axis];
  }
  matrix[3] = dvec4(transform.translate, 1);
  return matrix;
}

std::vector<const Shader*> shaders_of(const Object& object) {
  if (object.shader) return {object.shader.get()};
  std::vector<const Shader*> shaders;
  for (const Animated<Pass>& pass : object.passes) {
    if (pass.initial().shader) shaders.push_back(pass.initial().shader.get());
  }
  return shaders;
}

const Shader* moving_shader_of(const Object& object) {
  for (const Shader* shader : shaders_of(object)) {
    if (shader->program->moves_vertices) return shader;
  }
  return nullptr;
}

std::set<MaterialMap> maps_used_by(const Object& object) {
  std::set<MaterialMap> maps;
  for (const Animated<Pass>& pass : object.passes) {
    for (const PassUnit& unit : pass.initial().units) {
      if (unit.map) maps.insert(*unit.map);
    }
  }
  for (const Shader* shader : shaders_of(object)) {
    for (const auto& [sampler, key] : shader->maps) maps.insert(key);
  }
  return maps;
}

bool are_all_screens(std::span<const Object> objects) {
  return !objects.empty() && std::ranges::all_of(objects, &Object::is_screen);
}

PosedPart PosedObject::part(std::size_t index) const {
  const Part& part = object->parts[index];
  const dmat4& transform = moment ? moment->parts[index].transform : part.source->transform;
  return {part, moment ? moment->parts[index].mesh : part.mesh,
          transform == dmat4(1) ? object->placement : product(object->placement, transform)};
}

Pose PosedObject::pose_of(const PosedPart& posed, const View& view) const {
  const dmat4& to_object = posed.mesh_to_object;
  const dmat4 to_eye = product(view.world_to_eye, to_world);
  return {to_world, to_object, to_object == dmat4(1) ? to_eye : product(to_eye, to_object)};
}

void prefetch_objects(std::span<const Object> objects, std::size_t index) {
  if (index + 8 < objects.size()) prefetch(&objects[index + 8], &objects[index + 8].label);
}

// Less far ahead, since only an object that has arrived can say where its parts are.
void prefetch_parts(std::span<const Object> objects, std::size_t index) {
  if (index + 4 >= objects.size()) return;
  const std::vector<Part>& parts = objects[index + 4].parts;
  if (!parts.empty()) prefetch(parts.data(), parts.data() + 1);
}

PosedObject pose_object(const Object& object, const Timeline& timeline, int frame,
                        const dmat4& turntable) {
  const dmat4 matrix = object.is_still ? object.initial_matrix
                                       : matrix_of(object.transform.at(timeline.time_of(frame)));
  PosedObject posed{&object, product(turntable, matrix), glm::dmat3(matrix) != glm::dmat3(0)};
  if (!object.clip) return posed;
  posed.moment = moment_of(object, timeline, frame);
  for (std::size_t i = 0; i < object.parts.size(); ++i) {
    const Part& part = object.parts[i];
    MeshHandle& mesh = posed.moment->parts[i].mesh;
    mesh = mesh == part.source->mesh ? part.mesh : prepared_like(*part.mesh, mesh);
  }
  return posed;
}

void normalize_bounds(Object& object) {
  Box box;
  const dmat4 placement = object.upright * object.asset->placement;
  const auto add = [&](const Mesh& mesh, const dmat4& transform) {
    const dmat4 matrix = placement * transform;
    for (const vec3& point : mesh.positions) box.add(dvec3(matrix * dvec4(point, 1)));
  };
  if (object.clip) {
    for (const PartPose& part : moment_of(object, {}, 0).parts) add(*part.mesh, part.transform);
  } else {
    for (const ModelGeometry::Part& part : object.asset->parts) add(*part.mesh, part.transform);
  }
  if (box.empty()) return;
  const double side = std::max({box.size().x, box.size().y, box.size().z});
  const double scale = std::isnormal(side) ? 1 / side : 1;
  dmat4 to_unit_cube{glm::dmat3(scale)};
  to_unit_cube[3] = dvec4(-box.centre() * scale, 1);
  object.upright = to_unit_cube * object.upright;
}

// Every vertex of every frame, while that is little. Otherwise the corners of each frame's box.
std::vector<dvec3> hull_of_clip(const Object& object, const Timeline& timeline) {
  constexpr std::size_t most_points = 1 << 19;
  std::size_t vertices = 0;
  for (const Part& part : object.parts) vertices += part.source->mesh->positions.size();
  const bool is_exact = vertices * timeline.frames <= most_points;
  std::vector<dvec3> hull;
  for (int frame = 0; frame < (object.time ? 1 : timeline.frames); ++frame) {
    Box box;
    for (const auto& [mesh, transform] : moment_of(object, timeline, frame).parts) {
      add_corners(mesh->bounds(), transform, box);
      if (!is_exact) continue;
      for (const vec3& point : mesh->positions) hull.emplace_back(transform * dvec4(point, 1));
    }
    for (int i = 0; !is_exact && i < 8; ++i) hull.push_back(box.corner(i));
  }
  return hull;
}

Box box_of(const Object& object) {
  Box box;
  for (const dvec3& point : object.clip_hull) box.add(point);
  if (!box.empty()) return box;
  for (const Part& part : object.parts)
    add_corners(part.mesh->bounds(), part.source->transform, box);
  return box;
}

}  // namespace rc
