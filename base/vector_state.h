#pragma once

namespace rc {

#ifdef __x86_64__
[[gnu::target("avx")]] inline void zero_upper_halves() { __builtin_ia32_vzeroupper(); }
#endif

// To be called after ISA-L, which leaves the upper parts of the vector registers in use. Until they
// are cleared, plain floating-point code takes two or three times as long, also in new threads.
inline void clear_vector_state() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) zero_upper_halves();
#endif
}

}  // namespace rc
