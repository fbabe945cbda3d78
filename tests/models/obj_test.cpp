#include <fmt/format.h>

#include "base/files.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

const std::string card_obj =
    "mtllib card.mtl\nv 0 0 0\nv 1 0 0\nv 1 0.5 0\nv 0 0.5 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "vn 0 0 1\nusemtl paper\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";

ModelPart card_with(ModelFolder& folder, const std::string& statements) {
  folder.write("card.mtl", "newmtl paper\n" + statements);
  return folder.only_part("card.obj", card_obj);
}

std::string as_utf16(std::string_view ascii) {
  std::string text = "\xFF\xFE";
  for (const char c : ascii) text += bytes_of(c, '\0');
  return text;
}

}  // namespace

TEST_CASE("an OBJ reads the same however it was typed or saved") {
  ModelFolder folder;
  const ModelPart clean = card_with(folder, "Kd 1 0.5 0");
  CHECK(clean.mesh->positions == std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 0.5, 0}, {0, 0.5, 0}});
  CHECK(clean.mesh->indices == std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3});
  folder.write("my card.mtl", "\xEF\xBB\xBFnewmtl paper \r\n\tkd 1 .5 0 # orange\r\n");
  folder.write("other.mtl", "");
  for (const std::string& text :
       {"\xEF\xBB\xBF" + card_obj, as_utf16(card_obj), replaced(card_obj, "vt", "\xEF\xBB\xBFvt"),
        replaced(card_obj, "\n", "\r\n"), replaced(card_obj, "\n", "\r"),
        replaced(card_obj, "\nv", " \n\n\tv"), replaced(card_obj, "0.5 0", ".5 +0e0 # note"),
        replaced(card_obj, " 3/3/1", "\\\n3/3/1"), replaced(card_obj, "4/4/1\n", "-1/-1/-1"),
        replaced(card_obj, "/1 ", " "), replaced(card_obj, "card.mtl", "my card.mtl"),
        replaced(card_obj, "card.mtl", "CARD.MTL"),
        replaced(card_obj, "card.mtl", "other.mtl card.mtl"),
        replaced(card_obj, "card.mtl", "C:\\Models\\card.mtl")}) {
    CAPTURE(text);
    const ModelPart part = folder.only_part("모델.OBJ", text);
    CHECK(same_mesh(*part.mesh, *clean.mesh));
    CHECK(part.material->diffuse == vec4(1, 0.5, 0, 1));
  }
}

TEST_CASE("a faulty OBJ is refused with its line") {
  ModelFolder folder;
  folder.write("card.mtl", "");
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return folder.refusal("card.obj", replaced(card_obj, from, to));
  };
  CHECK_THAT(refusal("4/4/1", "5/4/1"), ContainsSubstring("card.obj: line 12: vertex index 5"));
  CHECK_THAT(refusal("0.5", "nan"), ContainsSubstring("line 4: \"nan\" is not a finite number"));
  CHECK_THAT(refusal("0.5", "0,5"), ContainsSubstring("with a point"));
  CHECK_THAT(refusal("vn 0", "vn\u00A00"),
             ContainsSubstring("line 10: \"vn\u00A00\" has a no-break"));
  CHECK_THAT(refusal("0.5 0", "0.5\u00A00"), ContainsSubstring("has a no-break space"));
}

TEST_CASE("a broken colour, UV, normal or face costs only itself, with a warning") {
  ModelFolder folder;
  folder.write("card.mtl", "newmtl paper\nKd 1 0 0");
  for (const auto& [from, to] : {std::pair{"4/4/1", "4/0/1"},
                                 {"4/4/1", "4/9/1"},
                                 {"4/4/1", "4/4/-2"},
                                 {"vt 0 1", "vt nan -1.#IND"},
                                 {"vn 0 0 1", "vn nan nan nan"},
                                 {"v 0 0 0", "v 0 0 0 nan 1 1"},
                                 {"usemtl", "f 1 2\nusemtl"}}) {
    CAPTURE(to);
    const Model model = folder.load("card.obj", replaced(card_obj, from, to));
    const Mesh& mesh = *model.parts.at(0).mesh;
    CHECK(model.warnings.size() == 1);
    CHECK(mesh.normals == std::vector(4, vec3(0, 0, 1)));
    CHECK(mesh.uvs.at(2) == vec2(1, 1));
    CHECK(area_vector(mesh, 0) + area_vector(mesh, 1) == vec3(0, 0, 1));
  }
}

TEST_CASE("a number becomes the nearest float") {
  const ModelPart part =
      ModelFolder().only_part("a.obj", "v 1.6 1e-1 0\nv 1.57 +3.3 0\nv 0 9. 0\nf 1 2 3");
  CHECK(part.mesh->positions == std::vector<vec3>{{1.6F, 0.1F, 0}, {1.57F, 3.3F, 0}, {0, 9, 0}});
}

TEST_CASE("a face may come before its vertices") {
  const ModelPart part =
      ModelFolder().only_part("a.obj", "f 1/1 2/1 3/1\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0.5 1");
  CHECK(area_vector(*part.mesh, 0) == vec3(0, 0, 2));
  CHECK(part.mesh->uvs == std::vector(3, vec2(0.5, 1)));
}

TEST_CASE("smoothing groups decide which edges are sharp, whatever the angle") {
  // The normal at the ridge of a roof, on its left side, which has twice the triangles.
  const auto at_ridge = [](double height, std::string_view left, std::string_view right) {
    const Model model = ModelFolder().load(
        "a.obj", fmt::format("v 0 0 {0}\nv 0 1 {0}\nv -1 1 0\nv -1 0 0\nv 1 0 0\nv 1 1 0\n{1}\nf 1 "
                             "2 3\nf 1 3 4\n{2}\nf 1 5 6 2\n",
                             height, left, right));
    const Mesh& mesh = *model.parts.at(0).mesh;
    return mesh.normals[mesh.indices[0]];
  };
  const auto slope = [](double height) { return glm::normalize(dvec3(-height, 0, 1)); };
  const dvec3 up(0, 0, 1);
  CHECK(is_near(at_ridge(0.2, "", ""), up, 1e-3));
  CHECK(is_near(at_ridge(2, "", ""), slope(2)));
  CHECK(is_near(at_ridge(0.2, "s 1", "s 2"), slope(0.2)));
  CHECK(is_near(at_ridge(0.2, "s off", ""), slope(0.2)));
  CHECK(is_near(at_ridge(0.2, "s 0", "s 0"), slope(0.2)));
  CHECK(is_near(at_ridge(2, "s 7 # roof", ""), up, 1e-3));
  CHECK(is_near(at_ridge(2, "s on", "s 2\ng other\ns 1"), up, 1e-3));
  CHECK(is_near(at_ridge(2, "s 1\ng left", "g right"), up, 1e-3));
}

TEST_CASE("smoothing groups leave a file's own normals, and twin faces, their directions") {
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0.6 0.8\ns 1\n";
  ModelFolder folder;
  CHECK(is_near(folder.only_part("a.obj", corners + "f 1//1 2 3").mesh->normals[0], {0, 0.6, 0.8}));
  const MeshData twins = *folder.only_part("a.obj", corners + "f 1 2 3\nf 3 2 1").mesh;
  for (std::size_t i = 0; i < 6; ++i)
    CHECK(twins.normals[twins.indices[i]] == area_vector(twins, i / 3));
}

TEST_CASE("a face is turned over by normals that oppose it, and not by those that lean behind it") {
  const auto facing = [](const std::string& normal) {
    const std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn " + normal + "\nf 1//1 2//1 3//1";
    return area_vector(*ModelFolder().only_part("a.obj", text).mesh, 0).z;
  };
  CHECK(facing("0 1 -0.02") == 1);
  CHECK(facing("0 0.6 -0.8") == -1);
}

TEST_CASE("a material that its file has lost counts as a missing material file") {
  ModelFolder folder;
  for (const char* text : {"", " \n", "# none\n", "newmtl other\nKd 1 0 0"}) {
    folder.write("card.mtl", text);
    folder.assets = Assets(folder.path(), {.needs_material_files = true});
    CHECK_THAT(folder.refusal("card.obj", card_obj),
               ContainsSubstring("no material file defines \"paper\"") &&
                   ContainsSubstring("--allow-missing"));
    for (const std::string& ordinary :
         {replaced(card_obj, "paper", "None"), replaced(card_obj, "paper", "(null)"),
          replaced(card_obj, "usemtl paper", ""), replaced(card_obj, "mtllib card.mtl", "")}) {
      CHECK(folder.refusal("card.obj", ordinary) == "no error");
    }
    folder.assets = Assets(folder.path(), {.allow_missing = true, .needs_material_files = true});
    CHECK_THAT(warnings_of(folder.load("card.obj", card_obj)), ContainsSubstring("\"paper\""));
  }
}

TEST_CASE("a large OBJ reads the same wherever its chunks end") {
  std::string absolute;
  std::string relative;
  const std::string filler = "# " + std::string(2000, '-') + "\n";
  for (int i = 0; i < 2500; ++i) {
    const std::string vertices = fmt::format("v {0} 0 0\nv {0} 1 \\\n0\n{1}v {0} 0 1\n", i, filler);
    absolute += vertices + fmt::format("f {} {} {}\n", 3 * i + 1, 3 * i + 2, 3 * i + 3);
    relative += vertices + "f -3 -2 -1\n";
  }
  ModelFolder folder;
  const ModelPart part = folder.only_part("a.obj", absolute);
  CHECK(part.mesh->triangle_count() == 2500);
  CHECK(part.mesh->positions.back() == vec3(2499, 0, 1));
  CHECK(same_mesh(*part.mesh, *folder.only_part("a.obj", relative).mesh));
  CHECK_THAT(folder.refusal("a.obj", absolute + "f 1 2 7501"),
             ContainsSubstring("line 15001: vertex index 7501"));
}

TEST_CASE("an OBJ's corners may name UVs in step with positions, and then out of step") {
  const ModelPart part = ModelFolder().only_part(
      "a.obj",
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.125 0\nvt 0.25 0\nvt 0.5 0\nvt 0.7500000000 0\n"
      "f 1/1 2/2 3/3\nf 1/4 2/4\nf 00000001/1 000000003/2 4\nf 1/1 2/2 3/3 4/4\nf 2/2 3/3 4/1");
  std::vector<float> us;
  for (const std::uint32_t index : part.mesh->indices) us.push_back(8 * part.mesh->uvs[index].x);
  CHECK(us == std::vector<float>{1, 2, 4, 1, 2, 0, 1, 2, 4, 1, 4, 6, 2, 4, 1});
}

TEST_CASE("ZBrush's paint colours the vertices") {
  const ModelPart part = ModelFolder().only_part(
      "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0000ff00ff00\n#MRGB 000000FF\nf 1 2 3");
  CHECK(part.mesh->colors == std::vector<vec4>{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}});
}

TEST_CASE("a face with a reversed twin of another look is drawn from the front only") {
  ModelFolder folder;
  folder.write("card.mtl", "newmtl paper\nKd 1 0 0\nnewmtl ink\nKd 0 0 1");
  const Model model = folder.load("card.obj", card_obj + "v 0 0 1\nusemtl ink\nf 4 3 2 1\nf 1 2 5");
  REQUIRE(model.parts.size() == 3);
  CHECK_FALSE(model.parts[0].material->double_sided);
  CHECK((model.parts[1].material->double_sided && model.parts[1].mesh->triangle_count() == 1));
  CHECK((!model.parts[2].material->double_sided && model.parts[2].mesh->triangle_count() == 2));
  CHECK(folder.only_part("card.obj", card_obj + "f 4/4 3/3 2/2 1/1").material->double_sided);
}

TEST_CASE("an MTL may have halos, CIE colours, tabs and comments") {
  ModelFolder folder;
  folder.write("a #1.png", solid_png(Rgba8(255)));
  folder.write("b.png", solid_png(Rgba8(255)));
  const ModelMaterial material =
      *card_with(
           folder,
           "d -halo 0.5 # soft\nKd\txyz 0.4124 0.2126 0.0193\nmap_Kd\t-s\t2\t2\tb.png\t# note")
           .material;
  CHECK(is_near(vec3(material.diffuse.value()), {1, 0, 0}, 1e-3));
  CHECK((material.diffuse->a == 0.5F && material.base_map));
  CHECK(card_with(folder, "map_Kd a #1.png").material->base_map);
  folder.write("card.mtl", "newmtl paper # white\nKs spectral a.rfl\nKd 1 1 1");
  const Model model = folder.load("card.obj", card_obj);
  CHECK(model.parts[0].material->diffuse == vec4(1));
  CHECK_THAT(warnings_of(model), ContainsSubstring("ks is left out"));
}

TEST_CASE("an MTL's values and maps become a physical material") {
  ModelFolder folder;
  folder.options.maps = MapChoice::all;
  const PhysicalMaterial shiny =
      card_with(folder, "Kd 0.5 0.5 0.5\nKs 1 1 1\nNs 510").material->physical;
  CHECK(shiny.base_color.r == Approx(0.21404).epsilon(1e-4));
  CHECK((shiny.roughness == 0.25F && shiny.metallic == 0));
  folder.write("r.png", solid_png({10, 10, 10, 255}));
  const PhysicalMaterial metal = card_with(folder, "Pm 0.75\nmap_Pr r.png").material->physical;
  CHECK((metal.metallic == 0.75F && metal.roughness == 1.0F));
  CHECK(metal.maps.at(PbrRole::metallic_roughness).image->image.at(0, 0) ==
        Rgba8(255, 10, 255, 255));
}

TEST_CASE("a missing texture is an error, unless that is allowed") {
  ModelFolder folder;
  folder.write("card.mtl", "newmtl paper\nmap_Kd gone.png");
  CHECK_THAT(folder.refusal("card.obj", card_obj),
             ContainsSubstring("\"gone.png\", which does not exist"));
  folder.assets = Assets(folder.path(), {.allow_missing = true});
  const Model model = folder.load("card.obj", card_obj);
  CHECK_FALSE(model.parts[0].material->base_map);
  CHECK_THAT(warnings_of(model), ContainsSubstring("gone.png"));
}

TEST_CASE("nothing outside the confining folder is read, by any name or link") {
  ModelFolder folder;
  const auto secret = folder.write("inside-not/a.png", solid_png(Rgba8(255)));
  folder.write("inside/b.png", solid_png(Rgba8(255)));
  std::filesystem::create_symlink(secret, folder / "inside/link.png");
  folder.assets = Assets(folder.path(), {.allow_missing = true, .confine = folder / "inside/"});
  const auto refusal = [&](const std::string& name) {
    folder.write("inside/card.mtl", "newmtl paper\nmap_Kd " + name);
    return folder.refusal("inside/card.obj", card_obj);
  };
  for (const std::string& name :
       {secret.string(), std::string("..\\inside-not\\A.png"), std::string("link.png")}) {
    CHECK_THAT(refusal(name), ContainsSubstring("lies outside"));
  }
  CHECK(refusal("../inside/b.png") == "no error");
  CHECK(folder.assets.hashes().size() == 3);
}

TEST_CASE("without its material file an OBJ is plain, unless one has the model's own name") {
  ModelFolder folder;
  const Model plain = folder.load("new.obj", card_obj);
  CHECK_FALSE(plain.parts.at(0).material->diffuse);
  REQUIRE(plain.warnings.size() == 1);
  CHECK_THAT(plain.warnings[0], ContainsSubstring("new.obj: names the material file \"card.mtl\""));
  folder.assets = Assets(folder.path(), {.needs_material_files = true});
  CHECK_THAT(folder.refusal("new.obj", card_obj), ContainsSubstring("\"card.mtl\""));
  folder.write("new.mtl", "newmtl paper\nKd 0 1 0");
  const Model model = folder.load("new.obj", card_obj);
  CHECK(model.parts[0].material->diffuse == vec4(0, 1, 0, 1));
  CHECK_THAT(model.warnings.at(0), ContainsSubstring("new.mtl is used"));
}

TEST_CASE("textures are found from their material file, and every file is hashed") {
  ModelFolder folder;
  const std::string png = solid_png({1, 2, 3, 255});
  folder.write("sub/Tex/a b.png", png);
  folder.write("sub/card.mtl",
               "newmtl paper\nmap_Kd -s 2 3 -clamp on -o 0.5 tex\\A B.PNG\n"
               "newmtl unused\nmap_Kd gone.png");
  const ModelPart part = folder.only_part("card.obj", replaced(card_obj, "card", "sub/card"));
  REQUIRE(part.material->base_map);
  CHECK(part.material->base_map->image->image.at(0, 0) == Rgba8(1, 2, 3, 255));
  CHECK(part.material->base_map->sampler.wrap[1] == Wrap::clamp_to_edge);
  CHECK(part.material->diffuse == vec4(1));
  CHECK(part.mesh->uvs[2] == vec2(2.5, 3));
  CHECK(folder.assets.hashes().size() == 3);
  CHECK(folder.assets.hashes().at("sub/Tex/a b.png") == content_hash(png));
}

TEST_CASE("a name that matches two files in other letter cases is refused") {
  const ScratchFolder folder;
  folder.write("a.PNG", "");
  folder.write("A.png", "");
  CHECK(Assets::find("A.png", folder / "x.mtl") == folder / "A.png");
  CHECK_THROWS_WITH(Assets::find("a.png", folder / "x.mtl"), ContainsSubstring("could mean"));
}

TEST_CASE("an opacity map becomes alpha, and a bump map is told from a normal map") {
  ModelFolder folder;
  folder.write("grey.png", solid_png({200, 200, 200, 255}));
  folder.write("blue.png", solid_png({128, 128, 255, 255}));
  const ModelMaterial masked =
      *card_with(folder, "map_Kd blue.png\nmap_d grey.png\nTr 0.25").material;
  CHECK(masked.base_map.value().image->image.at(1, 1) == Rgba8(128, 128, 255, 200));
  CHECK(masked.diffuse == vec4(1, 1, 1, 0.75));
  const ModelMaterial heights = *card_with(folder, "map_Bump -bm 3 grey.png").material;
  CHECK((heights.height_map && !heights.normal_map && heights.bump_scale == 3.0F));
  const ModelMaterial normals = *card_with(folder, "bump blue.png").material;
  CHECK((normals.normal_map && !normals.height_map));
}

TEST_CASE("each group and material is a part, and an undefined material is a warning") {
  ModelFolder folder;
  folder.write("card.mtl", "newmtl paper\nKd 1 0 0\nnewmtl ink\nKd 0 0 1");
  const Model model = folder.load(
      "card.obj", card_obj + "usemtl ink\ng text\nf 1 2 3\ng more\nf 1 3 4\nusemtl none\nf 1 2 4");
  REQUIRE(model.parts.size() == 4);
  CHECK(model.parts[1].name == "text");
  CHECK(model.parts[2].material->diffuse == vec4(0, 0, 1, 1));
  CHECK(!model.parts[3].material->diffuse);
  REQUIRE(model.warnings.size() == 1);
  CHECK_THAT(model.warnings[0], ContainsSubstring("\"none\""));
}

TEST_CASE("a small model far from zero keeps its shape") {
  ModelFolder folder;
  const Model model =
      folder.load("far.obj", "v 1e9 0 0 1 0 0\nv 1000000000.25 0 0\nv 1e9 0.25 0\nf 1 2 3");
  CHECK(area_vector(*model.parts[0].mesh, 0) == vec3(0, 0, 0.0625));
  CHECK(model.origin + dvec3(model.parts[0].mesh->positions[0]) == dvec3(1e9, 0, 0));
  CHECK(model.parts[0].mesh->colors == std::vector<vec4>{{1, 0, 0, 1}, vec4(1), vec4(1)});
}

TEST_CASE("computed normals are smooth across gentle edges and sharp across creases") {
  // A prism with caps. Its sides meet at 360 / sides degrees.
  const int sides = GENERATE(4, 12);
  std::string text;
  std::string cap = "f";
  for (int i = 0; i < sides; ++i) {
    const double angle = 360.0 * i / sides;
    text += fmt::format("v {0} {1} 0\nv {0} {1} 5\n", cos_degrees(angle), sin_degrees(angle));
    cap += fmt::format(" {}", 2 * i + 2);
  }
  for (int i = 0; i < sides; ++i) {
    const int next = 2 * ((i + 1) % sides);
    text += fmt::format("f {} {} {} {}\n", 2 * i + 1, next + 1, next + 2, 2 * i + 2);
  }
  const MeshData mesh = *ModelFolder().only_part("prism.obj", text + cap).mesh;
  CHECK(std::ssize(mesh.positions) == (sides == 4 ? 5 : 3) * sides);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    if (mesh.normals[i] == vec3(0, 0, 1)) continue;
    const float outward = glm::dot(mesh.normals[i], vec3(vec2(mesh.positions[i]), 0));
    CHECK(outward == Approx(sides == 4 ? 0.70711 : 1).margin(1e-5));
  }
}

TEST_CASE("the awkward inputs give their stated results", "[.shared]") {
  const std::filesystem::path inputs = shared_folder() / "inputs";
  Assets assets(inputs);
  const auto load = [&](const char* name) { return load_model(inputs / name, assets); };
  const ModelPart clean = load("clean.obj").parts.at(0);
  const Image& texture = clean.material->base_map.value().image->image;
  CHECK(texture.size() == ivec2(67, 65));
  for (const char* name : {"backslash.obj", "spaces.obj", "negative.obj"}) {
    const ModelPart part = load(name).parts.at(0);
    CHECK(same_mesh(*part.mesh, *clean.mesh));
    CHECK(part.material->base_map.value().image->image == texture);
  }
  for (const ModelPart& part : load("some-normals.obj").parts) {
    CHECK(part.mesh->normals == std::vector(3, vec3(0, 0, 1)));
  }
  const MeshData arrow = *load("concave.obj").parts.at(0).mesh;
  CHECK((area_vector(arrow, 0) == vec3(0, 0, 4) && area_vector(arrow, 1) == vec3(0, 0, 4)));
  CHECK_THROWS_WITH(load("missing-texture.obj"),
                    ContainsSubstring("missing-texture.mtl names the texture \"tex/nowhere.png\""));
  CHECK_THROWS_WITH(load("empty.obj"), ContainsSubstring("no triangles"));
}

}  // namespace rc::test
