// Wavefront OBJ. Each run of faces after a `g`, `o` or `usemtl` is a part.
#include <algorithm>

#include "base/text.h"
#include "models/formats/mtl.h"
#include "models/formats/obj_chunk.h"
#include "models/formats/text.h"
#include "models/meshes/welding.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

// The chunks are read side by side, each as if it stood alone. Those for which that turns out not
// to do are read again, once it is known what comes before them.
std::vector<ObjChunk> read_chunks(const FileBytes& file, dvec3& origin) {
  const std::vector<std::string_view> texts = split_into_chunks(file.view());
  std::vector<ObjChunk> chunks(texts.size());
  side_by_side(texts.size(), [&](std::size_t i) {
    try {
      chunks[i] = read_obj_chunk(texts[i], {});
    } catch (const InputError&) {  // it is thrown again below, with the right line
    }
    file.done_with(texts[i]);
  });
  Extent extent;
  ObjContext next{.before = ObjCounts(0)};
  for (const ObjChunk& chunk : chunks) {
    extent.add(chunk.extent);
    next.total += chunk.counts();
    if (chunk.needs.x > 0) next.may_be_cloud = false;
  }
  next.origin = origin = extent.origin();
  std::vector<ObjContext> contexts;
  for (const ObjChunk& chunk : chunks) {
    contexts.push_back(next);
    if (chunk.next_line == 0) break;
    *next.before += chunk.counts();
    next.first_line += chunk.next_line - 1;
  }
  side_by_side(contexts.size(), [&](std::size_t i) {
    const ObjChunk& chunk = chunks[i];
    if (chunk.next_line != 0 && glm::max(chunk.needs, next.total) == next.total &&
        (origin == dvec3(0) || chunk.positions.empty()) && (next.may_be_cloud || !chunk.has_nan)) {
      return;
    }
    chunks[i] = read_obj_chunk(texts[i], contexts[i]);
    file.done_with(texts[i]);
  });
  return chunks;
}

template <class T>
std::vector<T> take_joined(std::vector<ObjChunk>& chunks, std::vector<T> ObjChunk::*list) {
  std::size_t size = 0;
  for (const ObjChunk& chunk : chunks) size += (chunk.*list).size();
  std::vector<T> joined;
  reserve_large(joined, size);
  for (ObjChunk& chunk : chunks) {
    const std::vector<T> own = std::move(chunk.*list);
    joined.insert(joined.end(), own.begin(), own.end());
  }
  return joined;
}

std::vector<vec3> take_colors(std::vector<ObjChunk>& chunks) {
  std::vector<vec3> colors = take_joined(chunks, &ObjChunk::painted);
  if (std::ranges::all_of(chunks, [](const ObjChunk& chunk) { return chunk.colors.empty(); })) {
    return colors;
  }
  for (ObjChunk& chunk : chunks) chunk.colors.resize(chunk.positions.size(), vec3(1));
  colors = take_joined(chunks, &ObjChunk::colors);
  const auto is_in_levels = [](const vec3& c) {
    return is_finite(c) && std::max({c.r, c.g, c.b}) >= 2;
  };
  if (std::ranges::any_of(colors, is_in_levels)) {
    for (vec3& color : colors) color /= 255.0F;
  }
  return colors;
}

class ObjParts {
 public:
  explicit ObjParts(std::vector<ObjChunk>& chunks)
      : colors_(take_colors(chunks)),
        positions_(take_joined(chunks, &ObjChunk::positions)),
        uvs_(take_joined(chunks, &ObjChunk::uvs)),
        normals_(take_joined(chunks, &ObjChunk::normals)),
        welder_(positions_.size()) {
    if (!colors_.empty()) colors_.resize(positions_.size(), vec3(1));
    apply_smoothing_groups(chunks, positions_, normals_);
  }

  // Uses up the runs' elements of one topology.
  Primitive build(std::span<ObjRun* const> runs, Topology topology) {
    const auto list = topology == Topology::triangles ? &ObjRun::faces
                      : topology == Topology::lines   ? &ObjRun::lines
                                                      : &ObjRun::points;
    Primitive mesh{{.topology = topology}};
    std::size_t corners = 0;
    std::size_t faces = 0;
    for (const ObjRun* run : runs) {
      corners += (run->*list).size();
      faces += run->face_count;
    }
    mesh.indices = large_list<std::uint32_t>(corners);
    welder_.reserve(std::min(corners, 2 * positions_.size()));
    std::uint32_t* index = mesh.indices.data();
    for (ObjRun* run : runs) {
      const ObjCorners own = std::exchange(run->*list, {});
      for (std::size_t i = 0, count = own.size(); i < count; ++i) {
        *index++ = welder_.add(own.position(i), own.attributes(i));
      }
      if (topology != Topology::triangles || corners == 3 * faces) continue;
      Indices sizes = std::move(run->face_sizes);
      sizes.resize(run->face_count, 3);
      mesh.polygon_sizes.insert(mesh.polygon_sizes.end(), sizes.begin(), sizes.end());
    }
    add_vertices(mesh);
    return mesh;
  }

  // A file of nothing but vertices is a cloud.
  Primitive take_cloud() {
    Primitive mesh{{.positions = std::move(positions_), .topology = Topology::points}};
    if (normals_.size() == mesh.positions.size()) mesh.normals = std::move(normals_);
    reserve_large(mesh.colors, colors_.size());
    for (const vec3& color : colors_) mesh.colors.emplace_back(color, 1);
    return mesh;
  }

 private:
  void add_vertices(Primitive& mesh) {
    const auto vertices = welder_.take();
    const auto room_for = [&](std::uint32_t ObjAttributes::*index) {
      const auto has_it = [&](const auto& vertex) { return vertex.key.*index != no_index; };
      return std::ranges::any_of(vertices, has_it) ? vertices.size() : 0;
    };
    mesh.positions = large_list<vec3>(vertices.size());
    mesh.colors = large_list<vec4>(colors_.empty() ? 0 : vertices.size());
    mesh.uvs = large_list<vec2>(room_for(&ObjAttributes::uv));
    mesh.normals = large_list<vec3>(room_for(&ObjAttributes::normal));
    in_pieces(vertices.size(), [&](Piece piece) {
      for (std::size_t i = piece.begin; i < piece.end; ++i) {
        const auto& [own, position, earlier] = vertices[i];
        mesh.positions[i] = positions_[position];
        if (!colors_.empty()) mesh.colors[i] = vec4(colors_[position], 1);
        if (own.uv != no_index) mesh.uvs[i] = uvs_[own.uv];
        if (own.normal != no_index) mesh.normals[i] = normals_[own.normal];
      }
    });
  }

  std::vector<vec3> colors_;
  std::vector<vec3> positions_;
  std::vector<vec2> uvs_;
  std::vector<vec3> normals_;
  Welder<ObjAttributes> welder_;
};

struct ObjGroup {
  std::string name;
  std::string material;
  std::string object;
  std::vector<ObjRun*> runs;
};

std::vector<ObjGroup> groups_of(std::vector<ObjChunk>& chunks, MtlLibraries& libraries,
                                bool& names_a_library) {
  std::vector<ObjGroup> groups(1);
  for (ObjChunk& chunk : chunks) {
    for (ObjRun& run : chunk.runs) {
      if (run.keyword == "mtllib") {
        libraries.read(run.name);
        names_a_library = names_a_library || !run.name.empty();
      } else if (!run.keyword.empty()) {
        if (!groups.back().runs.empty())
          groups.push_back({groups.back().name, groups.back().material, groups.back().object});
        (run.keyword == "usemtl" ? groups.back().material : groups.back().name) = run.name;
        if (run.keyword == "o") groups.back().object = run.name;
      }
      if (run.faces.size() + run.lines.size() + run.points.size() > 0) {
        groups.back().runs.push_back(&run);
      }
    }
  }
  check_part_count(std::ssize(groups));
  return groups;
}

// A material file that has lost a material is as bad as a missing one. Blender has two names for
// the lack of a material.
void check_undefined_material(const std::string& name, const AssetRules& rules) {
  if (!rules.needs_material_files || rules.allow_missing) return;
  if (name.empty() || lower_case(name) == "none" || name == "(null)") return;
  throw InputError(fmt::format(
      "no material file defines \"{}\"; add it there, correct the name, or give --allow-missing",
      name));
}

}  // namespace

ModelSource read_obj(FileBytes bytes, const Reading& reading) {
  dvec3 origin(0);
  std::vector<ObjChunk> chunks = read_chunks(to_utf8(std::move(bytes)), origin);
  Warnings warnings;
  for (ObjChunk& chunk : chunks) warnings.merge(chunk.warnings);
  ModelSource source;
  MtlLibraries libraries(reading, source.materials);
  ObjParts parts(chunks);
  std::vector<Primitive> primitives;
  std::vector<std::string> objects;  // those that have groups of other names
  bool names_a_library = false;
  for (const ObjGroup& group : groups_of(chunks, libraries, names_a_library)) {
    for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points}) {
      Primitive mesh = parts.build(group.runs, topology);
      if (mesh.indices.empty()) continue;
      mesh.name = group.name;
      if (!group.object.empty() && group.object != group.name) {
        if (objects.empty() || objects.back() != group.object) objects.push_back(group.object);
        mesh.node = objects.size();
      }
      mesh.material = libraries.use(group.material);
      if (names_a_library && !mesh.material)
        check_undefined_material(group.material, reading.assets.rules());
      primitives.push_back(std::move(mesh));
    }
  }
  const bool meant_faces =
      warnings.contains(short_faces_warning) || warnings.contains(curves_warning);
  if (primitives.empty() && !meant_faces) primitives.push_back(parts.take_cloud());
  reading.warnings.merge(warnings);
  source.set_only_mesh(std::move(primitives), origin);
  for (std::string& name : objects)
    source.rig.nodes.push_back({.parent = 0, .name = std::move(name)});
  return source;
}

}  // namespace rc::models
