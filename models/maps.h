// Reads and decodes the images of a model's materials, each once.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "models/source.h"

namespace rc::models {

class MapLoader {
 public:
  MapLoader(Assets& assets, std::set<std::string>& warnings)
      : assets_(assets), warnings_(warnings) {}

  // The material with its maps.
  ModelMaterial load(const MaterialSource& source);

 private:
  using ImageHandle = std::shared_ptr<const DecodedImage>;

  ImageHandle image_of(const MapSource& map);

  Assets& assets_;
  std::set<std::string>& warnings_;
  std::map<std::string, ImageHandle> images_;
  std::map<std::pair<ImageHandle, ImageHandle>, ImageHandle> with_opacity_;
};

}  // namespace rc::models
