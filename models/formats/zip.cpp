// The offsets are those of PKWARE's application note.
#include "models/formats/zip.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/errors.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/vector_state.h"

namespace rc::models {
namespace {

constexpr std::uint64_t in_zip64 = 0xFFFFFFFF;

[[noreturn]] void refuse_zip() {
  throw InputError("it is no ZIP archive, or one that is damaged; copy or export it again");
}

std::string member_key(std::string_view name) {
  return lower_case(name.substr(name.starts_with('/') ? 1 : 0));
}

}  // namespace

std::string_view ZipArchive::span_at(std::uint64_t offset, std::uint64_t size) const {
  if (offset > bytes_.view().size() || size > bytes_.view().size() - offset) refuse_zip();
  return bytes_.view().substr(offset, size);
}

std::uint64_t ZipArchive::number_at(std::uint64_t offset, std::size_t size) const {
  std::uint64_t number = 0;
  std::memcpy(&number, span_at(offset, size).data(), size);
  return number;
}

ZipArchive::ZipArchive(FileBytes bytes) : bytes_(std::move(bytes)) {
  const std::size_t end = bytes_.view().rfind("PK\5\6");
  if (end == std::string_view::npos) refuse_zip();
  std::uint64_t at = number_at(end + 16, 4);
  if (at == in_zip64) at = number_at(number_at(end - 12, 8) + 48, 8);
  while (span_at(at, 4) == "PK\1\2") {
    Member member{number_at(at + 24, 4), number_at(at + 20, 4), number_at(at + 42, 4),
                  static_cast<std::uint32_t>(number_at(at + 16, 4)), number_at(at + 10, 2) != 0};
    const std::string_view name = span_at(at + 46, number_at(at + 28, 2));
    const std::uint64_t extras = at + 46 + name.size();
    const std::uint64_t extras_end = extras + number_at(at + 30, 2);
    for (std::uint64_t extra = extras; extra + 4 <= extras_end;
         extra += 4 + number_at(extra + 2, 2)) {
      if (number_at(extra, 2) != 1) continue;
      std::uint64_t next = extra - 4;
      for (std::uint64_t* field : {&member.size, &member.packed_size, &member.offset}) {
        if (*field == in_zip64) *field = number_at(next += 8, 8);
      }
    }
    members_[member_key(name)] = member;
    at = extras_end + number_at(at + 32, 2);
  }
}

std::optional<FileBytes> ZipArchive::read(std::string_view name) const {
  const auto found = members_.find(member_key(name));
  if (found == members_.end()) return std::nullopt;
  const auto& [size, packed_size, offset, checksum, is_deflated] = found->second;
  const std::string_view packed =
      span_at(offset + 30 + number_at(offset + 26, 2) + number_at(offset + 28, 2), packed_size);
  constexpr std::uint64_t best_deflate_ratio = 1032;
  if (size > std::min<std::uint64_t>(packed_size * best_deflate_ratio, limits::asset_bytes))
    refuse_zip();
  std::string content = is_deflated ? std::string(size, '\0') : std::string(packed);
  auto* out = reinterpret_cast<std::uint8_t*>(content.data());
  if (is_deflated) {
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->next_in =
        reinterpret_cast<std::uint8_t*>(const_cast<char*>(packed.data()));  // only read
    state->avail_in = packed.size();
    state->next_out = out;
    state->avail_out = content.size();
    if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK) refuse_zip();
  }
  if (crc32_gzip_refl(0, out, content.size()) != checksum) refuse_zip();
  clear_vector_state();
  return FileBytes(std::move(content));
}

}  // namespace rc::models
