// Between a program's pixels and ours, a run of a row at a time. `at` is the run's first group.
#pragma once

#include <cstdint>
#include <span>

#include "gl_driver/pixels/layout.h"
#include "gl_driver/pixels/transfer.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

// Sections 3.6.4 and 3.6.5. The image must have what is asked for.
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<Rgba8> colors);
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<double> depths);
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer,
            std::span<std::uint8_t> stencils);

// Section 4.3.2. Luminance is the sum of red, green and blue. Depths and stencils that share groups
// are packed in that order.
void pack(std::span<const Rgba8> colors, const Transfer& transfer, const DestinationImage& image,
          ivec3 at);
void pack(std::span<const double> depths, const Transfer& transfer, const DestinationImage& image,
          ivec3 at);
void pack(std::span<const std::uint8_t> stencils, const Transfer& transfer,
          const DestinationImage& image, ivec3 at);

// Packs an area of a settled store.
template <class Value>
void pack_area(ImageStore& store, const Rect& area, const Transfer& transfer,
               const DestinationImage& image, ivec3 at) {
  store.read_rows<Value>(area, [&](int y, std::span<Value> row) {
    pack(std::span<const Value>(row), transfer, image, at + ivec3(0, y, 0));
  });
}

// Calls visit(Value{}) with the type of each value that such pixels have, in the order of packing.
template <class Visit>
void for_each_value_of(PixelKind kind, const Visit& visit) {
  if (kind <= PixelKind::color_index) visit(Rgba8());
  if (kind >= PixelKind::depth) visit(0.0);
  if (kind == PixelKind::stencil || kind == PixelKind::depth_stencil) visit(std::uint8_t());
}

}  // namespace rc::gl
