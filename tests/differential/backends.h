// For tests whose answer is known, and the same on every backend.
#pragma once

#include <string>

#include "raster/rasterizer.h"
#include "tests/gl_backend/fixture.h"

namespace rc::test {

inline std::vector<std::string> backend_names() {
  std::vector<std::string> names = gl_backends();
  names.emplace_back("raster");
  return names;
}

inline Backend& backend_named(const std::string& name) {
  if (name != "raster") {
    return backend_on(name == "osmesa" ? gl::Platform::osmesa : gl::Platform::egl);
  }
  static const auto rasterizer = raster::make_backend();
  return *rasterizer;
}

// Declares `backend`, and runs the rest of the test once on each.
#define ON_EACH_BACKEND                                                    \
  Backend& backend = backend_named(GENERATE(from_range(backend_names()))); \
  CAPTURE(backend.name())

inline TexelsHandle make_buffer(BufferFormat format, ivec2 size, int samples = 1) {
  return std::make_shared<Texels>(format, size, samples);
}

inline TextureHandle texture_of(TexelsHandle buffer, TextureFormat format,
                                const Sampler& sampler = {MinFilter::nearest, MagFilter::nearest}) {
  return std::make_shared<const Texture>(
      Texture{.texels = std::move(buffer), .sampler = sampler, .format = format});
}

inline Image checked_render(Backend& backend, const Frame& frame) {
  validate(frame);
  return render(backend, frame);
}

// A character for each pixel, and a bar after each row: '#' where red is over a half.
inline std::string sketch(const Image& image) {
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) text += image.at(x, y).r > 127 ? '#' : '.';
    text += '|';
  }
  return text;
}

}  // namespace rc::test
