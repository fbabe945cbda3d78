#include "images/decoders/libtiff.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <new>

#include "base/errors.h"
#include "images/image_file.h"

namespace rc {

const Libtiff& libtiff() {
  static const Libtiff loaded{NeededLibrary(RENDER_CUBE_TIFF)};
  return loaded;
}

OpenTiff::OpenTiff(std::string_view bytes) : bytes_(bytes), handle_(nullptr, libtiff().TIFFClose) {
  const Libtiff& tiff = libtiff();
  TIFFOpenOptions* options = tiff.TIFFOpenOptionsAlloc();
  if (options == nullptr) throw std::bad_alloc();
  const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  tiff.TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, nullptr);
  tiff.TIFFOpenOptionsSetWarningHandlerExtR(options, keep_quiet, nullptr);
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t {
    return static_cast<OpenTiff*>(self)->bytes_.size();
  };
  handle_.reset(tiff.TIFFClientOpenExt("", "r", this, read, write, seek, close, size, nullptr,
                                       nullptr, options));
  tiff.TIFFOpenOptionsFree(options);
  require(handle_ != nullptr);
}

void OpenTiff::require(bool has_succeeded) const {
  if (!has_succeeded || has_run_out_) refuse_damaged("TIFF");
}

tmsize_t OpenTiff::read(thandle_t self, void* to, tmsize_t size) {
  OpenTiff& file = *static_cast<OpenTiff*>(self);
  const std::size_t from = std::min<toff_t>(file.position_, file.bytes_.size());
  const auto count = static_cast<tmsize_t>(file.bytes_.copy(static_cast<char*>(to), size, from));
  file.position_ += count;
  file.has_run_out_ |= count < size;
  return count;
}

toff_t OpenTiff::seek(thandle_t self, toff_t offset, int origin) {
  OpenTiff& file = *static_cast<OpenTiff*>(self);
  if (origin == SEEK_CUR) offset += file.position_;
  if (origin == SEEK_END) offset += file.bytes_.size();
  return file.position_ = offset;
}

}  // namespace rc
