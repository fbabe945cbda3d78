// Rounding to 8 bits would hide a result's last bits, so these pictures show a hash of all of them.
uint state = 1u;

uint scramble(uint h) {
  h = (h ^ h >> 16) * 0x7FEB352Du;
  h = (h ^ h >> 15) * 0x846CA68Bu;
  return h ^ h >> 16;
}

void take(uvec4 v) { state = scramble(scramble(scramble(scramble(state + v.x) + v.y) + v.z) + v.w); }
void take(ivec4 v) { take(uvec4(v)); }
void take(vec4 v) { take(floatBitsToUint(v)); }

vec4 hash_as_color() { return vec4(uvec3(state, state >> 8, state >> 16) & 255u, 255) / 255.0; }

// An ordinary number, one from 0 to 1, any bits at all, and a value at which CPUs tend to disagree.
vec4 operands(uint seed) {
  const uint special[12] = uint[](0u, 0x80000000u, 0x7F800000u, 0xFF800000u, 0x7FC00000u, 1u,
                                  0x3F000000u, 0xC0200000u, 0x3F800000u, 0x4F000000u, 0xCF000001u, 0x4F800000u);
  uint h = scramble(seed);
  return vec4(float(int(h)) / 1e8, float(h >> 8) / 16777216.0, uintBitsToFloat(scramble(h)),
              uintBitsToFloat(special[h % 12u]));
}
