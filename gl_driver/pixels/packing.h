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
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<dvec4> colors);
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer,
            std::span<PackedSample> colors);
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer, std::span<double> depths);
void unpack(const SourceImage& image, ivec3 at, const Transfer& transfer,
            std::span<std::uint8_t> stencils);

// Section 4.3.2. Luminance is the sum of red, green and blue. Depths and stencils that share groups
// are packed in that order.
void pack(std::span<const Rgba8> colors, const Transfer& transfer, const DestinationImage& image,
          ivec3 at);
void pack(std::span<const dvec4> colors, const Transfer& transfer, const DestinationImage& image,
          ivec3 at);
void pack(std::span<const PackedSample> colors, const Transfer& transfer,
          const DestinationImage& image, ivec3 at);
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

// Whether each group has the very bytes of a texel of this format, and keeps them.
bool are_texels_groups(const InternalFormat& format, const PixelLayout& layout,
                       const Transfer& transfer);

// Calls visit(Value{}) with the type of each value that such pixels have, in the order of packing.
template <class Visit>
void for_each_value_of(PixelKind kind, bool has_bytes, const Visit& visit) {
  if (kind <= PixelKind::color_index) has_bytes ? visit(Rgba8()) : visit(dvec4());
  if (kind >= PixelKind::depth) visit(0.0);
  if (kind == PixelKind::stencil || kind == PixelKind::depth_stencil) visit(std::uint8_t());
}

// The same, with the quickest type that takes pixels to or from an image of this format.
template <class Visit>
void for_each_value_between(const InternalFormat& format, const PixelLayout& layout,
                            const Transfer& transfer, const Visit& visit) {
  if (are_texels_groups(format, layout, transfer)) return visit(PackedSample());
  for_each_value_of(layout.encoding.format.kind, format.has_bytes(), visit);
}

}  // namespace rc::gl
