#include "bench/model_files.h"

#include <fmt/format.h>

#include <iterator>
#include <random>

#include "frame/mesh.h"
#include "images/jpeg.h"

namespace rc::bench {
namespace {

constexpr std::string_view matte = R"({"pbrMetallicRoughness":{"metallicFactor":0}})";

MeshData rippled_ring(int around, int across) {
  const auto point = [](double u, double v) {
    const double tube = 0.6 + 0.03 * sin_degrees(360 * 12 * u) * sin_degrees(360 * 7 * v);
    const double radius = 1.5 + tube * cos_degrees(360 * v);
    return dvec3(radius * cos_degrees(360 * u), radius * sin_degrees(360 * u),
                 tube * sin_degrees(360 * v));
  };
  MeshData mesh;
  for (int j = 0; j <= across; ++j) {
    for (int i = 0; i <= around; ++i) {
      const double u = static_cast<double>(i) / around;
      const double v = static_cast<double>(j) / across;
      const dvec3 position = point(u, v);
      const std::uint32_t first = mesh.positions.size();
      const std::uint32_t above = first + around + 1;
      mesh.positions.emplace_back(position);
      mesh.normals.emplace_back(
          glm::normalize(glm::cross(point(u + 1e-6, v) - position, point(u, v + 1e-6) - position)));
      mesh.uvs.emplace_back(u, v);
      if (i == around || j == across) continue;
      mesh.indices.insert(mesh.indices.end(),
                          {first, first + 1, above + 1, first, above + 1, above});
    }
  }
  return mesh;
}

template <class... Values>
void append_values(std::string& bytes, const Values&... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

template <class T>
std::string as_bytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// Waves and grain, which compress about as well as a photographed texture does.
std::string grainy_jpeg(const vec3& color, unsigned seed) {
  std::minstd_rand random(seed);
  Image image(ivec2(2048));
  for (int y = 0; y < image.height; ++y) {
    const double wave = sin_degrees(y * (1 + seed));
    for (int x = 0; x < image.width; ++x) {
      const auto shade =
          static_cast<float>(0.1 * wave * sin_degrees(2 * x) + 0.001 * (random() % 24));
      image.at(x, y) = to_rgba8(vec4(color + shade, 1));
    }
  }
  return encode_jpeg(image, 90, "");
}

std::string glb_of(const MeshData& mesh, const std::vector<std::string>& jpegs,
                   std::string_view material) {
  std::vector views{as_bytes(mesh.positions), as_bytes(mesh.normals), as_bytes(mesh.uvs),
                    as_bytes(mesh.indices)};
  views.insert(views.end(), jpegs.begin(), jpegs.end());
  std::string binary;
  std::string view_list;
  for (const std::string& view : views) {
    view_list += fmt::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}}})",
                             binary.empty() ? "" : ",", binary.size(), view.size());
    binary += view;
    binary.resize((binary.size() + 3) / 4 * 4);
  }
  std::string textures;
  std::string images;
  for (std::size_t i = 0; i < jpegs.size(); ++i) {
    textures += fmt::format(R"({}{{"source":{}}})", i == 0 ? "" : ",", i);
    images +=
        fmt::format(R"({}{{"bufferView":{},"mimeType":"image/jpeg"}})", i == 0 ? "" : ",", 4 + i);
  }
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],
      "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}},
                                 "indices":3,"material":0}}]}}],
      "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{0},
                     "min":[-2.2,-2.2,-0.7],"max":[2.2,2.2,0.7]}},
                   {{"bufferView":1,"componentType":5126,"type":"VEC3","count":{0}}},
                   {{"bufferView":2,"componentType":5126,"type":"VEC2","count":{0}}},
                   {{"bufferView":3,"componentType":5125,"type":"SCALAR","count":{1}}}],
      "buffers":[{{"byteLength":{2}}}],"bufferViews":[{3}],"materials":[{4}],
      "textures":[{5}],"images":[{6}]}})",
      mesh.positions.size(), mesh.indices.size(), binary.size(), view_list, material, textures,
      images);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size_of = [](const std::string& chunk) {
    return static_cast<std::uint32_t>(chunk.size());
  };
  std::string glb = "glTF";
  append_values(glb, 2, 28 + size_of(json) + size_of(binary), size_of(json));
  append_values(glb += "JSON" + json, size_of(binary), "BIN");
  return glb + binary;
}

}  // namespace

std::string small_glb() { return glb_of(rippled_ring(125, 64), {}, matte); }
std::string large_glb() { return glb_of(rippled_ring(1000, 500), {}, matte); }

std::string large_obj() {
  const MeshData mesh = rippled_ring(1000, 500);
  std::string text;
  const auto out = std::back_inserter(text);
  for (const vec3& p : mesh.positions)
    fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z);
  for (const vec2& uv : mesh.uvs) fmt::format_to(out, "vt {:.6f} {:.6f}\n", uv.x, uv.y);
  for (const vec3& n : mesh.normals)
    fmt::format_to(out, "vn {:.4f} {:.4f} {:.4f}\n", n.x, n.y, n.z);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.indices[i] + 1,
                   mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
  }
  return text;
}

std::string large_stl() {
  const MeshData mesh = rippled_ring(1000, 500);
  std::string bytes(80, ' ');
  append_values(bytes, static_cast<std::uint32_t>(mesh.triangle_count()));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](int corner) { return mesh.positions[mesh.indices[i + corner]]; };
    append_values(bytes, mesh.normals[mesh.indices[i]], at(0), at(1), at(2), std::uint16_t{0});
  }
  return bytes;
}

std::string textured_glb() {
  std::vector<std::string> jpegs;
  for (const vec3& color :
       {vec3(0.7, 0.5, 0.3), vec3(0, 0.5, 0.1), vec3(0.5, 0.5, 0.95), vec3(0.9), vec3(0)}) {
    jpegs.push_back(grainy_jpeg(color, jpegs.size() + 1));
  }
  return glb_of(rippled_ring(125, 64), jpegs, R"({
      "pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1}},
      "normalTexture":{"index":2},"occlusionTexture":{"index":3},
      "emissiveTexture":{"index":4},"emissiveFactor":[1,1,1]})");
}

}  // namespace rc::bench
