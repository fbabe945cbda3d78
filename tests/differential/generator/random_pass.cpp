#include "frame/frame.h"
#include "tests/differential/generator/dice.h"

namespace rc::test {
namespace {

Json random_combiner(Dice& dice, const std::string& key, int unit_count) {
  const bool is_alpha = key == "alpha";
  const std::string func = dice.name(key + ".combine", CombineFunc::replace,
                                     is_alpha ? CombineFunc::subtract : CombineFunc::dot3_rgba);
  const auto last_source =
      static_cast<CombineSource>(static_cast<int>(CombineSource::texture0) + unit_count - 1);
  const std::string scale = dice.one_of(key + ".scale", {"1", "1", "2", "4"});
  Json combiner{{"combine", func}, {"scale", std::stoi(scale)}};
  for (int i = 0; i < (func == "replace" ? 1 : func == "interpolate" ? 3 : 2); ++i) {
    combiner["sources"].push_back(dice.name(key + ".sources", CombineSource::texture, last_source));
    combiner["operands"].push_back(dice.name(
        key + ".operands", is_alpha ? CombineOperand::src_alpha : CombineOperand::src_color));
  }
  return combiner;
}

Json random_texgen(Dice& dice) {
  Json texgen = Json::object();
  for (const std::string axis : {"s", "t", "r", "q"}) {
    if (dice.chance(axis == "q" ? 0.6F : 0.25F)) continue;
    Json& generator = texgen[axis];
    std::vector<std::string_view> modes = names_of<TexGenMode>();
    if (axis == "r") std::erase(modes, "sphere_map");
    if (axis == "q") modes = {"object_linear", "eye_linear"};
    const std::string mode = generator["mode"] = dice.one_of("texgen." + axis, modes);
    if (mode == "eye_linear") generator["space"] = dice.one_of("space", {"eye", "world", "object"});
    if (!mode.ends_with("linear") || (axis != "q" && dice.chance(0.2F))) continue;
    generator["plane"] = axis == "q" ? dice.numbers(4, -0.1F, 0.1F) : dice.numbers(4, -0.6F, 0.6F);
    if (axis == "q") generator["plane"][3] = dice.real(1, 2);
  }
  return texgen;
}

Json random_matrix(Dice& dice) {
  Json rows = Json::array();
  for (int row = 0; row < 3; ++row) rows.push_back(dice.numbers(4, -1.5F, 1.5F));
  rows.push_back(dice.chance() ? Json{0, 0, 0, 1}
                               : Json{dice.real(-0.2F, 0.2F), dice.real(-0.2F, 0.2F), 0, 1.5});
  return rows;
}

Json random_units(Dice& dice, const std::vector<std::string>& textures) {
  Json units = Json::array();
  const int count = dice.chance(0.2F) ? 8 : dice.integer(0, 3);
  for (int i = 0; i < count; ++i) {
    Json unit{{"texture", textures[dice.integer(0, static_cast<int>(textures.size()) - 1)]},
              {"env", dice.chance(0.3F) ? "combine" : dice.name<TextureEnv>("env")},
              {"color", dice.numbers(4)}};
    for (const std::string key : {"rgb", "alpha"}) {
      if (unit["env"] == "combine") unit[key] = random_combiner(dice, key, count);
    }
    if (dice.chance(0.4F)) unit["texgen"] = random_texgen(dice);
    if (dice.chance(0.4F)) unit["matrix"] = random_matrix(dice);
    units.push_back(unit);
  }
  return units;
}

Json random_stencil(Dice& dice) {
  Json stencil{{"func", dice.name<CompareFunc>("stencil.func")}, {"ref", dice.integer(0, 2)}};
  for (const std::string key : {"fail", "zfail", "zpass"}) {
    stencil[key] = dice.name<StencilOp>("stencil." + key);
  }
  if (dice.chance(0.3F)) stencil["mask"] = dice.integer(0, 255);
  if (dice.chance(0.3F)) stencil["write_mask"] = dice.integer(0, 255);
  return stencil;
}

Json random_blend(Dice& dice) {
  Json blend{{"equation", dice.chance() ? "func_add" : dice.name<BlendEquation>("equation")},
             {"color", dice.numbers(4)}};
  for (const std::string suffix : {"", "_alpha"}) {
    blend["src" + suffix] = dice.name<BlendFactor>("src" + suffix);
    blend["dst" + suffix] =
        dice.name("dst" + suffix, BlendFactor::zero, BlendFactor::one_minus_constant_alpha);
    if (dice.chance(0.3F)) break;
  }
  return blend;
}

}  // namespace

Json random_fog(Dice& dice) {
  return {{"mode", dice.name<FogMode>("fog.mode")},
          {"color", dice.numbers(4)},
          {"density", dice.real(0, 0.4F)},
          {"start", dice.real(0, 3)},
          {"end", dice.real(4, 9)}};
}

Json random_pass(Dice& dice, const std::vector<std::string>& textures) {
  Json pass{{"color", dice.numbers(4)}, {"units", random_units(dice, textures)}};
  for (const char* flag : {"lighting", "color_material", "two_side", "separate_specular"}) {
    pass[flag] = dice.chance();
  }
  if (dice.chance(0.3F)) pass["shade_model"] = dice.name<ShadeModel>("shade_model");
  if (dice.chance(0.3F)) pass["front_face"] = dice.name<FrontFace>("front_face");
  if (dice.chance(0.3F)) pass["cull"] = dice.name<Cull>("cull");
  if (dice.chance(0.3F)) {
    pass["depth"] = {{"func", dice.name<CompareFunc>("depth.func")}, {"write", dice.chance()}};
  }
  if (dice.chance(0.2F)) pass["polygon_offset"] = {dice.real(-3, 3), dice.real(-1000, 1000)};
  if (dice.chance(0.3F)) {
    pass["alpha_test"] = {{"func", dice.name<CompareFunc>("alpha_test.func")},
                          {"ref", dice.real()}};
  }
  if (dice.chance(0.35F)) pass["stencil"] = random_stencil(dice);
  if (dice.chance(0.45F)) pass["blend"] = random_blend(dice);
  if (dice.chance(0.25F)) pass["fog"] = random_fog(dice);
  if (dice.chance(0.15F)) {
    pass["color_mask"] = {dice.chance(), dice.chance(), dice.chance(), dice.chance()};
  }
  return pass;
}

}  // namespace rc::test
