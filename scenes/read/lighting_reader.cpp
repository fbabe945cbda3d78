#include "scenes/read/lighting_reader.h"

#include <fmt/format.h>

#include <array>

#include "base/limits.h"
#include "scenes/environment/environment_file.h"
#include "scenes/environment/studio_sky.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

Animated<double> read_cutoff(const Node& node) {
  return node.is_number() && node.number() == no_cone ? no_cone : Range{0, 90}(node);
}

int read_shadow_size(const Node& node) {
  if (!node.is_list()) return read_integer(node, 1, limits::texture_side);
  const ivec2 sides = read_texture_size(node);
  if (sides.x != sides.y) node.fail("a shadow map is square; give one number");
  return sides.x;
}

Animated<ShadowSettings> read_shadow(const Node& node) {
  if (!node.is_object()) return {};
  return Section<ShadowSettings>(node)
      .field("size", &ShadowSettings::size, read_shadow_size)
      .field("softness", &ShadowSettings::softness, Range{0, 64})
      .finish();
}

Animated<WorldLight> read_light(const Node& node) {
  Section<WorldLight> section(node);
  section.field("position", &WorldLight::position, read_vec3)
      .field("direction", &WorldLight::direction, read_vec3)
      .field("cutoff", &WorldLight::cutoff, read_cutoff)
      .field("exponent", &WorldLight::exponent, Range{0, 128})
      .field("ambient", &WorldLight::ambient, read_color)
      .field("diffuse", &WorldLight::diffuse, read_color)
      .field("specular", &WorldLight::specular, read_color)
      .field("attenuation", &WorldLight::attenuation, read_vec3)
      .field("intensity", &WorldLight::intensity, not_negative);
  const auto shadow = section.find("shadow");
  if (shadow && read_switch(*shadow)) section.field("shadow", &WorldLight::shadow, read_shadow);
  Animated<WorldLight> animated = section.finish();
  const WorldLight& light = animated.initial();
  const bool is_spot = light.position && light.direction;
  if (!is_spot && (light.cutoff || light.exponent)) {
    node.fail(R"(a spot light needs both "position" and "direction")");
  }
  if (light.shadow &&
      (!light.direction || (is_spot && light.cutoff.value_or(no_cone) == no_cone))) {
    shadow->fail(
        R"(only a directional or a spot light casts one; give the light a "direction", and a "cutoff" if it has a "position")");
  }
  if (is_spot && !light.cutoff) {
    node.warn("without a \"cutoff\", this is a point light and its direction is ignored");
  }
  return animated;
}

EnvironmentHandle read_environment_file(const Node& node, bool is_visible, Assets& assets) {
  const std::filesystem::path path = node.file();
  Panorama panorama =
      node.blame([&] { return decode_panorama(assets.open(path).view(), path.string()); });
  if (std::abs(panorama.size.x - 2 * panorama.size.y) > 1 + panorama.size.x / 50) {
    node.warn(
        fmt::format("the picture is {}x{}, but is taken as equirectangular, which is twice "
                    "as wide as it is high",
                    panorama.size.x, panorama.size.y));
  }
  return make_environment(std::move(panorama), is_visible);
}

}  // namespace

Animated<std::vector<WorldLight>> read_lights(const Node& node) {
  return list_of(limits::lights, "lights", read_light)(node);
}

Animated<Surroundings> read_environment(const Node& node, Assets& assets) {
  Section<Surroundings> section(node);
  const auto file = section.find("file");
  const auto pattern = section.find("pattern");
  Animated<Surroundings> surroundings =
      section.field("color", &Surroundings::color, read_color)
          .field("intensity", &Surroundings::intensity, not_negative)
          .field("rotate", &Surroundings::rotate, any_number)
          .field("from_camera", &Surroundings::from_camera)
          .field("visible", &Surroundings::visible)
          .finish();
  if (file && pattern) node.fail(R"(give "file" or "pattern", not both)");
  if (!file && !pattern && !section.find("color")) {
    node.fail(R"(needs a "file", a "pattern" or a "color")");
  }
  EnvironmentHandle& map = surroundings.initial().map;
  if (file) map = read_environment_file(*file, surroundings.initial().visible, assets);
  if (pattern) {
    pattern->choice(std::array<std::string_view, 1>{"studio"});
    map = studio_environment();
  }
  return surroundings;
}

Animated<Floor> read_floor(const Node& node) {
  if (!node.is_object()) return read_switch(node) ? Floor() : Floor{0};
  return Section<Floor>(node).field("opacity", &Floor::opacity, zero_to_one).finish();
}

}  // namespace rc
