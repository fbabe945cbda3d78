#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/file_bytes.h"
#include "models/gltf/json.h"
#include "models/meshes/primitive.h"

namespace rc::models {

// Elements of one type, which are known to lie within `bytes`.
struct Accessor {
  enum class Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

  FileBytes bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  int width = 1;  // components in an element
  Component component = Component::float32;
  bool is_normalized = false;

  // All but `bytes`, for elements that are packed.
  static Accessor described_by(const GltfJson& json);
  static Component component_of(const GltfJson& json);

  std::size_t element_size() const;

  // The chosen elements, each cut or padded to `out_width` floats.
  void read(std::span<const std::uint32_t> chosen, float* out, int out_width, float padding) const;

  template <class Vector>
  std::vector<Vector> read(std::span<const std::uint32_t> chosen, float padding = 0) const {
    std::vector<Vector> values = large_list<Vector>(chosen.size());
    read(chosen, reinterpret_cast<float*>(values.data()), sizeof(Vector) / sizeof(float), padding);
    return values;
  }

  std::vector<float> read_floats() const;
  Indices read_indices() const;  // throws unless they are whole scalars
};

}  // namespace rc::models
