#include "scenes/environment/environment_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <numbers>

#include "base/errors.h"
#include "base/limits.h"
#include "frame/format.h"
#include "images/image_decoder.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace rc {
namespace {

// stb_image would make up what a truncated file lacks. This notices when it asks for that.
struct RadianceStream {
  std::string_view rest;
  bool has_run_out = false;

  static int read(void* self, char* to, int wanted) {
    auto& stream = *static_cast<RadianceStream*>(self);
    if (stream.rest.empty()) {
      stream.has_run_out = true;
      std::memset(to, '\n', wanted);  // which ends a header, and is no run of length 0
      return wanted;
    }
    const std::size_t count = stream.rest.copy(to, wanted);
    stream.rest.remove_prefix(count);
    return static_cast<int>(count);
  }
};

Panorama decode_radiance(std::string_view bytes, std::string_view name) {
  const auto fail = [&](std::string_view problem) {
    throw InputError(fmt::format("{}: {}", name, problem));
  };
  constexpr std::string_view truncated = "the file is cut short; copy or export it again";
  ivec2 size(0);
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), std::ssize(bytes),
                            &size.x, &size.y, nullptr) == 0) {
    fail(
        "a Radiance header needs the lines \"FORMAT=32-bit_rle_rgbe\" and \"-Y height +X width\", "
        "each ended by a line feed alone; export it again");
  }
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::texture_side) {
    fail(fmt::format("the picture is {}x{}; each side must be from 1 to {}", size.x, size.y,
                     limits::texture_side));
  }
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
  if (bytes.size() < count / 16) fail(truncated);  // at best, 8 bytes hold 127 pixels

  RadianceStream stream{bytes};
  const stbi_io_callbacks callbacks{RadianceStream::read, [](void*, int) {},
                                    [](void*) { return 0; }};
  const std::unique_ptr<float, decltype(&stbi_image_free)> floats(
      stbi_loadf_from_callbacks(&callbacks, &stream, &size.x, &size.y, nullptr, 3),
      stbi_image_free);
  if (stream.has_run_out) fail(truncated);
  if (!floats) fail(fmt::format("{}; export it again", stbi_failure_reason()));
  const auto* pixels = reinterpret_cast<const vec3*>(floats.get());
  return {size, {pixels, pixels + count}};
}

// In turns, from -1/2 to 1/2, within 2e-6 (Abramowitz and Stegun, 4.4.47).
float turns_of(float y, float x) {
  const float t = std::min(std::abs(x), std::abs(y)) / std::max({std::abs(x), std::abs(y), 1e-30F});
  const float t2 = t * t;
  float turns =
      t *
      (0.999866F + t2 * (-0.3302995F + t2 * (0.180141F + t2 * (-0.085133F + t2 * 0.0208351F)))) *
      (std::numbers::inv_pi_v<float> / 2);
  if (std::abs(y) > std::abs(x)) turns = 0.25F - turns;
  if (x < 0) turns = 0.5F - turns;
  return std::copysign(turns, y);
}

vec3 radiance_toward(const Panorama& panorama, const vec3& d) {
  const vec2 place(0.5F + turns_of(d.x, -d.z), 2 * turns_of(std::sqrt(d.x * d.x + d.z * d.z), d.y));
  const vec2 shifted = place * vec2(panorama.size) + 0.5F;
  const ivec2 next(shifted);
  const vec2 weight = shifted - vec2(next);
  const int left = (next.x == 0 ? panorama.size.x : next.x) - 1;
  const int right = next.x == panorama.size.x ? 0 : next.x;
  const auto in_row = [&](int y) {
    y = std::clamp(y, 0, panorama.size.y - 1);
    return glm::mix(panorama.at(left, y), panorama.at(right, y), weight.x);
  };
  return glm::mix(in_row(next.y - 1), in_row(next.y), weight.y);
}

Panorama halved(const Panorama& source) {
  Panorama half{source.size / 2, {}};
  half.pixels.reserve(source.pixels.size() / 4);
  for (int y = 0; y < source.size.y; y += 2) {
    for (int x = 0; x < source.size.x; x += 2) {
      half.pixels.push_back(source.at(x, y) * 0.25F + source.at(x + 1, y) * 0.25F +
                            source.at(x, y + 1) * 0.25F + source.at(x + 1, y + 1) * 0.25F);
    }
  }
  return half;
}

}  // namespace

Panorama decode_panorama(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("#?")) return decode_radiance(bytes, name);
  if (bytes.starts_with("\x76\x2F\x31\x01")) {
    throw InputError(fmt::format("{}: OpenEXR is not read; convert it to Radiance (.hdr)", name));
  }
  const Image image = decode_image(bytes, name).image;
  const std::array<float, 256>& linear = srgb_levels();
  Panorama panorama{image.size(), std::vector<vec3>(image.pixels.size())};
  std::ranges::transform(image.pixels, panorama.pixels.begin(),
                         [&](Rgba8 c) { return vec3(linear[c.r], linear[c.g], linear[c.b]); });
  return panorama;
}

EnvironmentHandle make_environment(Panorama panorama, bool is_visible) {
  const auto around = [&] { return std::max(panorama.size.x, 2 * panorama.size.y); };
  const int matching = static_cast<int>(std::bit_ceil(static_cast<unsigned>(around()))) / 2;
  const int side = std::clamp(matching, 128, 1024) * (is_visible ? 2 : 1);
  while (around() >= 4 * side && panorama.size % 2 == ivec2(0)) panorama = halved(panorama);

  // Samples lie closer together than the pixels, so that a small sun keeps its power.
  const int samples = (around() + side - 1) / side;
  const Sky sky = [&](const vec3& direction) { return radiance_toward(panorama, direction); };
  return std::make_shared<const Environment>(sample_sky(sky, side, samples),
                                             std::min(side / 2, 256));
}

}  // namespace rc
