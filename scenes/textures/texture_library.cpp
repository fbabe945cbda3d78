#include "scenes/textures/texture_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/spelling.h"
#include "scenes/read/values.h"
#include "scenes/textures/patterns/pattern.h"

namespace rc {
namespace {

struct NamedFile {
  Node node;
  std::filesystem::path path;
};

struct TextureRecipe : Sampler {
  std::optional<NamedFile> file;
  const Pattern* pattern = nullptr;
  std::vector<NamedFile> faces;
  std::optional<ivec2> size;
  std::optional<NamedFile> alpha_file;
  vec4 scale{1};
  vec4 bias{0};
  std::optional<TextureFormat> format;
};

NamedFile read_named_file(const Node& node) { return {node, node.file()}; }

std::vector<NamedFile> read_faces(const Node& node) {
  std::vector<NamedFile> faces;
  for (const Node& face : node.list(6, 6, "files (+x -x +y -y +z -z)")) {
    faces.push_back(read_named_file(face));
  }
  return faces;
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

TextureRecipe read_recipe(const Node& node) {
  using R = TextureRecipe;
  R recipe =
      Section<R>(node)
          .field("file", &R::file, read_named_file)
          .field("pattern", &R::pattern,
                 [](const Node& name) { return &patterns()[name.choice(names_in(patterns()))]; })
          .field("faces", &R::faces, read_faces)
          .field("size", &R::size,
                 [](const Node& size) { return read_integer_pair(size, 1, limits::texture_side); })
          .field("alpha_file", &R::alpha_file, read_named_file)
          .field("scale", &R::scale, [](const Node& scale) { return read_transfer(scale, 1); })
          .field("bias", &R::bias, [](const Node& bias) { return read_transfer(bias, 0); })
          .field("format", &R::format, read_enum<TextureFormat>)
          .field("min_filter", &R::min_filter)
          .field("mag_filter", &R::mag_filter)
          .field("wrap", &R::wrap, read_wrap)
          .field("border", &R::border, read_fixed_color)
          .finish()
          .initial();
  if (recipe.file.has_value() + (recipe.pattern != nullptr) + !recipe.faces.empty() != 1) {
    node.fail(R"(needs one, and only one, of "file", "pattern" and "faces")");
  }
  if (recipe.size && recipe.pattern == nullptr) node.fail("only a pattern takes a \"size\"");
  return recipe;
}

DecodedImage decode_named(const NamedFile& file, Assets& assets) {
  return file.node.blame([&] { return decode_image(assets.read(file.path), file.path.string()); });
}

void take_alpha(DecodedImage& picture, const NamedFile& file, Assets& assets) {
  const Image alpha = decode_named(file, assets).image;
  if (alpha.size() != picture.image.size()) {
    file.node.fail(fmt::format("is {}x{}, but the colours are {}x{}; make them one size",
                               alpha.width, alpha.height, picture.image.width,
                               picture.image.height));
  }
  for (std::size_t i = 0; i < alpha.pixels.size(); ++i) {
    picture.image.pixels[i].a = alpha.pixels[i].r;
  }
  picture.format = TextureFormat::rgba;
}

void transfer_pixels(DecodedImage& picture, const vec4& scale, const vec4& bias) {
  if (scale == vec4(1) && bias == vec4(0)) return;
  std::array<Rgba8, 256> table;
  for (int level = 0; level < 256; ++level) table[level] = to_rgba8(level / 255.0F * scale + bias);
  for (Rgba8& texel : picture.image.pixels) {
    texel = {table[texel.r].r, table[texel.g].g, table[texel.b].b, table[texel.a].a};
  }
  for (std::uint16_t& red : picture.deep_red) {
    red = std::lrint(std::clamp(red * double{scale.r} + bias.r * 65535.0, 0.0, 65535.0));
  }
}

std::vector<DecodedImage> load_pictures(const TextureRecipe& recipe, Assets& assets) {
  std::vector<DecodedImage> pictures;
  if (recipe.pattern != nullptr) {
    pictures = draw_pattern(*recipe.pattern, recipe.size.value_or(recipe.pattern->size));
  }
  if (recipe.file) pictures.push_back(decode_named(*recipe.file, assets));
  for (const NamedFile& face : recipe.faces) {
    const ivec2 size = pictures.emplace_back(decode_named(face, assets)).image.size();
    if (size == ivec2(pictures[0].image.width)) continue;
    face.node.fail(
        fmt::format("is {}x{}; a cube map's faces must be squares of one size", size.x, size.y));
  }
  for (DecodedImage& picture : pictures) {
    if (recipe.alpha_file) take_alpha(picture, *recipe.alpha_file, assets);
    transfer_pixels(picture, recipe.scale, recipe.bias);
  }
  const bool alike = std::ranges::count(pictures, pictures[0].format, &DecodedImage::format) ==
                     std::ssize(pictures);
  const TextureFormat format =
      recipe.format.value_or(alike ? pictures[0].format : TextureFormat::rgba);
  for (DecodedImage& picture : pictures) picture.format = format;
  return pictures;
}

}  // namespace

void TextureLibrary::define(const Node& section) {
  for (const auto& [name, node] : section.members()) {
    const TextureRecipe recipe = read_recipe(node);
    const bool is_cube_map = recipe.pattern != nullptr ? recipe.pattern->faces == 6 : !recipe.file;
    if (is_cube_map && recipe.size && recipe.size->x != recipe.size->y) {
      node.fail("a cube map's faces are square; give \"size\" the same number twice");
    }
    const bool states_wrap = Fields(node).find("wrap").has_value();
    if (is_cube_map &&
        (Fields(node).find("border") ||
         (states_wrap && std::ranges::count(recipe.wrap, Wrap::clamp_to_edge) < 2))) {
      node.warn(R"("wrap" and "border" are ignored; a cube map always uses clamp_to_edge)");
    }
    const auto load = [this, recipe] { return load_pictures(recipe, assets_); };
    named_.try_emplace(name, load, recipe, is_cube_map);
  }
}

TextureSource& TextureLibrary::named(const Node& name) {
  const auto found = named_.find(name.string());
  if (found != named_.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(named_.size());
  for (const auto& entry : named_) names.push_back(entry.first);
  name.fail(fmt::format("unknown texture {}; {}", in_quotes(name.string()),
                        names.empty()
                            ? R"(define it under "textures", as {"file": ...} or {"pattern": ...})"
                            : suggest(name.string(), names)));
}

TextureSource& TextureLibrary::named_2d(const Node& name) {
  TextureSource& source = named(name);
  if (source.is_cube_map()) name.fail("names a cube map, which only a pass's units can use");
  return source;
}

TextureSource& TextureLibrary::shared(const void* origin, const Sampler& sampler,
                                      const TextureSource::Load& load) {
  const SharedKey key(origin, sampler.min_filter, sampler.mag_filter, sampler.wrap);
  return shared_.try_emplace(key, load, sampler).first->second;
}

TextureSource& TextureLibrary::of_model(const ModelMap& map) {
  return shared(map.image.get(), map.sampler,
                [image = map.image] { return std::vector<DecodedImage>(1, *image); });
}

TextureSource& TextureLibrary::of_pattern(std::string_view name, const Sampler& sampler) {
  const Pattern* pattern = &patterns()[choose(name, names_in(patterns()))];
  return shared(pattern, sampler, [pattern] { return draw_pattern(*pattern, pattern->size); });
}

}  // namespace rc
