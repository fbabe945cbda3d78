#include <fmt/core.h>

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
  CHECK(clean.mesh.positions == std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 0.5, 0}, {0, 0.5, 0}});
  CHECK(clean.mesh.indices == std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3});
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
    CHECK(same_mesh(part.mesh, clean.mesh));
    CHECK(part.material.diffuse == vec4(1, 0.5, 0, 1));
  }
}

TEST_CASE("a faulty OBJ is refused with its line") {
  ModelFolder folder;
  folder.write("card.mtl", "");
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return folder.refusal("card.obj", replaced(card_obj, from, to));
  };
  CHECK_THAT(refusal("4/4/1", "5/4/1"), ContainsSubstring("card.obj: line 12: vertex index 5"));
  CHECK_THAT(refusal("4/4/1", "4/0/1"), ContainsSubstring("line 12: UV index 0"));
  CHECK_THAT(refusal("4/4/1", "4/4/-2"), ContainsSubstring("line 12: normal index -2"));
  CHECK_THAT(refusal("0.5", "nan"), ContainsSubstring("line 4: \"nan\" is not a finite number"));
  CHECK_THAT(refusal("0.5", "0,5"), ContainsSubstring("with a point"));
  CHECK_THAT(refusal("vn 0", "vn\u00A00"),
             ContainsSubstring("line 10: \"vn\u00A00\" has a no-break"));
  CHECK_THAT(refusal("0.5 0", "0.5\u00A00"), ContainsSubstring("has a no-break space"));
  CHECK_THAT(refusal("f 1", "l 1"), ContainsSubstring("no triangles, only points or lines"));
}

TEST_CASE("a missing material file is an error, unless one has the model's own name") {
  ModelFolder folder;
  CHECK_THAT(folder.refusal("new.obj", card_obj),
             ContainsSubstring("new.obj names the material file \"card.mtl\""));
  folder.write("new.mtl", "newmtl paper\nKd 0 1 0");
  const Model model = folder.load("new.obj", card_obj);
  CHECK(model.parts[0].material.diffuse == vec4(0, 1, 0, 1));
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
  REQUIRE(part.material.base_map);
  CHECK(part.material.base_map->image->image.at(0, 0) == Rgba8(1, 2, 3, 255));
  CHECK(part.material.base_map->sampler.wrap[1] == Wrap::clamp_to_edge);
  CHECK(part.material.diffuse == vec4(1));
  CHECK(part.mesh.uvs[2] == vec2(2.5, 3));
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
      card_with(folder, "map_Kd blue.png\nmap_d grey.png\nTr 0.25").material;
  CHECK(masked.base_map.value().image->image.at(1, 1) == Rgba8(128, 128, 255, 200));
  CHECK(masked.diffuse == vec4(1, 1, 1, 0.75));
  const ModelMaterial heights = card_with(folder, "map_Bump -bm 3 grey.png").material;
  CHECK((heights.height_map && !heights.normal_map && heights.bump_scale == 3.0F));
  const ModelMaterial normals = card_with(folder, "bump blue.png").material;
  CHECK((normals.normal_map && !normals.height_map));
}

TEST_CASE("each group and material is a part, and an undefined material is a warning") {
  ModelFolder folder;
  folder.write("card.mtl", "newmtl paper\nKd 1 0 0\nnewmtl ink\nKd 0 0 1");
  const Model model = folder.load(
      "card.obj", card_obj + "usemtl ink\ng text\nf 1 2 3\ng more\nf 1 3 4\nusemtl none\nf 1 2 4");
  REQUIRE(model.parts.size() == 4);
  CHECK(model.parts[1].name == "text");
  CHECK(model.parts[2].material.diffuse == vec4(0, 0, 1, 1));
  CHECK(!model.parts[3].material.diffuse);
  REQUIRE(model.warnings.size() == 1);
  CHECK_THAT(model.warnings[0], ContainsSubstring("\"none\""));
}

TEST_CASE("a small model far from zero keeps its shape") {
  ModelFolder folder;
  const Model model =
      folder.load("far.obj", "v 1e9 0 0 1 0 0\nv 1000000000.25 0 0\nv 1e9 0.25 0\nf 1 2 3");
  CHECK(area_vector(model.parts[0].mesh, 0) == vec3(0, 0, 0.0625));
  CHECK(model.origin + dvec3(model.parts[0].mesh.positions[0]) == dvec3(1e9, 0, 0));
  CHECK(model.parts[0].mesh.colors == std::vector<vec4>{{1, 0, 0, 1}, vec4(1), vec4(1)});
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
  const MeshData mesh = ModelFolder().only_part("prism.obj", text + cap).mesh;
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
  const Image& texture = clean.material.base_map.value().image->image;
  CHECK(texture.size() == ivec2(67, 65));
  for (const char* name : {"backslash.obj", "spaces.obj", "negative.obj"}) {
    const ModelPart part = load(name).parts.at(0);
    CHECK(same_mesh(part.mesh, clean.mesh));
    CHECK(part.material.base_map.value().image->image == texture);
  }
  for (const ModelPart& part : load("some-normals.obj").parts) {
    CHECK(part.mesh.normals == std::vector(3, vec3(0, 0, 1)));
  }
  const MeshData arrow = load("concave.obj").parts.at(0).mesh;
  CHECK((area_vector(arrow, 0) == vec3(0, 0, 4) && area_vector(arrow, 1) == vec3(0, 0, 4)));
  CHECK_THROWS_WITH(load("missing-texture.obj"),
                    ContainsSubstring("missing-texture.mtl names the texture \"tex/nowhere.png\""));
  CHECK_THROWS_WITH(load("empty.obj"), ContainsSubstring("no triangles"));
}

}  // namespace rc::test
