// The content of the model files that the benchmark loads. Each is a rippled ring.
#pragma once

#include <string>

namespace rc::bench {

// A million triangles. The first two have normals and UVs.
std::string large_glb();
std::string large_obj();
std::string large_stl();

// 16,000 triangles.
std::string small_glb();

// The same, and a 2048² JPEG for each of the five maps of glTF's material.
std::string textured_glb();

}  // namespace rc::bench
