#include "raster/kernels.h"

#include <fmt/ranges.h>

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

#include "base/errors.h"
#include "raster/rasterizer.h"

namespace rc::raster {

extern const Kernels avx512_kernels, avx2_kernels, sse4_kernels, neon_kernels, portable_kernels;

namespace {

struct SimdTarget {
  std::string_view name;
  const Kernels* kernels;
};

#if defined(RC_HAS_avx512) || defined(RC_HAS_avx2)
bool has_avx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}
#endif

// Highway's own detection is in a library that spends milliseconds on its timer when it loads.
// These are the features that its targets are compiled with.
std::vector<SimdTarget> supported_targets() {
  std::vector<SimdTarget> targets;
#ifdef RC_HAS_avx512
  if (has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    targets.push_back({"avx512", &avx512_kernels});
  }
#endif
#ifdef RC_HAS_avx2
  if (has_avx2()) targets.push_back({"avx2", &avx2_kernels});
#endif
#ifdef RC_HAS_sse4
  if (__builtin_cpu_supports("sse4.2")) targets.push_back({"sse4", &sse4_kernels});
#endif
#ifdef RC_HAS_neon
  if ((getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0) targets.push_back({"neon", &neon_kernels});
#endif
#ifdef RC_HAS_portable
  targets.push_back({"portable", &portable_kernels});
#endif
  return targets;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const SimdTarget& target : supported_targets()) names.emplace_back(target.name);
  return names;
}

const Kernels& kernels_for(std::string_view simd) {
  for (const SimdTarget& target : supported_targets()) {
    if (simd.empty() || simd == target.name) return *target.kernels;
  }
  throw InputError(fmt::format("this CPU has no SIMD target \"{}\"; choose from {}", simd,
                               fmt::join(simd_targets(), ", ")));
}

}  // namespace rc::raster
