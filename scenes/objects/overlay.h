#pragma once

#include "frame/mesh.h"
#include "scenes/animated.h"
#include "scenes/objects/draw_list.h"
#include "scenes/textures/texture_library.h"

namespace rc {

struct Overlay {
  std::string label;
  TextureHandle texture;
  dvec4 rect{0, 0, 1, 1};  // left, top, width and height, in fractions of the image
  MeshHandle plane;
};

std::vector<Animated<Overlay>> read_overlays(const Node& list, TextureLibrary& textures);

void draw_overlay(const Overlay& overlay, DrawList& draws);

}  // namespace rc
