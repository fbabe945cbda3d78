// STL, ASCII and binary. A facet's normal is often zero or stale, and says nothing that its corners
// don't, so it is not read.
#include <algorithm>

#include "base/text.h"
#include "models/formats/text.h"
#include "models/meshes/welding.h"
#include "models/parallel.h"
#include "models/source.h"

namespace rc::models {
namespace {

constexpr std::size_t stl_header_size = 84;
constexpr std::size_t stl_facet_size = 50;

// Binary files may start with "solid" too, but any of them has a zero byte in its count.
bool is_ascii_stl(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFEs")) return true;  // UTF-16
  const std::string_view start = bytes.substr(0, 512);
  return start.find('\0') == std::string_view::npos &&
         lower_case(start).find("solid") != std::string::npos;
}

// A facet's last 16 bits may hold a colour of five bits a channel, in one of three ways.
//
//   VisCAM, SolidView  No mark in the header. Bit 15 says that there is a colour, with blue lowest.
//   Magics             "COLOR=" and the part's colour in the header. Bit 15 says to use that, and
//                      otherwise red is lowest.
//   MeshLab            As Magics, but bit 15 is set with every colour.
class FacetColors {
 public:
  FacetColors() = default;

  // The OR and the AND of all the facets' bits.
  FacetColors(std::string_view header, std::uint16_t in_any, std::uint16_t in_all) {
    const std::size_t mark = header.substr(0, 77).find("COLOR=");
    is_magics_ = mark != std::string_view::npos;
    is_meshlab_ = is_magics_ && (in_all & flag) != 0 && in_any != flag;
    varies_ = is_magics_ ? in_any != 0 && in_any != flag : (in_any & flag) != 0;
    if (is_magics_ && in_any != 0)
      part_ = vec4(vec3(read_little_endian<Rgba8>(&header[mark + 6])) / 255.0F, 1);
    is_used_ = varies_ || (is_magics_ && in_any != 0);
  }

  explicit operator bool() const { return is_used_; }

  vec4 of(std::uint16_t bits) const {
    const bool has_own = is_meshlab_ || ((bits & flag) == 0) == is_magics_;
    if (!varies_ || !has_own) return part_;
    const vec3 fields = vec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) * (1.0F / 31);
    return is_magics_ ? vec4(fields, 1) : vec4(fields.z, fields.y, fields.x, 1);
  }

 private:
  static constexpr std::uint16_t flag = 0x8000;

  vec4 part_{0.8F, 0.8F, 0.8F, 1};
  bool is_magics_ = false;
  bool is_meshlab_ = false;
  bool varies_ = false;
  bool is_used_ = false;
};

// Whole words, which are quicker to hash and to compare than floats.
struct StlVertex {
  std::uint64_t x_and_y;
  std::uint64_t z_and_color;

  StlVertex(const char* position, std::uint64_t color)
      : x_and_y(read_little_endian<std::uint64_t>(position)),
        z_and_color(read_little_endian<std::uint32_t>(position + 8) | color << 32) {}

  bool operator==(const StlVertex&) const = default;
  vec3 position() const { return read_little_endian<vec3>(reinterpret_cast<const char*>(this)); }
  std::uint16_t color() const { return z_and_color >> 32; }
};

// The vertices of a run of facets. Neighbours are mostly near each other in a file, so a run's own
// table finds nearly all that they share, and stays in the cache.
struct StlPiece {
  std::size_t first_corner = 0;
  std::size_t corners = 0;
  LargeVector<Welder<StlVertex>::Entry> vertices;

  // Its corners' indices count from its own first vertex.
  template <class CornerAt>
  void weld(Indices& indices, CornerAt corner_at) {
    const int bits = std::min(17, 1 + static_cast<int>(std::bit_width(corners)));
    Welder<StlVertex> welder(std::size_t{1} << bits);
    welder.reserve(corners / 5);
    std::uint32_t* index = indices.data() + first_corner;
    for (std::size_t facet = 0, count = corners / 3; facet < count; ++facet) {
      for (int corner = 0; corner < 3; ++corner) {
        const StlVertex vertex = corner_at(facet, corner);
        *index++ =
            welder.add(hash_of_words(vertex.x_and_y, vertex.z_and_color) >> (64 - bits), vertex);
      }
    }
    vertices = welder.take();
  }
};

Primitive join_pieces(std::vector<StlPiece> pieces, Indices indices, const FacetColors& colors) {
  Indices firsts{0};
  for (const StlPiece& piece : pieces) firsts.push_back(firsts.back() + piece.vertices.size());
  const std::size_t count = firsts.back();
  Primitive mesh{{.colors = large_list<vec4>(colors ? count : 0), .indices = std::move(indices)}};
  reserve_large(mesh.positions, count + count / 8);  // creases will add some
  mesh.positions.resize(count);
  side_by_side(pieces.size(), [&](std::size_t number) {
    const StlPiece piece = std::move(pieces[number]);
    const std::uint32_t first = firsts[number];
    for (std::uint32_t& index :
         std::span(mesh.indices).subspan(piece.first_corner, piece.corners)) {
      index += first;
    }
    for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
      mesh.positions[first + i] = piece.vertices[i].key.position();
      if (colors) mesh.colors[first + i] = colors.of(piece.vertices[i].key.color());
    }
  });
  if (count > mesh.indices.size() / 3) weld(mesh);
  return mesh;
}

Primitive read_binary_stl(const FileBytes& file) {
  const std::string_view bytes = file.view();
  if (bytes.size() < stl_header_size) throw InputError("is too short to be an STL file");
  const std::size_t claimed = read_little_endian<std::uint32_t>(&bytes[stl_header_size - 4]);
  const std::size_t count = (bytes.size() - stl_header_size) / stl_facet_size;
  // A program that writes to a pipe cannot go back for the count.
  const bool is_uncounted =
      claimed == 0 && stl_header_size + count * stl_facet_size == bytes.size();
  if (claimed != count && !is_uncounted) {
    throw InputError(fmt::format(
        "the header claims {} triangles, and the file holds {}; copy or export it again", claimed,
        count));
  }
  check_element_count(static_cast<std::int64_t>(count));
  std::vector<StlPiece> pieces(piece_count(count));
  Indices indices = large_list<std::uint32_t>(3 * count);
  in_pieces(count, [&](Piece piece) {
    const std::size_t size = piece.end - piece.begin;
    const std::string_view facets =
        bytes.substr(stl_header_size + piece.begin * stl_facet_size, size * stl_facet_size);
    pieces[piece.number] = {3 * piece.begin, 3 * size};
    pieces[piece.number].weld(indices, [start = facets.data()](std::size_t number, int corner) {
      const char* facet = start + number * stl_facet_size;
      return StlVertex(facet + 12 * (1 + corner), read_little_endian<std::uint16_t>(facet + 48));
    });
    file.done_with(facets);
  });
  std::uint16_t in_any = 0;
  std::uint16_t in_all = -1;
  for (const StlPiece& piece : pieces) {
    for (const auto& vertex : piece.vertices) {
      in_any |= vertex.key.color();
      in_all &= vertex.key.color();
    }
  }
  return join_pieces(std::move(pieces), std::move(indices),
                     FacetColors(bytes.substr(0, 80), in_any, in_all));
}

Primitive read_ascii_stl(const FileBytes& file, const dvec3& origin, Extent& extent) {
  std::vector<StlPiece> pieces;
  Indices indices;
  std::vector<vec3> corners;
  bool ended = false;
  const auto read = [&](std::string_view word, std::string_view rest) {
    const std::string keyword = lower_case(word);
    if (keyword.starts_with("endsolid") || (keyword == "end" && rest.starts_with("solid"))) {
      ended = true;
    }
    if (keyword == "endfacet" && corners.size() % 3 != 0) {
      throw InputError("a facet needs three vertices");
    }
    if (keyword != "vertex") return;
    ended = false;
    const dvec3 corner = take_vector(rest);
    extent.add(corner);
    corners.emplace_back(corner - origin);
  };
  std::int64_t line = 1;
  for (const std::string_view chunk : split_into_chunks(file.view())) {
    line = for_each_statement(chunk, read, line);
    file.done_with(chunk);
    const std::size_t whole = corners.size() / 3 * 3;
    pieces.push_back({indices.size(), whole});
    indices.resize(indices.size() + whole);
    pieces.back().weld(indices, [&](std::size_t facet, int corner) {
      return StlVertex(reinterpret_cast<const char*>(&corners[3 * facet + corner]), 0);
    });
    corners.erase(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(whole));
  }
  if (!ended || !corners.empty()) {
    throw InputError("the file is cut short: it has no endsolid; copy or export it again");
  }
  return join_pieces(std::move(pieces), std::move(indices), FacetColors());
}

}  // namespace

ModelSource read_stl(FileBytes bytes, const Reading& /*reading*/) {
  const bool is_ascii = is_ascii_stl(bytes.view());
  if (is_ascii) bytes = to_utf8(std::move(bytes));
  return read_only_mesh([&](const dvec3& origin, Extent& extent) {
    std::vector<Primitive> meshes;
    meshes.push_back(is_ascii ? read_ascii_stl(bytes, origin, extent) : read_binary_stl(bytes));
    return meshes;
  });
}

}  // namespace rc::models
