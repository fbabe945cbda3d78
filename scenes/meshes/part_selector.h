// An object's `only` and `hide`: globs that choose parts, by their own or a parent node's name.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scenes/document/document.h"
#include "scenes/meshes/mesh_library.h"

namespace rc {

class PartSelector {
 public:
  // `whole` with only the parts that show, which may be none.
  AssetHandle select(const AssetHandle& whole, const std::optional<Node>& only,
                     const std::optional<Node>& hide);

  // An option gives its glob to every model of the scene, so it need match in only one of them.
  void refuse_unmatched_globs() const;

 private:
  struct Glob {
    Node place;  // the first
    std::set<AssetHandle> tried_on;
    bool has_matched = false;
  };

  // For each part, whether one of `globs` matches it.
  std::vector<bool> match(const std::vector<Node>& globs, const AssetHandle& asset);

  std::map<std::string, Glob> globs_;
};

}  // namespace rc
