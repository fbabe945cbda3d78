#include <algorithm>
#include <numbers>
#include <utility>

#include "models/formats/obj_chunk.h"
#include "models/meshes/faces.h"
#include "models/meshes/welding.h"

namespace rc::models {
namespace {

class GroupSmoother {
 public:
  GroupSmoother(const std::vector<vec3>& positions, std::vector<vec3>& normals)
      : positions_(positions), normals_(normals), welder_(positions.size()) {}

  void smooth(ObjRun& run) {
    const ObjCorners corners = std::exchange(run.faces, {});
    auto next = run.smoothing.begin();
    for (std::size_t face = 0, first = 0; face < run.face_count; ++face) {
      for (; next != run.smoothing.end() && next->first_face == face; ++next) group = next->group;
      const std::size_t size = face < run.face_sizes.size() ? run.face_sizes[face] : 3;
      add_face(corners, first, size, run.faces);
      first += size;
    }
  }

  // Where faces cancel out, as twins do, the normal is left for the creases to decide.
  void finish() {
    for (const Sum& sum : sums_) {
      if (glm::length(sum.normal) > 1e-3F * sum.angle) normals_[sum.place] = sum.normal;
    }
  }

  std::uint32_t group = 0;

 private:
  struct Sum {
    std::uint32_t place;  // in the normals
    vec3 normal{0};
    float angle = 0;
  };

  void add_face(const ObjCorners& corners, std::size_t first, std::size_t size, ObjCorners& out) {
    const auto at = [&](std::size_t i) {
      return dvec3(positions_[corners.position(first + (i < size ? i : i - size))]);
    };
    dvec3 area(0);
    for (std::size_t i = 2; i < size; ++i) area += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    const vec3 normal = unit_or_zero(area);
    if (group == 0) normals_.push_back(normal);
    dvec3 in = unit_or_zero(at(0) - at(size - 1));
    for (std::size_t i = 0; i < size; ++i) {
      const dvec3 on = unit_or_zero(at(i + 1) - at(i));
      const double cosine = -glm::dot(std::exchange(in, on), on);
      const std::uint32_t position = corners.position(first + i);
      ObjAttributes own = corners.attributes(first + i);
      if (own.normal == no_index) {
        own.normal = group == 0 ? normals_.size() - 1 : add_corner(position, normal, cosine);
      }
      out.add(position, own);
    }
  }

  // A face counts by its angle at the corner.
  std::uint32_t add_corner(std::uint32_t position, const vec3& normal, double cosine) {
    const std::uint32_t number = welder_.add(position, group);
    if (number == sums_.size()) {
      sums_.push_back({static_cast<std::uint32_t>(normals_.size())});
      normals_.emplace_back(0);
    }
    const double acute = rough_arc_cosine(std::min(std::abs(cosine), 1.0));
    const auto angle = static_cast<float>(cosine < 0 ? std::numbers::pi - acute : acute);
    sums_[number].normal += normal * angle;
    sums_[number].angle += angle;
    return sums_[number].place;
  }

  const std::vector<vec3>& positions_;
  std::vector<vec3>& normals_;
  Welder<std::uint32_t> welder_;
  std::vector<Sum> sums_;
};

}  // namespace

void apply_smoothing_groups(std::vector<ObjChunk>& chunks, const std::vector<vec3>& positions,
                            std::vector<vec3>& normals) {
  std::vector<ObjRun*> runs;
  for (ObjChunk& chunk : chunks) {
    for (ObjRun& run : chunk.runs) runs.push_back(&run);
  }
  if (std::ranges::all_of(runs, [](const ObjRun* run) { return run->smoothing.empty(); })) return;
  GroupSmoother smoother(positions, normals);
  for (ObjRun* run : runs) {
    if (run->faces.may_lack_normals()) smoother.smooth(*run);
    if (!run->smoothing.empty()) smoother.group = run->smoothing.back().group;
  }
  smoother.finish();
}

}  // namespace rc::models
