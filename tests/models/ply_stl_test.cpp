#include <algorithm>

#include "tests/models/fixture.h"

namespace rc::test {
namespace {

const std::string ply_header =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty uchar red\nproperty float x\n"
    "property float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\n"
    "end_header\n";
const std::string ascii_ply = ply_header + "10 0 0 0\n51 2 0 0\n255 0 1 0\n3 0 1 2\n";

// Its first byte is a line feed.
std::string binary_ply(bool big_endian) {
  std::string text =
      replaced(ply_header, "ascii", big_endian ? "binary_big_endian" : "binary_little_endian");
  const auto append = [&](char first, auto... words) {
    text += first;
    for (std::string word : {bytes_of(words)...}) {
      if (big_endian) std::ranges::reverse(word);
      text += word;
    }
  };
  append(10, 0.0F, 0.0F, 0.0F);
  append(51, 2.0F, 0.0F, 0.0F);
  append('\xFF', 0.0F, 1.0F, 0.0F);
  append(3, 0, 1, 2);
  return text;
}

const std::string ascii_stl =
    "solid one\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid one\n";

std::string binary_stl(std::uint32_t claimed) {
  return "solid" + std::string(75, ' ') +
         bytes_of(claimed, vec3(0), vec3(0), vec3(2, 0, 0), vec3(0, 1, 0), std::uint16_t{0});
}

}  // namespace

TEST_CASE("a PLY reads the same in every encoding") {
  ModelFolder folder;
  const MeshData clean = *folder.only_part("a.ply", ascii_ply).mesh;
  CHECK(area_vector(clean, 0) == vec3(0, 0, 2));
  CHECK(clean.colors.at(1) == vec4(0.2F, 1, 1, 1));
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + ascii_ply, replaced(ascii_ply, "\n", "\r\n"), binary_ply(false),
        binary_ply(true), replaced(binary_ply(false), "end_header\n", "end_header\r\n"),
        replaced(replaced(ascii_ply, "face", "tristrips"), "3 0 1 2", "4 0 1 2 -1")}) {
    CHECK(same_mesh(*folder.only_part("a.PLY", bytes).mesh, clean));
  }
}

TEST_CASE("a PLY's colours have the scale that their values show") {
  const auto first_color = [](const std::string& type, const std::string& first,
                              const std::string& second) {
    std::string text =
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n";
    for (const char* name : {" red\n", " green\n", " blue\n", " alpha\n"})
      text.append("property ").append(type).append(name);
    text += "end_header\n0 0 " + first + "\n1 1 " + second;
    return ModelFolder().only_part("a.ply", text).mesh->colors.at(0);
  };
  const vec4 orange(1, 0.2F, 0, 1);
  CHECK(first_color("float", "1 0.2 0 1", "0 0 0 1") == orange);
  CHECK(first_color("float", "255 51 0 255", "0 0 0 255") == orange);
  CHECK(first_color("double", "255 51 0 1", "0 0 0 1") == orange);
  CHECK(first_color("ushort", "255 51 0 255", "0 0 0 255") == orange);
  CHECK(first_color("ushort", "65535 13107 0 65535", "0 0 0 0") == orange);
  CHECK(first_color("uchar", "255 51 0 0", "0 0 0 0") == orange);
  CHECK(first_color("float", "1 0 0 51", "0 200 0 255") == vec4(1 / 255.0F, 0, 0, 0.2F));
}

TEST_CASE("a PLY mesh may have vertices that are not numbers, if no face uses them") {
  const std::string text =
      replaced(replaced(ascii_ply, "vertex 3", "vertex 4"), "3 0 1 2", "0 nan nan inf\n3 0 1 2");
  CHECK(area_vector(*ModelFolder().only_part("a.ply", text).mesh, 0) == vec3(0, 0, 2));
}

TEST_CASE("faces of a PLY keep their own UVs where they share a vertex") {
  ModelFolder folder;
  folder.write("skin.png", solid_png(Rgba8(255)));
  const std::string header =
      replaced(replaced(ply_header, "face 1", "face 2"), "end_header",
               "property list uchar float texcoord\ncomment TextureFile skin.png\nend_header");
  const ModelPart part = folder.only_part(
      "a.ply",
      header + "0 0 0 0\n0 2 0 0\n0 0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n3 0 1 2 6 5 6 1 0 0 1\n");
  CHECK(part.material->base_map);
  CHECK(part.mesh->uvs == std::vector<vec2>{{0, 0}, {1, 0}, {0, 1}, {5, 6}});
}

TEST_CASE("a faulty PLY is refused with the place") {
  ModelFolder folder;
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return folder.refusal("a.ply", replaced(ascii_ply, from, to));
  };
  CHECK_THAT(refusal("vertex 3", "vertex 2000000000"), ContainsSubstring("claims 2000000000"));
  CHECK_THAT(refusal("3 0 1 2", "3 0 1 3"), ContainsSubstring("face 0: index 3 is out of range"));
  CHECK_THAT(refusal("51 2", "51 inf"), ContainsSubstring("vertex 1: its position is not finite"));
  CHECK_THAT(refusal("element face", "element\u00A0face"), ContainsSubstring("no-break space"));
  CHECK_THAT(refusal("0 0\n", "0 0 7\n"), ContainsSubstring("vertex 0: its row has more values"));
  CHECK_THAT(refusal("51 2 0 0", "51 2 0"),
             ContainsSubstring("vertex 1: its row has fewer values"));
  CHECK_THAT(folder.refusal("a.ply", binary_ply(false) + "extra"),
             ContainsSubstring("5 bytes more"));
}

TEST_CASE("a PLY may have its faces first, and several textures") {
  ModelFolder folder;
  folder.write("a.png", solid_png({1, 0, 0, 255}));
  folder.write("b.png", solid_png({2, 0, 0, 255}));
  const Model model =
      folder.load("a.ply",
                  "ply\nformat ascii 1.0\ncomment TextureFile a.png\ncomment TextureFile "
                  "b.png\nelement face 2\n"
                  "property list uchar int vertex_indices\nproperty list uchar float texcoord\n"
                  "property int texnumber\nelement vertex 4\nproperty float x\nproperty float y\n"
                  "property float z\nend_header\n3 0 1 2 6 0 0 1 0 0 1 1\n3 2 1 3 6 0 1 1 0 1 1 0\n"
                  "0 0 0\n1 0 0\n0 1 0\n3 3 0\n");
  REQUIRE(model.parts.size() == 2);
  CHECK(area_vector(*model.parts[0].mesh, 0) == vec3(0, 0, 5));
  CHECK(model.parts[0].material->base_map.value().image->image.at(0, 0).r == 1);
  CHECK(model.parts[1].material->base_map.value().image->image.at(0, 0).r == 2);
}

TEST_CASE("an STL's facet colours are read as their writer meant them") {
  const auto colors = [](std::string header, std::uint16_t first, std::uint16_t second) {
    header.resize(80, ' ');
    const auto facet = [](float z, std::uint16_t bits) {
      return bytes_of(vec3(0), vec3(0, 0, z), vec3(1, 0, z), vec3(0, 1, z), bits);
    };
    const ModelPart part =
        ModelFolder().only_part("a.stl", header + bytes_of(2) + facet(0, first) + facet(1, second));
    const std::vector<vec4>& all = part.mesh->colors;
    return all.empty() ? std::vector<vec4>() : std::vector{all.front(), all.back()};
  };
  const std::string magics = "COLOR=" + bytes_of(Rgba8(0, 255, 0, 255));
  const vec4 red(1, 0, 0, 1);
  const vec4 green(0, 1, 0, 1);
  const vec4 blue(0, 0, 1, 1);
  CHECK(colors(magics, 0x001F, 0x8000) == std::vector{red, green});
  CHECK(colors(magics, 0x8000, 0x8000) == std::vector{green, green});
  CHECK(colors(magics, 0x801F, 0xFC00) == std::vector{red, blue});
  CHECK(colors("VisCAM", 0x801F, 0xFC00) == std::vector{blue, red});
  CHECK(colors("plain", 0x2020, 0).empty());
}

TEST_CASE("an OFF has colours at its vertices or on its faces") {
  ModelFolder folder;
  const ModelPart painted = folder.only_part("a.off",
                                             "COFF\r\n# a note\r\n3 1 0\r\n0 0 0 255 0 0 255\r\n2 "
                                             "0 0 0 255 0 255\r\n0 1 0 0 0 1.0 1\r\n3 0 1 2");
  CHECK(painted.mesh->colors == std::vector<vec4>{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}});
  CHECK(folder.only_part("a.off", "COFF\n2 0 0\n0 0 0 255 0 0\n1 1 1 1 0 0").mesh->colors.at(1) ==
        vec4(1 / 255.0F, 0, 0, 1));
  const std::string plain = "OFF4 1 0\n0 0 0\n2 0 0\n2 1 0\n0 1 0\n4 0 1 2 3 0 0.5 0 # green\n";
  CHECK(folder.only_part("a.OFF", plain).mesh->colors == std::vector(4, vec4(0, 0.5, 0, 1)));
  CHECK_THAT(folder.refusal("a.off", replaced(plain, "2 3", "2 4")),
             ContainsSubstring("line 6: index 4"));
  CHECK_THAT(folder.refusal("a.off", replaced(plain, "4 1 0", "4 2 0")),
             ContainsSubstring("holds less"));
}

TEST_CASE("an STL reads the same in every encoding, whatever its facet normals say") {
  ModelFolder folder;
  const MeshData clean = *folder.only_part("a.stl", ascii_stl).mesh;
  CHECK(area_vector(clean, 0) == vec3(0, 0, 2));
  CHECK(clean.normals == std::vector(3, vec3(0, 0, 1)));
  for (const std::string& bytes : {"\xEF\xBB\xBF" + ascii_stl, replaced(ascii_stl, "\n", "\r\n"),
                                   replaced(ascii_stl, "vertex", "VERTEX"), binary_stl(1),
                                   binary_stl(0), binary_stl(1) + "\r\n"}) {
    CHECK(same_mesh(*folder.only_part("a.STL", bytes).mesh, clean));
  }
  CHECK_THAT(folder.refusal("a.stl", binary_stl(4'000'000'000)),
             ContainsSubstring("claims 4000000000"));
}

TEST_CASE("a PLY or STL that is cut short anywhere is refused") {
  ModelFolder folder;
  for (const auto& [name, bytes] : {std::pair{"a.ply", binary_ply(false)},
                                    {"a.stl", binary_stl(1)},
                                    {"a.ply", ascii_ply.substr(0, ascii_ply.size() - 1)},
                                    {"a.stl", ascii_stl.substr(0, ascii_stl.rfind("dsolid"))}}) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      CHECK_THAT(folder.refusal(name, bytes.substr(0, size)), ContainsSubstring(name));
    }
  }
}

}  // namespace rc::test
