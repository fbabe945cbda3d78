#include "scenes/textures/texture_recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.h"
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
          .field(
              "pattern", &R::pattern,
              [](const Node& pattern) { return &patterns()[pattern.choice(names_in(patterns()))]; })
          .field("faces", &R::faces, [&](const Node& list) { return read_faces(list, rules); })
          .field(
              "render", &R::render,
              [&](const Node& render) { return std::optional(read_render_target(name, render)); })
          .field("size", &R::size,
                 [](const Node& size) { return read_integer_pair(size, 1, limits::texture_side); })
          .field("alpha_file", &R::alpha_file, read_file_name)
          .field("scale", &R::scale, [](const Node& scale) { return read_transfer(scale, 1); })
          .field("bias", &R::bias, [](const Node& bias) { return read_transfer(bias, 0); })
          .field("format", &R::format, read_enum<TextureFormat>)
          .field("min_filter", &R::min_filter)
          .field("mag_filter", &R::mag_filter)
          .field("wrap", &R::wrap, read_wrap)
          .field("border", &R::border, read_fixed_color)
          .field("compare", &R::compare, read_enum<CompareFunc>)
          .field("anisotropy", &R::anisotropy,
                 [](const Node& most) { return read_integer(most, 1, 16); })
          .finish()
          .initial();
  check_recipe(recipe, node);
  return recipe;
}

std::vector<DecodedImage> load_pictures(const TextureRecipe& recipe, Assets& assets) {
  std::vector<DecodedImage> pictures;
  if (recipe.is_missing()) {
    DecodedImage white{Image({1, 1}), TextureFormat::rgb};
    white.image.at(0, 0) = Rgba8(255);
    pictures.assign(recipe.is_cube_map() ? 6 : 1, white);
    return pictures;
  }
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
    if (recipe.alpha_file && !recipe.alpha_file->path.empty())
      take_alpha(picture, *recipe.alpha_file, assets);
    transfer_pixels(picture, recipe.scale, recipe.bias);
  }
  const bool alike = std::ranges::count(pictures, pictures[0].format, &DecodedImage::format) ==
                     std::ssize(pictures);
  const TextureFormat format =
      recipe.format.value_or(alike ? pictures[0].format : TextureFormat::rgba);
  for (DecodedImage& picture : pictures) picture.format = format;
  return pictures;
}

TextureHandle rendered_texture(const TextureRecipe& recipe) {
  const RenderTarget& target = *recipe.render;
  const bool is_depth = target.buffer->is_depth();
  const TextureFormat natural = is_depth                               ? TextureFormat::luminance
                                : to_rgba8(target.background).a == 255 ? TextureFormat::rgb
                                                                       : TextureFormat::rgba;
  Texture texture{.sampler = static_cast<const Sampler&>(recipe),
                  .buffer = target.buffer,
                  .buffer_format = recipe.format.value_or(natural)};
  if (is_depth) {  // it has one level
    const bool is_linear = name_of(recipe.min_filter).starts_with("linear");
    texture.sampler.min_filter = is_linear ? MinFilter::linear : MinFilter::nearest;
  }
  return std::make_shared<const Texture>(std::move(texture));
}

}  // namespace rc
