#include "models/formats/obj_chunk.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "models/formats/text.h"

namespace rc::models {
namespace {

bool has_more(std::string_view& text) {
  skip_spaces(text);
  return !text.empty();
}

vec3 take_floats(std::string_view& text) {
  return {take_number_or_nan(text), take_number_or_nan(text), take_number_or_nan(text)};
}

// Modulo 2^32. Most of a file's digits are its indices', so eight bytes are taken at once: the
// digits among them are moved to the top, and joined into pairs, fours and an eight.
[[gnu::always_inline]] inline std::uint32_t take_digits(const char*& next, const char* end) {
  std::uint64_t value = 0;
  if (end - next >= 8 && *next >= '0' && *next <= '9') {
    value = read_little_endian<std::uint64_t>(next) ^ 0x3030303030303030;
    const int count =
        std::countr_zero((value | (value + 0x7676767676767676)) & 0x8080808080808080) / 8;
    next += count;
    value <<= 64 - 8 * count;
    value = (value * 10 + (value >> 8)) & 0x00FF00FF00FF00FF;
    value = (value * 100 + (value >> 16)) & 0x0000FFFF0000FFFF;
    value = value * 10000 + (value >> 32);
  }
  for (; next != end && *next >= '0' && *next <= '9'; ++next) value = value * 10 + (*next - '0');
  return static_cast<std::uint32_t>(value);
}

class ObjChunkReader {
 public:
  ObjChunkReader(const ObjContext& context, bool has_comments)
      : context_(context), has_comments_(has_comments) {
    chunk.runs.resize(1);
  }

  ObjChunk chunk;

  void read(std::string_view keyword, std::string_view rest) {
    // The commonest are told by their letters, since comparing strings would take a twentieth of
    // the time.
    const char second = keyword.size() == 1 ? ' ' : keyword.size() == 2 ? keyword[1] : '?';
    if (keyword[0] == 'f' && second == ' ') return read_face(rest);
    if (keyword[0] == 'v' && second == ' ') return read_position(rest);
    if (keyword[0] == 'v' && second == 't') return read_uv(rest);
    if (keyword[0] == 'v' && second == 'n') return read_normal(rest);
    if (keyword == "s") return read_smoothing_group(rest);
    if (keyword == "l") return read_line(rest);
    if (keyword == "p") return void(read_corners(rest, chunk.runs.back().points));
    if (keyword == "#MRGB") return read_paint(rest);
    if (keyword == "g" || keyword == "o" || keyword == "usemtl" || keyword == "mtllib") {
      chunk.runs.push_back({std::string(keyword), std::string(rest)});
    } else if (keyword == "curv" || keyword == "surf") {
      chunk.warnings.insert(curves_warning);
    }
  }

 private:
  std::string_view without_comment(std::string_view text) const {
    return has_comments_ ? text.substr(0, text.find('#')) : text;
  }

  void read_position(std::string_view rest) {
    rest = without_comment(rest);
    const dvec3 position = take_vector(rest, context_.may_be_cloud);
    if (!chunk.extent.add_finite(position)) chunk.has_nan = true;
    chunk.positions.push_back(vec3(position - context_.origin));
    std::string_view beyond_w = rest;
    take_word(beyond_w);
    if (!has_more(beyond_w)) return;
    chunk.colors.resize(chunk.positions.size(), vec3(1));
    chunk.colors.back() = take_floats(rest);
  }

  void read_uv(std::string_view rest) {
    rest = without_comment(rest);
    const float u = take_number_or_nan(rest);
    chunk.uvs.emplace_back(u, has_more(rest) ? take_number_or_nan(rest) : 0);
  }

  void read_normal(std::string_view rest) {
    rest = without_comment(rest);
    const vec3 normal = take_floats(rest);
    chunk.normals.push_back(is_finite(normal) ? normal : vec3(0));
    if (!is_finite(normal)) chunk.warnings.insert("normals that are not numbers are computed");
  }

  // Eight hex digits for each vertex: a mask, then red, green and blue.
  void read_paint(std::string_view digits) {
    for (; digits.size() >= 8; digits.remove_prefix(8)) {
      std::uint32_t bits = 0;
      const bool is_hex =
          std::from_chars(&digits[0], &digits[0] + 8, bits, 16).ptr == &digits[0] + 8;
      const vec3 levels(bits >> 16 & 255, bits >> 8 & 255, bits & 255);
      chunk.painted.push_back(levels / (is_hex ? 255 : std::numeric_limits<float>::quiet_NaN()));
    }
  }

  void read_smoothing_group(std::string_view rest) {
    const std::string_view word = take_word(rest);
    std::uint32_t group = word == "on" ? 1 : 0;
    std::from_chars(word.data(), word.data() + word.size(), group);
    chunk.runs.back().smoothing.push_back({chunk.runs.back().face_count, group});
  }

  void read_face(std::string_view rest) {
    ObjRun& run = chunk.runs.back();
    const std::size_t size = read_corners(rest, run.faces);
    if (size < 3) {
      run.faces.drop_last(size);
      chunk.warnings.insert(short_faces_warning);
      return;
    }
    if (size > 3) {
      run.face_sizes.resize(run.face_count, 3);
      run.face_sizes.push_back(size);
    }
    ++run.face_count;
  }

  void read_line(std::string_view rest) {
    ObjCorners strip;
    read_corners(rest, strip);
    for (std::size_t i = 1; i < strip.size(); ++i) {
      for (const std::size_t end : {i - 1, i}) {
        chunk.runs.back().lines.add(strip.position(end), strip.attributes(end));
      }
    }
  }

  std::size_t read_corners(std::string_view text, ObjCorners& corners) {
    text = without_comment(text);
    const std::size_t count = corners.size();
    const char* end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
      if (is_space(*next)) {
        ++next;
        continue;
      }
      const std::uint32_t position = take_index(next, end, 0);
      const auto has_field = [&] {
        return next != end && *next == '/' && !ends_field(++next, end);
      };
      const std::uint32_t uv = has_field() ? take_index(next, end, 1) : no_index;
      const std::uint32_t normal = has_field() ? take_index(next, end, 2) : no_index;
      while (next != end && !is_space(*next)) ++next;
      corners.add(position, {uv, normal});
    }
    return corners.size() - count;
  }

  static bool ends_field(const char* next, const char* end) {
    return next == end || *next == '/' || is_space(*next);
  }

  // Counted from 1, or back from the last so far.
  [[gnu::always_inline]] std::uint32_t take_index(const char*& next, const char* end, int kind) {
    const char* start = next;
    const std::uint32_t index = take_digits(next, end);
    if (next - start > 9 || index == 0 || !ends_field(next, end) || context_.before) {
      while (!ends_field(next, end)) ++next;
      return unusual_index({start, next}, kind);
    }
    chunk.needs[kind] = std::max<std::int64_t>(chunk.needs[kind], index);
    return index - 1;
  }

  std::uint32_t unusual_index(std::string_view word, int kind) {
    if (!context_.before) {
      chunk.needs[kind] = std::numeric_limits<std::int64_t>::max();
      return 0;
    }
    const std::int64_t index = to_integer(word);
    const std::int64_t so_far = (*context_.before + chunk.counts())[kind];
    const std::int64_t count = index < 0 ? so_far : std::max(so_far, context_.total[kind]);
    if (index != 0 && index <= count && index >= -count) return index + (index > 0 ? -1 : count);
    if (kind == 0) {
      throw InputError(fmt::format(
          "vertex index {} is out of range for {} vertices, counted from 1", index, count));
    }
    chunk.warnings.insert(kind == 1 ? "UVs whose index is out of range are left out"
                                    : "normals whose index is out of range are computed");
    return no_index;
  }

  const ObjContext& context_;
  bool has_comments_;
};

}  // namespace

ObjChunk read_obj_chunk(std::string_view text, const ObjContext& context) {
  ObjChunkReader reader(context, text.find('#') != std::string_view::npos);
  reader.chunk.next_line = for_each_statement(
      text, [&](std::string_view keyword, std::string_view rest) { reader.read(keyword, rest); },
      context.first_line);
  return std::move(reader.chunk);
}

}  // namespace rc::models
