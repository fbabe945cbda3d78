// Reads and decodes the images of a model's materials, each once and side by side.
#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "models/source.h"

namespace rc::models {

class MapImages {
 public:
  using Handle = std::shared_ptr<const DecodedImage>;

  explicit MapImages(const Reading& reading) : reading_(reading) {}

  // Throws an InputError if the file is missing, unless that is allowed.
  void request(const MapSource& map);
  void decode();

  // Null for a file that is missing.
  Handle get(const MapSource& map) const;

  // These make other images of them, each once. A null stands for white.
  Handle grey_of(const Handle& image, ImageChannel channel);
  Handle with_levels(const Handle& image, float bias, float gain);
  Handle with_opacity(const Handle& color, const Handle& grey);
  Handle with_scaled_slopes(const Handle& normals, float scale);
  Handle metallic_roughness(const Handle& metallic, const Handle& roughness);
  Handle roughness_of(const Handle& glossiness, float scale);

 private:
  enum class Recipe { grey, levels, opacity, slopes, metallic_roughness, glossiness };

  // Each texel is mix(a's, b's). The first two arguments tell one `mix` from another.
  template <class Mix>
  Handle derived(Recipe recipe, std::array<float, 2> numbers, const Handle& a, const Handle& b,
                 Mix mix);

  struct Entry {
    std::string name;
    FileBytes bytes;
    Handle image;
  };

  const Reading& reading_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_name_;
  std::map<const MapSource*, std::size_t> by_map_;
  std::map<std::tuple<Recipe, Handle, Handle, std::array<float, 2>>, Handle> derived_;
};

// Exporters write both kinds as a bump map.
bool looks_like_normal_map(const Image& image);

}  // namespace rc::models
