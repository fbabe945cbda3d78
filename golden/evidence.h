// The pictures that a report shows of a failure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "golden/difference.h"

namespace rc {

// A box around wrong pixels that lie near one another.
struct Region {
  ivec2 lower{0};
  ivec2 upper{0};  // inclusive
  ivec2 worst{0};
  std::int64_t pixels = 0;
};

// Of the errors beyond the tolerance, from the top down. There are at most 1024.
std::vector<Region> find_regions(const PixelErrors& errors, ivec2 size, int tolerance);

// PNG files. Those that don't exist, or were not asked for, are empty.
struct Evidence {
  std::string expected;
  std::string actual;
  std::string diff;
  std::string thumbnail;
  std::vector<Region> regions;
  std::string deep_expected;  // if either file has 16 bits: to be read, not shown
  std::string deep_actual;
};

// Whether a failure keeps its pictures.
enum class KeepEvidence { no, yes };

// One of the pictures may be empty. `errors` is empty unless their sizes are the same.
Evidence evidence_of(const Image& expected, const Image& actual, const PixelErrors& errors,
                     int tolerance);

std::string encode_diff(const Image& expected, const PixelErrors& errors, int tolerance);

// A grey PNG that is four times as wide, with a pixel for each channel.
std::string encode_deep_evidence(std::span<const std::uint16_t> rgba, ivec2 size);

}  // namespace rc
