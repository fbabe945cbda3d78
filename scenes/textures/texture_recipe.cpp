#include "scenes/textures/texture_recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scenes/read/values.h"

namespace rc {
namespace {

NamedFile read_named_file(const Node& node, const AssetRules& rules) {
  if (!rules.allow_missing || node.file_exists()) return {node, node.file()};
  node.warn(fmt::format("cannot find {}, so it is left out", in_quotes(node.string())));
  return {node};
}

std::vector<NamedFile> read_faces(const Node& node, const AssetRules& rules) {
  std::vector<NamedFile> faces;
  for (const Node& face : node.list(6, 6, "files (+x -x +y -y +z -z)")) {
    faces.push_back(read_named_file(face, rules));
  }
  return faces;
}

const Pattern* read_pattern(const Node& node) {
  return &patterns()[node.choice(names_in(patterns()))];
}

std::array<Wrap, 2> read_wrap(const Node& node) {
  const std::vector<Node> axes =
      node.is_list() ? node.list(2, 2, "modes") : std::vector{node, node};
  return {read_enum<Wrap>(axes[0]), read_enum<Wrap>(axes[1])};
}

// Fewer than four numbers leave alpha as it is.
vec4 read_transfer(const Node& node, float neutral) {
  if (node.is_number()) return {vec3(node.number()), neutral};
  const std::size_t length = node.list(3, 4, "numbers, or one number").size();
  const vec4 value = read_fixed_vector(node, length);
  return length == 4 ? value : vec4(vec3(value), neutral);
}

void check_recipe(const TextureRecipe& recipe, const Node& node) {
  Fields fields(node);
  const auto has = [&](std::string_view key) { return fields.find(key).has_value(); };
  if (has("file") + has("pattern") + has("faces") + has("render") != 1) {
    node.fail(R"(needs one, and only one, of "file", "pattern", "faces" and "render")");
  }
  if (recipe.size && recipe.render) node.fail(R"(put "size" inside "render")");
  if (recipe.size && recipe.pattern == nullptr) node.fail("only a pattern takes a \"size\"");
  fields.refuse_both({"render"}, {"alpha_file", "scale", "bias"});
  const bool is_depth = recipe.render && recipe.render->buffer->is_depth();
  if (recipe.compare && !is_depth) {
    fields.find("compare")->fail(R"(is for a depth texture, whose "render" has "depth": true)");
  }
  if (is_depth && recipe.format && recipe.format != TextureFormat::luminance &&
      recipe.format != TextureFormat::intensity && recipe.format != TextureFormat::alpha) {
    fields.find("format")->fail_expecting("luminance, intensity or alpha for a depth texture");
  }
  if (recipe.anisotropy > 1 && (is_depth || recipe.is_cube_map())) {
    fields.find("anisotropy")->fail("is only for 2D textures of colours");
  }
  if (!recipe.is_cube_map()) return;
  if (recipe.size && recipe.size->x != recipe.size->y) {
    node.fail("a cube map's faces are square; give \"size\" the same number twice");
  }
  if (has("border") || (has("wrap") && std::ranges::count(recipe.wrap, Wrap::clamp_to_edge) < 2)) {
    node.warn(R"("wrap" and "border" are ignored; a cube map always uses clamp_to_edge)");
  }
}

}  // namespace

bool TextureRecipe::is_missing() const {
  const auto is_absent = [](const NamedFile& named) { return named.path.empty(); };
  return (file && is_absent(*file)) || std::ranges::any_of(faces, is_absent);
}

TextureRecipe read_recipe(std::string_view name, const Node& node, const AssetRules& rules) {
  const auto read_file_name = [&](const Node& file) { return read_named_file(file, rules); };
  using R = TextureRecipe;
  R recipe =
      Section<R>(node)
          .field("file", &R::file, read_file_name)
          .field("pattern", &R::pattern, read_pattern)
          .field("faces", &R::faces, [&](const Node& list) { return read_faces(list, rules); })
          .field("render", &R::render,
                 [&](const Node& render) { return read_render_target(name, render); })
          .field("size", &R::size, read_texture_size)
          .field("alpha_file", &R::alpha_file, read_file_name)
          .field("scale", &R::scale, [](const Node& scale) { return read_transfer(scale, 1); })
          .field("bias", &R::bias, [](const Node& bias) { return read_transfer(bias, 0); })
          .field("format", &R::format, read_enum<TextureFormat>)
          .field("min_filter", &R::min_filter)
          .field("mag_filter", &R::mag_filter)
          .field("wrap", &R::wrap, read_wrap)
          .field("border", &R::border, read_fixed_color)
          .field("compare", &R::compare, read_enum<CompareFunc>)
          .field("anisotropy", &R::anisotropy, integer_between(1, 16))
          .finish()
          .initial();
  check_recipe(recipe, node);
  return recipe;
}

}  // namespace rc
