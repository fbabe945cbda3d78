// MTL files: the materials of an OBJ.
#pragma once

#include <map>
#include <set>
#include <string>

#include "models/source.h"

namespace rc::models {

class MtlLibraries {
 public:
  // Materials are added to `used` as they are asked for.
  MtlLibraries(const Reading& reading, std::vector<MaterialSource>& used)
      : reading_(reading), used_(used) {}

  // What follows `mtllib`: one name with spaces in it, or several names.
  void read(std::string_view names);

  std::optional<std::size_t> use(const std::string& name);

 private:
  void read_library(std::string_view name);

  const Reading& reading_;
  std::vector<MaterialSource>& used_;
  std::set<std::filesystem::path> files_;
  bool lacks_a_file_ = false;
  std::map<std::string, MaterialSource> defined_;
  std::map<std::string, std::optional<std::size_t>> numbers_{{"", std::nullopt}};
};

}  // namespace rc::models
