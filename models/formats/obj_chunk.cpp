#include "models/formats/obj_chunk.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "models/formats/text.h"

namespace rc::models {
namespace {

// People keep exact pictures of OBJ files, so a number keeps the rounding that those were made
// with, which is Assimp's. Of its shortest decimal form, the whole part, the fraction and any power
// of ten each become a float before they are put together. That moves it by an ulp at most.
float rounded_in_parts(float value) {
  const float size = std::abs(value);
  if ((size < 1 && size >= 1e-4F) || !(size >= 1e-30F && size < 1e7F)) return value;
  double shift = 1;
  while (size * shift < 1) shift *= 10;
  double scale = 1e6;  // for seven digits
  for (double tens = 10; tens <= size * shift; tens *= 10) scale /= 10;
  const auto whole_part = [](double x) {
    return static_cast<double>(static_cast<std::int64_t>(x));
  };
  const auto digits = [&] { return whole_part(size * shift * scale + 0.5); };
  for (int more = 0; more < 2 && static_cast<float>(digits() / (scale * shift)) != size; ++more) {
    scale *= 10;
  }
  const double whole = whole_part(digits() / scale);
  const float sum =
      static_cast<float>(whole) + static_cast<float>((digits() - whole * scale) / scale);
  return std::copysign(sum * static_cast<float>(1 / shift), value);
}

template <class Vector>
Vector obj_floats(Vector values) {
  for (int i = 0; i < Vector::length(); ++i) values[i] = rounded_in_parts(values[i]);
  return values;
}

bool has_more(std::string_view& text) {
  skip_spaces(text);
  return !text.empty();
}

vec3 take_floats(std::string_view& text) {
  return {take_number_or_nan(text), take_number_or_nan(text), take_number_or_nan(text)};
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
    if (keyword == "l") return read_line(rest);
    if (keyword == "p") return void(read_corners(rest, chunk.runs.back().points));
    if (keyword == "#MRGB") return read_paint(rest);
    if (keyword == "g" || keyword == "o" || keyword == "usemtl" || keyword == "mtllib") {
      chunk.runs.push_back({std::string(keyword), std::string(rest)});
    } else if (keyword == "curv" || keyword == "surf") {
      chunk.warnings.insert("curves and curved surfaces are not drawn");
    }
  }

 private:
  std::string_view without_comment(std::string_view text) const {
    return has_comments_ ? text.substr(0, text.find('#')) : text;
  }

  void read_position(std::string_view rest) {
    rest = without_comment(rest);
    const dvec3 position = take_vector(rest);
    chunk.extent.add(position);
    chunk.positions.push_back(obj_floats(vec3(position - context_.origin)));
    std::string_view beyond_w = rest;
    take_word(beyond_w);
    if (!has_more(beyond_w)) return;
    chunk.colors.resize(chunk.positions.size(), vec3(1));
    chunk.colors.back() = take_floats(rest);
  }

  void read_uv(std::string_view rest) {
    rest = without_comment(rest);
    const float u = take_number_or_nan(rest);
    chunk.uvs.push_back(obj_floats(vec2(u, has_more(rest) ? take_number_or_nan(rest) : 0)));
  }

  void read_normal(std::string_view rest) {
    rest = without_comment(rest);
    const vec3 normal = take_floats(rest);
    chunk.normals.push_back(is_finite(normal) ? obj_floats(normal) : vec3(0));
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
    const std::array own{std::ssize(chunk.positions), std::ssize(chunk.uvs),
                         std::ssize(chunk.normals)};
    const std::size_t count = corners.size();
    const char* end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
      if (is_space(*next)) {
        ++next;
        continue;
      }
      const std::uint32_t position = take_index(next, end, 0, own[0]);
      const auto has_field = [&] {
        return next != end && *next == '/' && !ends_field(++next, end);
      };
      const std::uint32_t uv = has_field() ? take_index(next, end, 1, own[1]) : no_index;
      const std::uint32_t normal = has_field() ? take_index(next, end, 2, own[2]) : no_index;
      while (next != end && !is_space(*next)) ++next;
      corners.add(position, {uv, normal});
    }
    return corners.size() - count;
  }

  static bool ends_field(const char* next, const char* end) {
    return next == end || *next == '/' || is_space(*next);
  }

  // Counted from 1, or back from the last so far.
  [[gnu::always_inline]] std::uint32_t take_index(const char*& next, const char* end, int kind,
                                                  std::int64_t own) {
    const char* start = next;
    const auto index = static_cast<std::uint32_t>(take_digits(next, end));
    if (next - start > 9 || index == 0 || !ends_field(next, end) || context_.before) {
      while (!ends_field(next, end)) ++next;
      return unusual_index({start, next}, kind, own);
    }
    chunk.needs[kind] = std::max(chunk.needs[kind], index - own);
    return index - 1;
  }

  std::uint32_t unusual_index(std::string_view word, int kind, std::int64_t own) {
    if (!context_.before) {
      chunk.needs[kind] = std::numeric_limits<std::int64_t>::max();
      return 0;
    }
    const std::int64_t count = own + (*context_.before)[kind];
    const std::int64_t index = to_integer(word);
    if (index != 0 && index <= count && index >= -count) return index + (index > 0 ? -1 : count);
    if (kind == 0) {
      throw InputError(fmt::format(
          "vertex index {} is out of range: {} come before it, counted from 1", index, count));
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
