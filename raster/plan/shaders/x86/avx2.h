// The few AVX2 instructions that shaders need. All have one form, so one function encodes them
// (Intel's manual, volume 2, section 2.3).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace rc::raster::x86 {

struct Mnemonic {
  std::uint8_t prefix;  // none, 66, F3 or F2
  std::uint8_t map;     // 0F, 0F38 or 0F3A
  std::uint8_t opcode;
  std::optional<std::uint8_t> immediate;
  bool is_symmetric = false;

  bool operator==(const Mnemonic&) const = default;
};

// clang-format off
inline constexpr Mnemonic
    vmovups_load {0, 1, 0x10},            vmovups_store{0, 1, 0x11},
    vaddps       {0, 1, 0x58, {}, true},  vsubps       {0, 1, 0x5C},
    vmulps       {0, 1, 0x59, {}, true},  vdivps       {0, 1, 0x5E},
    vminps       {0, 1, 0x5D},            vmaxps       {0, 1, 0x5F},
    vsqrtps      {0, 1, 0x51},            vblendvps    {1, 3, 0x4A},
    vcmpeqps     {0, 1, 0xC2, 0, true},   vcmpltps     {0, 1, 0xC2, 1},
    vcmpleps     {0, 1, 0xC2, 2},         vcmpunordps  {0, 1, 0xC2, 3, true},
    vround_even  {1, 3, 0x08, 8},         vround_down  {1, 3, 0x08, 9},
    vcvtdq2ps    {0, 1, 0x5B},            vcvttps2dq   {2, 1, 0x5B},
    vandps       {0, 1, 0x54, {}, true},  vandnps      {0, 1, 0x55},
    vorps        {0, 1, 0x56, {}, true},  vxorps       {0, 1, 0x57, {}, true},
    vpaddd       {1, 1, 0xFE, {}, true},  vpsubd       {1, 1, 0xFA},
    vpmulld      {1, 2, 0x40, {}, true},  vpsllvd      {1, 2, 0x47},
    vpsravd      {1, 2, 0x46},            vpsrlvd      {1, 2, 0x45},
    vpminsd      {1, 2, 0x39, {}, true},  vpmaxsd      {1, 2, 0x3D, {}, true},
    vpcmpeqd     {1, 1, 0x76, {}, true},  vpcmpgtd     {1, 1, 0x66};
// clang-format on

inline constexpr int vector_registers = 16;
inline constexpr int vector_lanes = 8;

// Those that hold a function's first three arguments.
enum class Pointer : std::uint8_t { rdi = 7, rsi = 6, rdx = 2 };

struct Address {
  Pointer base;
  std::uint32_t offset;
};

class Encoder {
 public:
  void begin_function() {
    bytes.resize((bytes.size() + 32) / 32 * 32, 0xCC);
    start = bytes.size();
    bytes.insert(bytes.end(), {0xF3, 0x0F, 0x1E, 0xFA});  // endbr64
  }
  void end_function() { bytes.push_back(0xC3); }

  // out = first op second. An instruction of one operand has it second, and 0 for its first.
  void put(const Mnemonic& mnemonic, int out, int first, int second) {
    put_opcode(mnemonic, out, first, second, 0b11);
    if (mnemonic.immediate) bytes.push_back(*mnemonic.immediate);
  }
  void put(const Mnemonic& mnemonic, int out, int first, Address second) {
    put_opcode(mnemonic, out, first, static_cast<int>(second.base), 0b10);
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(second.offset >> shift);
    if (mnemonic.immediate) bytes.push_back(*mnemonic.immediate);
  }

  std::vector<std::uint8_t> bytes;
  std::size_t start = 0;  // of the last function

 private:
  void put_opcode(const Mnemonic& mnemonic, int reg, int vvvv, int rm, int mod) {
    constexpr int is_256_bits = 4;
    const int last = (~vvvv & 15) << 3 | is_256_bits | mnemonic.prefix;
    if (mnemonic.map == 1 && rm < 8) {
      bytes.push_back(0xC5);
      bytes.push_back((~reg & 8) << 4 | last);
    } else {
      bytes.push_back(0xC4);
      bytes.push_back((~reg & 8) << 4 | 0x40 | (~rm & 8) << 2 | mnemonic.map);
      bytes.push_back(last);
    }
    bytes.push_back(mnemonic.opcode);
    bytes.push_back(mod << 6 | (reg & 7) << 3 | (rm & 7));
  }
};

}  // namespace rc::raster::x86
