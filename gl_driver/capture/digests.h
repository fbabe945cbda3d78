// Digests of what calls draw. They depend on values alone: on no address, name or order in memory.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/call_digests.h"
#include "frame/render_pass.h"

namespace rc::gl {

class CallDigester {
 public:
  std::size_t call_count() const { return calls_.size(); }
  void begin_call(std::string_view name, std::string_view shaders_hash);
  void add(const Draw& draw);
  void add(const Clear& clear);

  // Texels may change once no queued draw has them.
  void forget_textures() { texel_hashes_.clear(); }

  std::string text() const { return digests_text(calls_); }

 private:
  std::uint64_t hash_of(const TextureHandle& texture);
  void update_digest();

  std::vector<DigestedCall> calls_;
  std::array<std::uint64_t, 4> hashes_{};  // of the last call so far, in the order of a CallDigest
  std::unordered_map<const Texels*, std::uint64_t> texel_hashes_;
};

}  // namespace rc::gl
