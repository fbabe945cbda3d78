// The names and tables are those of the appendix to ARB_texture_compression_bptc.
#include "images/decoders/bc7.h"

#include <bit>
#include <cstdint>
#include <utility>

#include "images/decoders/header_fields.h"

namespace rc {
namespace {

// Table M. All but the first are numbers of bits.
struct Bc7Mode {
  int subsets, partition, rotation, index_selection, color, alpha, endpoint_p, shared_p, index,
      second_index;
};

constexpr auto bc7_modes = std::to_array<Bc7Mode>({
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
    {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
    {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
});

// Tables P2 to A3b. Each word is a partition, and each letter a texel's subset. A capital marks the
// subset's anchor, whose index is stored without its highest bit.
constexpr std::string_view one_subset = "Aaaaaaaaaaaaaaaa";
constexpr std::string_view two_subsets =
    "AabbaabbaabbaabB AaabaaabaaabaaaB AbbbabbbabbbabbB AaabaabbaabbabbB AaaaaaabaaabaabB "
    "AabbabbbabbbbbbB AaabaabbabbbbbbB AaaaaaabaabbabbB AaaaaaaaaaabaabB AabbabbbbbbbbbbB "
    "AaaaaaababbbbbbB AaaaaaaaaaababbB AaababbbbbbbbbbB AaaaaaaabbbbbbbB AaaabbbbbbbbbbbB "
    "AaaaaaaaaaaabbbB AaaabaaabbbabbbB AbBbaaabaaaaaaaa AaaaaaaaBaaabbba AbBbaabbaaabaaaa "
    "AaBbaaabaaaaaaaa AaaabaaaBbaabbba AaaaaaaaBaaabbaa AbbbaabbaabbaaaB AaBbaaabaaabaaaa "
    "AaaabaaaBaaabbaa AbBaabbaabbaabba AaBbabbaabbabbaa AaababbbBbbabaaa AaaabbbbBbbbaaaa "
    "AbBbaaabbaaabbba AaBbbaabbaabbbaa AbababababababaB AaaabbbbaaaabbbB AbabbaBaababbaba "
    "AabbaabbBbaabbaa AaBbbbaaaabbbbaa AbabababBabababa AbbabaababbabaaB AbabbabababaabaB "
    "AbBbaabbbbaabbba AaabaabbBbaabaaa AaBbaabaabaabbaa AaBbbabbbbabbbaa AbBabaabbaababba "
    "AabbbbaabbaaaabB AbbaabbabaabbaaB AaaaabBaabbaaaaa AbaabbBaabaaaaaa AaBaabbbaabaaaaa "
    "AaaaaaBaabbbaaba AaaaabaaBbbaabaa AbbabbaabaabaabB AabbabbabbaabaaB AbBaaabbbaabbbaa "
    "AaBbbaabbbaaabba AbbabbaabbaabaaB AbbaaabbaabbbaaB AbbbbbbabaaaaaaB AaabbaaabbbaabbB "
    "AaaabbbbaabbaabB AaBbaabbbbbbaaaa AaBaaababbbabbba AbaaabaaabbbabbB ";
constexpr std::string_view three_subsets =
    "AabBaabbaccbcccC AaaBaabbCcbbcccb AaaacaabCcbbccbB AccCaaccaabbabbB AaaaaaaaBbccbbcC "
    "AabBaabbaaccaacC AacCaaccbbbbbbbB AabbaabbCcbbccbB AaaaaaaaBbbbcccC AaaabbbbBbbbcccC "
    "AaaabbBbcccccccC AabcaaBcaabcaabC AbbcabBcabbcabbC AbccaBccabccabcC AabBabbcbbccbccC "
    "AabBcaabCcaaccca AaaBaabbabbcbbcC AbbBaabbCaabccaa AaaabbccBbccbbcC AacCaaccaaccbbbB "
    "AbbBabbbacccaccC AaaBaaabCccbcccb AaaaaaBbabccabcC AaaabbaaCcBaccba AbcCaBccaabbaaaa "
    "AabcaabcBbcccccC AbbabcCbBccbabba AaaaabBabcCbbccb AaccbbacBbacaacC AbbaaBbacaaccccC "
    "AabbabccabCcaabB AaaacaaaCcbbcccB AaaaaaacBbccbccC AccCaaccaabcaabB AabBaabcaaccaccC "
    "AbcaaBcaabCaabca AaaabbBbccCcaaaa AbcabcabCaBcabca AbcacabcBCababca AabbccaabbCcaabB "
    "AabbbbCcccaaaabB AbaBababcccccccC AaaaaaaaCbcbcbcB AaccbBccaaccbbcC AacCaabbaaccaabB "
    "AccabcCbaccabccB AbabccCcccccabaB AaaacbcbCbcbcbcB AbaBababababcccC AccCabbbacccabbB "
    "AaacbBbcaaacbbbC AaaacBbccbbccbbC AcccaBbbabbbaccC AaacbbbcBbbcaaaC AbbaaBbaabbacccC "
    "AaaaaaaacbBccbbC AbbaaBbacccccccC AaccaabbaaBbaacC AaccbbccBbccaacC AaaaaaaaaaaacBbC "
    "AaaCaaabaaacaaaB AcccbcccacccBccC AbaBcccccccccccC AbbBcabbCcabccca ";

// A block's fields, from its lowest bit up.
class BlockBits {
 public:
  explicit BlockBits(std::string_view block)
      : low_(little_endian_at(block, 0, 8)), high_(little_endian_at(block, 8, 8)) {}

  int take(int count) {
    if (count == 0) return 0;
    const int value = low_ & ((1 << count) - 1);
    low_ = low_ >> count | high_ << (64 - count);
    high_ >>= count;
    return value;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

// Two for each subset. A P-bit goes below all of an endpoint's channels.
std::array<glm::ivec4, 6> take_endpoints(BlockBits& bits, const Bc7Mode& mode) {
  const glm::ivec4 sizes(mode.color, mode.color, mode.color, mode.alpha);
  const int p_size = mode.endpoint_p + mode.shared_p;
  std::array<glm::ivec4, 6> endpoints{};
  for (int c = 0; c < 4; ++c) {
    for (int i = 0; i < 2 * mode.subsets; ++i) endpoints[i][c] = bits.take(sizes[c]);
  }
  for (int i = 0, p = 0; i < 2 * mode.subsets; ++i) {
    if (mode.shared_p == 0 || i % 2 == 0) p = bits.take(p_size);
    const glm::ivec4 high = (endpoints[i] << p_size | p) << (8 - sizes - p_size);
    endpoints[i] = high | high >> (sizes + p_size);
    if (mode.alpha == 0) endpoints[i].a = 255;
  }
  return endpoints;
}

// How far each texel is from its first endpoint to its second, in 64ths.
std::array<int, 16> take_weights(BlockBits& bits, int size, std::string_view partition) {
  const int most = (1 << size) - 1;
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i) {
    const bool is_anchor = partition[i] < 'a';
    weights[i] = (64 * bits.take(is_anchor ? size - 1 : size) + most / 2) / most;
  }
  return weights;
}

}  // namespace

TexelBlock decode_bc7(std::string_view block) {
  TexelBlock texels{};
  const int number = std::countr_zero(static_cast<std::uint8_t>(block[0]));
  if (number == 8) return texels;  // reserved, and transparent black in Direct3D
  const Bc7Mode& mode = bc7_modes[number];
  BlockBits bits(block);
  bits.take(number + 1);
  constexpr std::array tables{one_subset, two_subsets, three_subsets};
  const std::string_view partition =
      tables[mode.subsets - 1].substr(17 * bits.take(mode.partition));
  const int rotation = bits.take(mode.rotation);
  const bool swaps_indices = bits.take(mode.index_selection) != 0;
  const auto endpoints = take_endpoints(bits, mode);
  auto color = take_weights(bits, mode.index, partition);
  auto alpha = mode.second_index == 0 ? color : take_weights(bits, mode.second_index, partition);
  if (swaps_indices) std::swap(color, alpha);
  for (int i = 0; i < 16; ++i) {
    const int subset = partition[i] - (partition[i] < 'a' ? 'A' : 'a');
    const glm::ivec4 weight(color[i], color[i], color[i], alpha[i]);
    texels[i] = Rgba8(
        ((64 - weight) * endpoints[2 * subset] + weight * endpoints[2 * subset + 1] + 32) >> 6);
    if (rotation != 0) std::swap(texels[i].a, texels[i][rotation - 1]);
  }
  return texels;
}

}  // namespace rc
