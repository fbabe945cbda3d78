#include "models/gltf/accessor.h"

#include <algorithm>
#include <array>
#include <limits>

#include "models/parallel.h"
#include "models/source.h"

namespace rc::models {
namespace {

// Calls visit(a value of the component's type).
template <class Visit>
auto with_type(Accessor::Component component, Visit visit) {
  switch (component) {
    case Accessor::Component::int8: return visit(std::int8_t{});
    case Accessor::Component::uint8: return visit(std::uint8_t{});
    case Accessor::Component::int16: return visit(std::int16_t{});
    case Accessor::Component::uint16: return visit(std::uint16_t{});
    case Accessor::Component::uint32: return visit(std::uint32_t{});
    case Accessor::Component::float32: break;
  }
  return visit(float{});
}

int width_of(const std::string& type) {
  if (type == "MAT4") return 16;
  constexpr std::array<std::string_view, 4> names{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const auto* found = std::ranges::find(names, type);
  if (found == names.end()) throw InputError("must be a scalar, a vector or a 4x4 matrix");
  return static_cast<int>(found - names.begin()) + 1;
}

}  // namespace

Accessor::Component Accessor::component_of(const GltfJson& json) {
  const std::int64_t code = json["componentType"].count();
  if (code < 5120 || code > 5126 || code == 5124) throw InputError("has an unknown componentType");
  return static_cast<Component>(code);
}

Accessor Accessor::described_by(const GltfJson& json) {
  Accessor accessor{.count = static_cast<std::size_t>(json["count"].count()),
                    .width = width_of(json["type"].string()),
                    .component = component_of(json),
                    .is_normalized = json["normalized"].is_true()};
  accessor.stride = accessor.element_size();
  return accessor;
}

std::size_t Accessor::element_size() const {
  return width * with_type(component, [](auto value) { return sizeof value; });
}

void Accessor::read(std::span<const std::uint32_t> chosen, float* out, int out_width,
                    float padding) const {
  in_pieces(chosen.size(), [&](Piece piece) {
    with_type(component, [&]<class T>(T) {
      const bool is_scaled = is_normalized && sizeof(T) < 4;
      const auto one = static_cast<float>(std::numeric_limits<T>::max());
      float* next = out + piece.begin * out_width;
      for (std::size_t k = piece.begin; k < piece.end; ++k) {
        const char* element = bytes.view().data() + chosen[k] * stride;
        for (int i = 0; i < out_width; ++i, ++next) {
          *next = i < width ? read_little_endian<T>(element + i * sizeof(T)) : padding;
          if (is_scaled && i < width) *next = std::max(*next / one, -1.0F);
        }
      }
    });
  });
}

std::vector<float> Accessor::read_floats() const {
  std::vector<float> values(count * width);
  read(first_indices(count), values.data(), width, 0);
  return values;
}

Indices Accessor::read_indices() const {
  if (width != 1 || component == Component::float32) {
    throw InputError("has the wrong type for indices");
  }
  Indices indices = large_list<std::uint32_t>(count);
  with_type(component, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      const char* first = bytes.view().data();
      in_pieces(count, [&](Piece piece) {
        for (std::size_t i = piece.begin; i < piece.end; ++i) {
          indices[i] = read_little_endian<std::make_unsigned_t<T>>(first + i * stride);
        }
      });
    }
  });
  return indices;
}

}  // namespace rc::models
