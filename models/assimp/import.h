// FBX, Collada, 3DS and glTF 1.0, which Assimp reads in a process of its own.
#pragma once

#include <string>
#include <vector>

#include "models/source.h"

namespace rc::models {

struct AssimpFile {
  std::string name;
  std::string bytes;
};

// All that Assimp can open. The first is the model, and its name's extension tells the format.
using AssimpFiles = std::vector<AssimpFile>;

ModelSource import_with_assimp(AssimpFiles files, const Reading& reading);

}  // namespace rc::models
