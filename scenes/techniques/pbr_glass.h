#pragma once

#include "scenes/techniques/part_resources.h"

namespace rc {

// Draws a part that transmits light. A smooth, thin wall bends nothing, and is blended. Other glass
// is drawn as a solid, and the frame gives it a picture of what is behind.
class PbrGlass {
 public:
  // Marks the part as translucent, or as one that refracts. `is_rough` is whether it ever is.
  PbrGlass(PartResources& resources, bool is_rough);

  // The lengths in `shading` are the material's.
  void add(Pbr shading, Instance& instance) const;

  static constexpr float least_blurring_roughness = 0.05F;

 private:
  void measure_in_eye_space(const Instance& instance, Pbr& shading) const;

  bool refracts_;
  std::optional<float> cutoff_;
  glm::dmat3 applied_;  // to the file's mesh
  double file_unit_;    // in object space
};

}  // namespace rc
