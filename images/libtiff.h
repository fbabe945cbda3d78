#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/shared_library.h"

namespace rc {

// With its codecs, libtiff would bring eight more libraries to every start of the program. So it is
// loaded when the first TIFF is read.
struct Libtiff {
  SharedLibrary library{RENDER_CUBE_LIBTIFF};

#define RC_FROM_LIBTIFF(name) \
  decltype(&TIFF##name) name = library.find<decltype(name)>("TIFF" #name)  // NOLINT(*-parentheses)
  RC_FROM_LIBTIFF(ClientOpenExt);
  RC_FROM_LIBTIFF(Close);
  RC_FROM_LIBTIFF(ComputeStrip);
  RC_FROM_LIBTIFF(ComputeTile);
  RC_FROM_LIBTIFF(GetFieldDefaulted);
  RC_FROM_LIBTIFF(IsCODECConfigured);
  RC_FROM_LIBTIFF(IsTiled);
  RC_FROM_LIBTIFF(LastDirectory);
  RC_FROM_LIBTIFF(OpenOptionsAlloc);
  RC_FROM_LIBTIFF(OpenOptionsFree);
  RC_FROM_LIBTIFF(OpenOptionsSetErrorHandlerExtR);
  RC_FROM_LIBTIFF(OpenOptionsSetWarningHandlerExtR);
  RC_FROM_LIBTIFF(ReadEncodedStrip);
  RC_FROM_LIBTIFF(ReadEncodedTile);
  RC_FROM_LIBTIFF(RGBAImageBegin);
  RC_FROM_LIBTIFF(RGBAImageEnd);
  RC_FROM_LIBTIFF(RGBAImageGet);
#undef RC_FROM_LIBTIFF
};

// Throws an InputError if it is not installed.
const Libtiff& libtiff();

// A file in memory, open at its first page. Nothing about it is printed.
class OpenTiff {
 public:
  explicit OpenTiff(std::string_view bytes);
  OpenTiff(const OpenTiff&) = delete;
  OpenTiff& operator=(const OpenTiff&) = delete;

  TIFF* handle() const { return handle_.get(); }

  // `Value` is the type that libtiff's manual gives for the tag.
  template <class Value = std::uint16_t>
  Value field(std::uint32_t tag, Value otherwise = 0) const {
    libtiff().GetFieldDefaulted(handle(), tag, &otherwise);
    return otherwise;
  }

  // Refuses the file as damaged if a call has not succeeded, or has read past the file's end.
  void require(bool has_succeeded) const;

 private:
  static tmsize_t read(thandle_t self, void* to, tmsize_t size);
  static toff_t seek(thandle_t self, toff_t offset, int origin);

  std::string_view bytes_;
  toff_t position_ = 0;
  bool has_run_out_ = false;  // libtiff would carry on without the tags that are cut off
  std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_;
};

}  // namespace rc
