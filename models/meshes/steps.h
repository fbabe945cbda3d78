// What is done to a primitive between its reader and its part, in this order.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "models/meshes/primitive.h"

namespace rc::models {

using Warnings = std::set<std::string>;

// Those that several readers give.
inline constexpr const char* short_faces_warning =
    "faces with fewer than three corners are left out";
inline constexpr const char* broken_colors_warning =
    "colours that are not numbers are taken as white";

// Replaces colours, UVs, normals and tangents that aren't numbers. Such points are left out,
// and such corners of lines and faces are an InputError.
void mend_attributes(Primitive& mesh, Warnings& warnings);

// Modelling tools give a face two looks by repeating it in reverse. Such twins would fight for each
// pixel, so they move to primitives of their own, which are drawn from the front only.
void separate_twins(std::vector<Primitive>& primitives,
                    const std::function<bool(const Primitive&)>& shows_its_back);

// Covers any simple polygon exactly, in about n log n steps.
void triangulate(Primitive& mesh);

// A mirroring transform also turns the triangles over, so that their fronts stay in front. Normals
// come out as unit vectors, or zero where there was no direction.
void transform_mesh(Primitive& mesh, const dmat4& transform);

// Gives each corner that has no normal, or a zero one, the mean normal of the faces around it that
// no crease separates from its own. A faceted mesh gets three vertices for each triangle instead.
void add_missing_normals(Primitive& mesh);

// Two-sided lighting trusts the winding, so it must agree with the normals that the file gives. If
// the winding decides what is culled, it is the normals that give way. A mesh that trusts its
// normals stays as it is.
void reconcile_winding(Primitive& mesh, bool double_sided);

// The side of the square of surface that a typical point of a cloud stands for.
double point_spacing(const std::vector<vec3>& points);

// The value of a full channel, for a file that doesn't say, from its highest.
inline float white_level(double highest) { return highest < 2 ? 1 : highest < 512 ? 255 : 65535; }

inline dvec3 unit_or_zero(const dvec3& vector) {
  const double length = glm::length(vector);
  const auto unit = [&](double part) { return length > 0 ? part / length : 0; };
  return {unit(vector.x), unit(vector.y), unit(vector.z)};
}

// The inverse transpose times the size of the determinant: for normals, and never singular.
glm::dmat3 normal_matrix(const glm::dmat3& linear);

}  // namespace rc::models
