#include "images/jpeg.h"

#include "images/stb_write.h"

namespace rc {

std::string encode_jpeg(const Image& image, int quality, std::string_view comment) {
  std::string jpeg;
  const auto append = [](void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_jpg_to_func(append, &jpeg, image.width, image.height, 4, image.pixels.data(), quality);

  constexpr std::size_t jfif_end = 20;  // that segment must come first
  const std::size_t length = comment.size() + 2;
  std::string segment{'\xFF', '\xFE', static_cast<char>(length >> 8), static_cast<char>(length)};
  jpeg.insert(jfif_end, segment.append(comment));
  return jpeg;
}

}  // namespace rc
