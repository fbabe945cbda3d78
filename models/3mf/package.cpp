#include "models/3mf/package.h"

#include <zip.h>

#include <algorithm>

#include "base/limits.h"
#include "base/needed_library.h"
#include "base/text.h"
#include "models/source.h"

namespace rc::models {
namespace {

struct Libzip : NeededLibrary {
  RC_FUNCTION(zip_source_buffer_create);
  RC_FUNCTION(zip_source_free);
  RC_FUNCTION(zip_open_from_source);
  RC_FUNCTION(zip_discard);
  RC_FUNCTION(zip_get_name);
  RC_FUNCTION(zip_stat_index);
  RC_FUNCTION(zip_fopen_index);
  RC_FUNCTION(zip_fread);
  RC_FUNCTION(zip_fclose);
};

const Libzip& libzip() {
  static const Libzip library{NeededLibrary(RENDER_CUBE_ZIP)};
  return library;
}

[[noreturn]] void refuse_zip() {
  throw InputError("it is no ZIP archive, or one that is damaged; copy or export it again");
}

}  // namespace

Package::Package(FileBytes bytes) : bytes_(std::move(bytes)) {
  zip_source_t* source =
      libzip().zip_source_buffer_create(bytes_.view().data(), bytes_.view().size(), 0, nullptr);
  zip_t* archive = libzip().zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) {
    libzip().zip_source_free(source);
    refuse_zip();
  }
  archive_.reset(archive, libzip().zip_discard);
  for (std::uint64_t i = 0; const char* name = libzip().zip_get_name(archive, i, ZIP_FL_ENC_RAW);
       ++i) {
    members_[key_of(name)] = i;
  }
}

std::string Package::key_of(std::string_view name) {
  std::string key = lower_case(without_percent_escapes(name.substr(name.starts_with('/') ? 1 : 0)));
  std::ranges::replace(key, '\\', '/');
  return key;
}

std::optional<FileBytes> Package::read(std::string_view name) const {
  const auto member = members_.find(key_of(name));
  if (member == members_.end()) return std::nullopt;
  constexpr std::uint64_t best_deflate_ratio = 1032;
  zip_stat_t entry{};
  libzip().zip_stat_index(archive_.get(), member->second, 0, &entry);
  if (entry.size >
      std::min<std::uint64_t>(bytes_.view().size() * best_deflate_ratio, limits::asset_bytes)) {
    refuse_zip();
  }
  std::string content(entry.size, '\0');
  zip_file_t* file = libzip().zip_fopen_index(archive_.get(), member->second, 0);
  if (file == nullptr) refuse_zip();
  // The checksum is compared by a read past the end.
  char beyond = 0;
  const bool is_whole =
      libzip().zip_fread(file, content.data(), entry.size) == std::ssize(content) &&
      libzip().zip_fread(file, &beyond, 1) == 0;
  libzip().zip_fclose(file);
  if (!is_whole) refuse_zip();
  return FileBytes(std::move(content));
}

}  // namespace rc::models
