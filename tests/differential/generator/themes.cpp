// Each theme rewrites a plain random scene.
#include <algorithm>
#include <array>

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

void widen_slivers(Json& positions) {
  for (std::size_t i = 0; i < positions.size(); i += 3) {
    const auto corner = [&](std::size_t k) {
      return vec2(positions[i + k][0].get<float>(), positions[i + k][1].get<float>());
    };
    const vec2 base = corner(1) - corner(0);
    const vec2 across = glm::normalize(vec2(-base.y, base.x));
    if (glm::length(base) < 0.3F || std::abs(glm::dot(corner(2) - corner(0), across)) > 0.1F)
      continue;
    for (const int axis : {0, 1}) positions[i + 2][axis] = corner(2)[axis] + 0.4F * across[axis];
  }
}

void shrink_huge_triangles(Json& positions) {
  for (Json& position : positions) {
    const double reach =
        std::max(std::abs(position[0].get<double>()), std::abs(position[1].get<double>()));
    if (reach <= 4) continue;
    for (const int axis : {0, 1}) position[axis] = position[axis].get<double>() * 4 / reach;
  }
}

// A steep slope and one sample, or more pixels lie on the threshold than may differ.
void add_cutouts(Dice& dice, Json& scene) {
  scene["image"]["samples"] = 1;
  for (Json& object : scene["objects"]) {
    if (object["mesh"].contains("positions")) shrink_huge_triangles(object["mesh"]["positions"]);
  }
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
  material["specular"] = {0, 0, 0};  // where a highlight ends, a texel's rounding would move it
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
    // Under a projective matrix, drivers may transform normals differently.
    if (dice.chance()) {
      object["matrix"][3] = {0, 0, 0, 1};
    } else {
      for (Json& pass : object["passes"]) {
        pass["lighting"] = false;
        for (Json& unit : pass["units"]) unit.erase("texgen");
      }
    }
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

// The filter is the driver's choice, so the texture is one that any filter leaves much as it is.
void add_anisotropy(Dice& dice, Json& scene) {
  scene["textures"]["faint"] = {{"pattern", "spot"},
                                {"scale", {0.1, 0.1, 0.1, 0}},
                                {"bias", {0.2, 0.4, 0.6, 1}},
                                {"anisotropy", dice.integer(2, 16)}};
  scene["objects"].push_back({{"mesh", "plane"},
                              {"rotate", {dice.real(-75, -50), 0, dice.real(0, 90)}},
                              {"passes", {{{"units", {{{"texture", "faint"}}}}}}}});
}

// Under multisampling, llvmpipe loses rows of a line, and its attributes are half a pixel off.
void style_lines(Dice& dice, Json& scene, Json& pass) {
  scene["image"]["msaa"] = 1;
  if (dice.chance(0.6F)) pass["line_width"] = dice.chance() ? dice.integer(1, 9) : dice.real(1, 9);
}

void style_points(Dice& dice, Json& pass) {
  if (dice.chance(0.9F))
    pass["point_size"] = dice.chance() ? dice.integer(1, 40) : dice.real(1, 40);
  // None shrinks below a pixel.
  if (dice.chance(0.3F) && pass.value("point_size", 1.0) > 6) {
    pass["point_attenuation"] = {dice.real(0.3F, 1), dice.real(0, 0.3F), dice.real(0, 0.1F)};
  }
}

// llvmpipe's stipple counts fragments only along a row or a column, from a pixel's centre.
void add_stippled_lines(Dice& dice, Json& scene) {
  const int width = scene["image"]["size"][0];
  const int height = scene["image"]["size"][1];
  scene["image"]["samples"] = 1;
  scene["camera"] = {{"position", {0, 0, 4}}, {"ortho", 4}, {"near", 1}, {"far", 11}};
  for (Json& object : scene["objects"]) {
    for (const char* key : {"translate", "rotate", "scale"}) object.erase(key);
    object["mesh"]["primitive"] = "lines";
    Json& positions = object["mesh"]["positions"];
    for (Json& position : positions) {
      position = {(dice.integer(5, width - 6) + 0.5 - width / 2.0) * 4 / height,
                  (dice.integer(5, height - 6) + 0.5 - height / 2.0) * 4 / height,
                  dice.real(-1, 1)};
    }
    for (std::size_t i = 0; i < positions.size(); i += 2) {
      const int axis = dice.integer(0, 1);
      positions[i + 1][axis] = positions[i][axis];
      // A little past the centres, where nothing ties, and short of a whole length.
      Json& start = positions[i][1 - axis];
      Json& end = positions[i + 1][1 - axis];
      const double pixel = (end > start ? 4.0 : -4.0) / height;
      start = start.get<double>() + 0.2 * pixel;
      end = end.get<double>() + 0.1 * pixel;
    }
  }
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) {
    pass.erase("clip_planes");
    pass["depth"] = {{"func", "always"}};  // its dashes would not meet another pass's depths
    pass["line_width"] = 2 * dice.integer(0, 3) + 1;  // an even one's sides lie on pixel centres
    pass["line_stipple"] = {dice.integer(1, 5), dice.integer(1, 0xFFFF)};
  });
}

void add_lines(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) {
    object["mesh"] = random_vertices(dice, dice.one_of("primitive", {"lines", "line_strip"}));
  }
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) { style_lines(dice, scene, pass); });
  if (dice.one_of("stipple", {"no", "no", "yes"}) == "yes") add_stippled_lines(dice, scene);
}

void add_points(Dice& dice, Json& scene) {
  for (Json& object : scene["objects"]) object["mesh"] = random_vertices(dice, "points");
  for_each_pass(scene, [&](Json& /*object*/, Json& pass) {
    style_points(dice, pass);
    if (scene["image"]["msaa"] == 4) return;  // llvmpipe's sprites are half a pixel off then
    for (Json& unit : pass["units"]) {
      unit["point_sprite"] =
          scene["textures"][unit["texture"].get<std::string>()].contains("file") &&
          dice.chance(0.4F);
    }
  });
}

// The order of a polygon's edges and corners is the driver's choice, and Mesa's is not ours. It
// does not show if each polygon has one colour and there is no depth test.
void paint_polygons_in_turn(Json& pass) {
  pass.erase("fog");
  pass["units"] = Json::array();
  pass["shade_model"] = "flat";
  pass["depth"] = {{"func", "always"}, {"write", false}};
}

// Nor does it if only the nearest fragment counts.
void keep_nearest(Json& pass) {
  for (const char* key : {"blend", "stencil", "depth"}) pass.erase(key);
}

void outline_object(Dice& dice, Json& scene, Json& object) {
  const std::string mode = dice.name<PolygonMode>("polygon_mode");
  // Neighbours draw an edge in opposite directions, and with offsets of their own, so that its two
  // depths differ by rounding.
  const bool has_neighbours = !object["mesh"].contains("positions");
  const bool tests_depth = dice.chance(0.6F) && !(has_neighbours && mode == "line");
  for (Json& pass : object["passes"]) {
    pass["polygon_mode"] = mode;
    if (mode == "fill") continue;
    tests_depth ? keep_nearest(pass) : paint_polygons_in_turn(pass);
    if (has_neighbours) pass.erase("polygon_offset");
    // Mesa lights the front of the triangles without area at a sphere's poles.
    if (object["mesh"].contains("segments")) pass["two_side"] = false;
    style_lines(dice, scene, pass);
    style_points(dice, pass);
  }
}

void add_outlines(Dice& dice, Json& scene) {
  scene["image"]["msaa"] = 1;
  for (Json& object : scene["objects"]) {
    if (!dice.chance(0.3F)) {
      outline_object(dice, scene, object);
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
  // One object in plain colours, since a texel that differs would be magnified to many pixels.
  for (Json& pass : scene["objects"][0]["passes"]) pass["units"] = Json::array();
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
           {"shadow", {{"size", dice.integer(128, 512)}, {"softness", dice.real(0, 2)}}}};
  if (dice.one_of("shadow", {"directional", "spot"}) == "directional") return;
  for (int axis = 0; axis < 3; ++axis) {
    light["position"].push_back(-5 * light["direction"][axis].get<double>());
  }
  light["cutoff"] = dice.real(20, 60);
}

}  // namespace

void add_theme(Dice& dice, Theme theme, Json& scene) {
  // Multisampling shades at a pixel's centre, where a sliver's attributes are far extrapolated.
  for (Json& object : scene["objects"]) {
    if (scene["image"]["msaa"] != 4) break;
    if (object["mesh"].contains("segments")) object["mesh"] = "cube";
    if (object["mesh"].contains("positions")) widen_slivers(object["mesh"]["positions"]);
  }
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
