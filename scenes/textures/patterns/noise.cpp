#include "scenes/textures/patterns/noise.h"

namespace rc {

float random_at(int x, int y, int seed) {
  std::uint32_t bits = x * 0x9E3779B1U + y * 0x85EBCA77U + seed * 0xC2B2AE3DU;
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  return static_cast<float>(bits >> 8) / (1 << 24);
}

std::vector<Noise::Span> Noise::spans(int length, int cells) {
  std::vector<Span> result(length);
  for (int i = 0; i < length; ++i) {
    const double place = (i + 0.5) * cells / length;
    const auto cell = static_cast<int>(place);
    result[i] = {cell, glm::smoothstep(0.0F, 1.0F, static_cast<float>(place - cell))};
  }
  return result;
}

Noise::Noise(ivec2 size, int cells, int seed)
    : width_(size.x), down_(spans(size.y, cells)), lines_(width_ * (cells + 1)) {
  const std::vector<Span> across = spans(size.x, cells);
  std::vector<float> lattice(cells + 1);
  float* out = lines_.data();
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) lattice[x] = random_at(x % cells, y % cells, seed);
    for (const Span& span : across) {
      *out++ = glm::mix(lattice[span.cell], lattice[span.cell + 1], span.weight);
    }
  }
}

}  // namespace rc
