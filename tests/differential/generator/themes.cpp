// Each theme rewrites a plain random scene.
#include "tests/differential/generator/dice.h"

namespace rc::test {
namespace {

template <class Visit>
void for_each_pass(Json& scene, Visit visit) {
  for (Json& object : scene["objects"]) {
    if (!object.contains("passes")) continue;
    for (Json& pass : object["passes"]) visit(object, pass);
  }
}

void add_cutouts(Dice& dice, Json& scene) {
  scene["textures"]["disc"] = {
      {"pattern", "spot"},
      {"scale", {4, 4, 4, 4}},
      {"bias", {-1.5, -1.5, -1.5, -1.5}},
      {"format", dice.one_of("cutout", {"rgba", "alpha", "intensity"})},
      {"min_filter", dice.one_of("cutout.min_filter", {"linear", "linear_mipmap_linear"})}};
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) {
    pass["units"] = {{{"texture", "disc"}, {"env", "replace"}}};
    pass["alpha_test"] = {{"func", dice.one_of("cutout.func", {"less", "gequal", "greater"})},
                          {"ref", dice.real(0.2F, 0.8F)}};
  });
}

void use_technique(Dice& dice, Json& scene, Json& object) {
  const std::string technique =
      dice.one_of("technique", {"lambert", "blinn-phong-vertex", "phong-vertex", "phong",
                                "blinn-phong", "cook-torrance", "color-shift", "normal-map"});
  object.erase("passes");
  object["technique"] = technique;
  Json& material = object["material"];
  material["roughness"] = dice.real(0.2F, 0.8F);
  material["ior"] = dice.real(1.2F, 20);
  if (dice.chance() && scene["textures"]["t0"].contains("file")) material["base_map"] = "t0";
  if (technique != "normal-map") return;
  scene["textures"]["relief"] = {{"pattern", "spot"}};
  material["height_map"] = "relief";
  material["flip_green"] = dice.chance();
}

void add_techniques(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) use_technique(dice, scene, object);
  if (dice.chance()) scene["fog"] = random_fog(dice);
}

void add_coordinates(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) {
    for (const char* key : {"translate", "rotate", "scale"}) object.erase(key);
    for (int row = 0; row < 4; ++row) {
      object["matrix"].push_back(row < 3 ? dice.numbers(4, -0.3F, 0.3F)
                                         : dice.numbers(4, -0.05F, 0.05F));
      object["matrix"][row][row] = dice.real(0.8F, 1.3F);
    }
    if (dice.chance()) object["matrix"][3] = {0, 0, 0, 1};
    Json& mesh = object["mesh"];
    if (!mesh.contains("positions")) continue;
    while (mesh["uvs2"].size() < mesh["positions"].size()) {
      mesh["uvs2"].push_back(dice.numbers(2, -1, 2));
    }
  }
  for_each_pass(scene, [&](Json& object, Json& pass) {
    for (Json& unit : pass["units"]) {
      if (object["mesh"].contains("uvs2") && dice.chance()) unit["uv_set"] = 1;
      if (unit["texture"] != "t0" || !scene["textures"]["t0"].contains("file")) continue;
      object["material"]["base_map"] = "t0";
      unit.erase("texture");
      unit["map"] = "base_map";
    }
  });
}

// Also on a slanted floor of noise or of squares, which no two filters leave alike.
void add_anisotropy(Dice& dice, Json& scene) {
  scene["textures"]["squares"] = {{"pattern", "checker"}};
  for (Json& texture : scene["textures"]) {
    if (texture.contains("faces")) continue;
    texture["anisotropy"] = dice.integer(2, 16);
    texture["min_filter"] = dice.name("anisotropy.min_filter", MinFilter::nearest_mipmap_nearest);
  }
  const Json unit{{"texture", dice.chance() ? "t0" : "squares"}, {"env", "replace"}};
  scene["objects"].push_back({{"mesh", "plane"},
                              {"translate", {0, -0.5, 0.5}},
                              {"rotate", {dice.real(-80, -50), 0, dice.real(0, 90)}},
                              {"passes", {{{"units", {unit}}}}}});
}

void style_lines(Dice& dice, Json& pass) {
  if (dice.chance(0.6F)) pass["line_width"] = dice.chance() ? dice.integer(1, 9) : dice.real(1, 9);
}

void style_points(Dice& dice, Json& pass) {
  if (dice.chance(0.9F))
    pass["point_size"] = dice.chance() ? dice.integer(1, 40) : dice.real(1, 40);
  if (dice.chance(0.3F)) {
    pass["point_attenuation"] = {dice.real(0.3F, 1), dice.real(0, 0.3F), dice.real(0, 0.1F)};
  }
}

void add_lines(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) {
    object["mesh"] = random_vertices(dice, dice.one_of("primitive", {"lines", "line_strip"}));
  }
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) {
    style_lines(dice, pass);
    if (dice.chance(0.3F)) pass["line_stipple"] = {dice.integer(1, 5), dice.integer(1, 0xFFFF)};
  });
}

void add_points(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) object["mesh"] = random_vertices(dice, "points");
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) {
    style_points(dice, pass);
    for (Json& unit : pass["units"]) {
      unit["point_sprite"] =
          scene["textures"][unit["texture"].get<std::string>()].contains("file") &&
          dice.chance(0.4F);
    }
  });
}

void outline_object(Dice& dice, Json& object) {
  const std::string mode = dice.name<PolygonMode>("polygon_mode");
  for (Json& pass : object["passes"]) {
    pass["polygon_mode"] = mode;
    if (mode == "fill") continue;
    style_lines(dice, pass);
    style_points(dice, pass);
  }
}

void add_outlines(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) {
    if (!dice.chance(0.3F)) {
      outline_object(dice, object);
      continue;
    }
    use_technique(dice, scene, object);
    object["edges"] = {{"color", dice.numbers(3)},
                       {"width", dice.integer(1, 3)},
                       {"angle", dice.chance() ? 0 : 30}};
  }
}

void add_target(Dice& dice, Json& scene) {
  const std::string kind = dice.one_of("target", {"color", "depth", "compare"});
  Json render{{"size", {dice.integer(8, 90), dice.integer(8, 90)}},
              {"camera",
               {{"position", {dice.real(-2, 2), dice.real(-2, 2), 3}}, {"near", 1.5}, {"far", 7}}},
              {"objects", {0}}};
  Json texture{{"mag_filter", dice.name<MagFilter>("target.filter")}};
  texture["min_filter"] = texture["mag_filter"];
  if (kind == "color") {
    render["background"] = dice.numbers(4);
    texture["format"] = name_of(dice.value<TextureFormat>());
    if (dice.chance()) texture["min_filter"] = "linear_mipmap_linear";
  } else {
    render["depth"] = true;
    if (kind == "compare") texture["compare"] = name_of(dice.value<CompareFunc>());
  }
  texture["render"] = render;
  scene["textures"]["target"] = texture;
  const Json r{{"mode", "object_linear"}, {"plane", {0.3, 0.2, 0, dice.real(0.3F, 0.7F)}}};
  scene["objects"].push_back(
      {{"mesh", "plane"},
       {"translate", {0, 0, 0.5}},
       {"rotate", dice.numbers(3, -40, 40)},
       {"passes", {{{"units", {{{"texture", "target"}, {"texgen", {{"r", r}}}}}}}}}});
}

void add_shadows(Dice& dice, Json& scene) {
  scene["objects"].push_back({{"mesh", "plane"},
                              {"translate", {0, 0, -1.5}},
                              {"scale", 3},
                              {"material", {{"specular", dice.numbers(3)}}}});
  for (Json& object : scene["objects"]) {
    // The map is fitted to the objects, and would be all but empty beside a huge triangle.
    if (object["mesh"].contains("positions")) object["mesh"] = "torus";
    if (!object.contains("passes") || dice.chance()) use_technique(dice, scene, object);
  }
  Json& light = scene["lights"][0];
  light = {{"direction", {dice.real(-1, 1), dice.real(-1, 1), -1}},
           {"shadow", {{"size", dice.integer(32, 256)}, {"softness", dice.real(0, 2)}}}};
  if (dice.one_of("shadow", {"directional", "spot"}) == "directional") return;
  for (int axis = 0; axis < 3; ++axis) {
    light["position"].push_back(-5 * light["direction"][axis].get<double>());
  }
  light["cutoff"] = dice.real(20, 60);
}

}  // namespace

void add_theme(Dice& dice, Theme theme, Json& scene) {
  switch (theme) {
    case Theme::cutouts: return add_cutouts(dice, scene);
    case Theme::techniques: return add_techniques(dice, scene);
    case Theme::coordinates: return add_coordinates(dice, scene);
    case Theme::anisotropy: return add_anisotropy(dice, scene);
    case Theme::lines: return add_lines(dice, scene);
    case Theme::points: return add_points(dice, scene);
    case Theme::outlines: return add_outlines(dice, scene);
    case Theme::targets: return add_target(dice, scene);
    case Theme::shadows: return add_shadows(dice, scene);
    case Theme::plain:
    case Theme::driver_state: break;
  }
}

}  // namespace rc::test
