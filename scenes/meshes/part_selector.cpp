#include "scenes/meshes/part_selector.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <string_view>

#include "base/spelling.h"
#include "base/text.h"

namespace rc {
namespace {

std::vector<Node> globs_in(const std::optional<Node>& node) {
  if (!node) return {};
  return node->is_list() ? node->list() : std::vector{*node};
}

// A name such as "meshes[0].1" must match itself, though it reads as a glob too.
bool glob_matches(const std::string& glob, const std::string& name) {
  return name == glob || fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

// Of the parts, and of the nodes above them.
void add_names(const MeshAsset& asset, std::set<std::string_view>& names) {
  for (const ModelGeometry::Part& part : asset.parts) names.insert(part.name);
  std::vector<bool> is_seen(asset.nodes.size());
  for (std::optional<std::uint32_t> node : asset.part_nodes) {
    for (; node && !is_seen[*node]; node = asset.nodes[*node].parent) {
      is_seen[*node] = true;
      names.insert(asset.nodes[*node].name);
    }
  }
  names.erase("");
}

}  // namespace

std::vector<bool> PartSelector::match(const std::vector<Node>& globs, const AssetHandle& asset) {
  std::vector<bool> is_matched(asset->parts.size());
  for (const Node& place : globs) {
    const std::string& text = place.string();
    Glob& glob = globs_.try_emplace(text, Glob{place}).first->second;
    glob.tried_on.insert(asset);
    std::vector<bool> is_under_match;
    is_under_match.reserve(asset->nodes.size());
    for (const ModelNode& node : asset->nodes) {
      is_under_match.push_back((node.parent && is_under_match[*node.parent]) ||
                               glob_matches(text, node.name));
    }
    for (std::size_t i = 0; i < asset->part_nodes.size(); ++i) {
      if (is_under_match[asset->part_nodes[i]] || glob_matches(text, asset->parts[i].name)) {
        is_matched[i] = glob.has_matched = true;
      }
    }
  }
  return is_matched;
}

AssetHandle PartSelector::select(const AssetHandle& whole, const std::optional<Node>& only,
                                 const std::optional<Node>& hide) {
  if (!whole->is_model) {
    (only ? only : hide)->fail(R"(only a model has named parts; the mesh needs a "file")");
  }
  const std::vector<Node> wanted = globs_in(only);
  const std::vector<bool> is_wanted = match(wanted, whole);
  const std::vector<bool> is_hidden = match(globs_in(hide), whole);
  auto shown = std::make_shared<MeshAsset>(*whole);
  shown->whole = whole;
  std::erase_if(shown->parts, [&](const ModelGeometry::Part& part) {
    return is_hidden[part.number] || !(wanted.empty() || is_wanted[part.number]);
  });
  shown->triangles = 0;
  for (const ModelGeometry::Part& part : shown->parts) {
    shown->triangles += static_cast<std::int64_t>(part.mesh->primitive_count());
  }
  return shown;
}

void PartSelector::refuse_unmatched_globs() const {
  for (const auto& [text, glob] : globs_) {
    if (glob.has_matched) continue;
    std::set<std::string_view> names;
    for (const AssetHandle& asset : glob.tried_on) add_names(*asset, names);
    glob.place.fail(fmt::format("{} matches no part, nor a node that holds one; {}",
                                in_quotes(text),
                                printable(suggest(text, std::vector(names.begin(), names.end())))));
  }
}

}  // namespace rc
