// STL in a plain form: binary, and checked to be whole.
#include "models/geometry.h"
#include "models/source.h"
#include "models/text.h"

namespace rc::models {
namespace {

constexpr std::int64_t stl_header_size = 84;
constexpr std::int64_t stl_facet_size = 50;

// Binary files may start with "solid" too, but any of them has a zero byte in its count.
bool is_ascii_stl(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFEs")) return true;  // UTF-16
  const std::string_view start = bytes.substr(0, 512);
  return start.find('\0') == std::string_view::npos &&
         lower_case(start).find("solid") != std::string::npos;
}

std::string checked_binary_stl(std::string bytes) {
  if (std::ssize(bytes) < stl_header_size) throw InputError("is too short to be an STL file");
  const auto count =
      static_cast<std::int64_t>(read_as_double<std::uint32_t>(&bytes[stl_header_size - 4]));
  const std::int64_t room = (std::ssize(bytes) - stl_header_size) / stl_facet_size;
  if (count != room) {
    throw InputError(fmt::format(
        "the header claims {} triangles, and the file holds {}; copy or export it again", count,
        room));
  }
  if (count == 0) refuse_no_triangles(false);
  check_triangle_count(count);
  bytes.resize(stl_header_size + count * stl_facet_size);
  return bytes;
}

std::vector<dvec3> read_ascii_corners(std::string_view text) {
  std::vector<dvec3> corners;
  bool ended = false;
  for_each_statement(text, [&](std::string_view word, std::string_view rest) {
    const std::string keyword = lower_case(word);
    if (keyword.starts_with("endsolid") || (keyword == "end" && rest.starts_with("solid"))) {
      ended = true;
    }
    if (keyword == "endfacet" && corners.size() % 3 != 0) {
      throw InputError("a facet needs three vertices");
    }
    if (keyword != "vertex") return;
    ended = false;
    corners.push_back(take_vector(rest));
  });
  if (!ended || corners.size() % 3 != 0) {
    throw InputError("the file is cut short: it has no endsolid; copy or export it again");
  }
  return corners;
}

std::string to_binary_stl(const std::vector<dvec3>& corners, const dvec3& origin) {
  std::string bytes(stl_header_size - 4, '\0');
  append_bytes(bytes, static_cast<std::uint32_t>(corners.size() / 3));
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    append_bytes(bytes, vec3(0));
    for (int k = 0; k < 3; ++k) append_bytes(bytes, vec3(corners[i + k] - origin));
    append_bytes(bytes, std::uint16_t{0});
  }
  return bytes;
}

}  // namespace

ModelSource prepare_stl(std::string bytes, const std::filesystem::path& /*path*/,
                        Assets& /*assets*/) {
  // A facet's normal is often zero or stale, and says nothing that its corners don't.
  ModelSource source{.main_file = "model.stl", .parts = {{}}, .has_vertex_normals = false};
  if (is_ascii_stl(bytes)) {
    const std::vector<dvec3> corners = read_ascii_corners(to_utf8(std::move(bytes)));
    const dvec3 origin = origin_of(corners);
    source.parts[0].transform[3] = dvec4(origin, 1);
    bytes = to_binary_stl(corners, origin);
  }
  source.files[source.main_file] = checked_binary_stl(std::move(bytes));
  return source;
}

}  // namespace rc::models
