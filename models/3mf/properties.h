// What a 3MF's triangles can point to: the core's base materials, and the materials extension.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/3mf/package.h"
#include "models/formats/xml.h"
#include "models/source.h"

namespace rc::models {

struct Property3mf {
  // In place of a material, for a triangle whose corners have colours.
  static constexpr std::uint32_t painted = no_index - 1;

  std::uint32_t material = no_index;
  std::optional<vec4> color;
  std::optional<vec2> uv;
};

// Those of one model file.
class Properties3mf {
 public:
  Properties3mf(const Package& package, const Reading& reading,
                std::vector<MaterialSource>& materials)
      : package_(package), reading_(reading), materials_(materials) {}

  // False if the element is none of theirs.
  bool read(std::string_view name, const XmlTag& tag);

  Property3mf at(std::string_view group, std::string_view index) const;

 private:
  std::uint32_t add_material(std::string_view name, const vec4& color);
  vec4 color_of(const Property3mf& property) const;
  void add_texture(const XmlTag& tag);
  Property3mf base(const XmlTag& tag);
  Property3mf composite(std::string_view shares);
  Property3mf layered(std::string_view indices);

  const Package& package_;
  const Reading& reading_;
  std::vector<MaterialSource>& materials_;
  std::map<std::string, std::vector<Property3mf>, std::less<>> groups_;
  std::map<std::string, std::uint32_t, std::less<>> textures_;
  std::map<std::string, std::optional<FileBytes>> images_;
  std::map<std::string, std::vector<PbrFactors>, std::less<>> finishes_;
  std::map<std::string, std::string> group_;  // the attributes of the one that is being read
};

}  // namespace rc::models
