// From attributes to clip coordinates, colours and texture coordinates (OpenGL 1.5, section 2.11).
#pragma once

#include <array>
#include <vector>

#include "frame/draw.h"
#include "tests/reference/lighting.h"

namespace rc::reference {

struct Vertex {
  dvec4 clip;
  dvec4 clip_error;
  dvec4 eye;
  dvec4 normal, tangent, bitangent;  // in eye space
  Color color;                       // before lighting
  std::array<Lit, 2> lit;            // of the front and the back
  std::vector<dvec4> texcoords;      // of each unit, or of a lighting model's maps
  double fog_distance;
  double point_size;
};

std::vector<Vertex> process_vertices(const Draw& draw, const Precision& precision);

}  // namespace rc::reference
