#include "tests/differential/generator/random_scene.h"

#include <fmt/format.h>

#include "base/files.h"
#include "frame/texture.h"
#include "images/png.h"
#include "tests/differential/generator/dice.h"

namespace rc::test {
namespace {

namespace fs = std::filesystem;

// Noise over a gradient: every texel differs from its neighbours, and every mip level from the
// next.
std::string write_image(Dice& dice, ivec2 size, const fs::path& path) {
  const vec4 left = dice.vector<4>(), right = dice.vector<4>(), top = dice.vector<4>(-0.5F, 0.5F);
  const float noise = dice.real(0.05F, 0.4F);
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const vec2 at = vec2(x, y) / vec2(size);
      image.at(x, y) =
          to_rgba8(glm::mix(left, right, at.x) + top * at.y + dice.vector<4>(-noise, noise));
    }
  }
  write_file(path, encode_png(image, PngChannels::rgba));
  return path.filename();
}

std::string add_texture(Dice& dice, const fs::path& folder, Json& textures) {
  std::string name = fmt::format("t{}", textures.size());
  const auto side = [&] { return dice.chance() ? 1 << dice.integer(0, 6) : dice.integer(1, 70); };
  const ivec2 size{side(), side()};
  Json& texture = textures[name];
  const bool is_cube_map = dice.one_of("texture", {"file", "file", "file", "faces"}) == "faces";
  for (int face = 0; is_cube_map && face < 6; ++face) {
    texture["faces"].push_back(
        write_image(dice, ivec2(size.x), folder / fmt::format("{}-{}.png", name, face)));
  }
  if (!is_cube_map) texture["file"] = write_image(dice, size, folder / (name + ".png"));
  texture["format"] = dice.name<TextureFormat>("format");
  texture["min_filter"] = dice.name<MinFilter>("min_filter");
  texture["mag_filter"] = dice.name<MagFilter>("mag_filter");
  if (!is_cube_map) {
    texture["border"] = dice.numbers(4);
    texture["wrap"] = {dice.name<Wrap>("wrap.s"), dice.name<Wrap>("wrap.t")};
  }
  return name;
}

Json random_light(Dice& dice, float brightness) {
  Json light{{"ambient", dice.numbers(3, 0, brightness / 4)},
             {"diffuse", dice.numbers(3, 0, brightness)},
             {"specular", dice.numbers(3, 0, brightness)}};
  const std::string kind = dice.one_of("light", {"point", "directional", "spot"});
  const vec3 position = dice.vector<3>(-5, 5);
  const vec3 direction = dice.vector<3>(-1, 1) - position;
  if (kind != "point") light["direction"] = {direction.x, direction.y, direction.z};
  if (kind != "directional") light["position"] = {position.x, position.y, position.z};
  if (kind != "directional" && dice.chance()) {
    light["attenuation"] = {dice.real(0.3F, 1), dice.real(0, 0.1F), dice.real(0, 0.03F)};
  }
  if (kind == "spot") {
    light["cutoff"] = dice.real(10, 90);
    light["exponent"] = dice.chance() ? 0 : dice.real(0, 20);
  }
  return light;
}

Json random_object(Dice& dice, const std::vector<std::string>& textures) {
  Json object{{"mesh", random_mesh(dice)}, {"translate", dice.numbers(3, -0.7F, 0.7F)}};
  const float turn = object["mesh"].contains("positions") ? 20 : 180;
  object["rotate"] = dice.numbers(3, -turn, turn);
  object["scale"] = dice.numbers(3, 0.6F, 1.6F);
  if (dice.chance(0.2F)) object["scale"][0] = -1;
  object["material"] = {{"ambient", dice.numbers(3)},
                        {"diffuse", dice.numbers(4)},
                        {"specular", dice.numbers(3)},
                        {"emission", dice.numbers(3, 0, 0.2F)},
                        {"shininess", dice.real(0, dice.chance() ? 10 : 128)}};
  if (dice.chance(0.2F)) object["material"]["shininess"] = 0;
  // The same in every pass, since GL promises equal depths only then.
  Json clip_planes = Json::array();
  for (int count = dice.chance(0.25F) ? dice.integer(1, 6) : 0; count > 0; --count) {
    clip_planes.push_back(dice.numbers(4, -1, 1));
    clip_planes.back()[3] = dice.real(0, 1.5F);
  }
  for (int count = dice.integer(1, 2); count > 0; --count) {
    object["passes"].push_back(random_pass(dice, textures));
    object["passes"].back()["clip_planes"] = clip_planes;
  }
  return object;
}

Json random_image(Dice& dice) {
  const int grid = dice.chance(0.15F) ? dice.integer(2, 4) : 1;
  const ivec2 size = vec2{dice.real(130, 210), dice.real(100, 150)} / static_cast<float>(grid);
  return {{"size", {size.x, size.y}},
          {"background", dice.numbers(4)},
          {"samples", grid * grid},
          {"msaa", std::stoi(dice.one_of("msaa", {"1", "1", "1", "4"}))}};
}

}  // namespace

fs::path write_random_scene(std::uint32_t seed, Theme theme, const fs::path& folder,
                            Choices& choices) {
  Dice dice(seed);
  Json scene{{"image", random_image(dice)},
             {"camera",
              {{"position", {dice.real(-1, 1), dice.real(-1, 1), 4}},
               {"near", dice.real(0.3F, 2.5F)},
               {"far", dice.real(4.5F, 30)}}},
             {"ambient", dice.numbers(3, 0, 0.3F)}};
  const std::string lens = dice.one_of("camera", {"fov", "fov", "fov", "ortho"});
  scene["camera"][lens] = lens == "fov" ? dice.real(30, 90) : dice.real(3, 6);
  const int lights = dice.chance(0.2F) ? 8 : dice.integer(1, 3);

  for (int i = 0; i < lights; ++i) {
    scene["lights"].push_back(random_light(dice, lights == 8 ? 0.4F : 1));
  }
  std::vector<std::string> textures;
  for (int count = dice.integer(1, 3); count > 0; --count) {
    textures.push_back(add_texture(dice, folder, scene["textures"]));
  }
  for (int count = dice.integer(1, 3); count > 0; --count) {
    scene["objects"].push_back(random_object(dice, textures));
  }
  add_theme(dice, theme, scene);

  choices = dice.choices;
  write_file(folder / "scene.json", scene.dump(1));
  return folder / "scene.json";
}

}  // namespace rc::test
