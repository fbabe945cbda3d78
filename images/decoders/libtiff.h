#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/needed_library.h"

namespace rc {

// With its codecs, libtiff would bring eight more libraries to every start of the program. So it is
// loaded when the first TIFF is read.
struct Libtiff : NeededLibrary {
  RC_FUNCTION(TIFFClientOpenExt);
  RC_FUNCTION(TIFFClose);
  RC_FUNCTION(TIFFComputeStrip);
  RC_FUNCTION(TIFFComputeTile);
  RC_FUNCTION(TIFFGetFieldDefaulted);
  RC_FUNCTION(TIFFIsCODECConfigured);
  RC_FUNCTION(TIFFIsTiled);
  RC_FUNCTION(TIFFLastDirectory);
  RC_FUNCTION(TIFFOpenOptionsAlloc);
  RC_FUNCTION(TIFFOpenOptionsFree);
  RC_FUNCTION(TIFFOpenOptionsSetErrorHandlerExtR);
  RC_FUNCTION(TIFFOpenOptionsSetWarningHandlerExtR);
  RC_FUNCTION(TIFFReadEncodedStrip);
  RC_FUNCTION(TIFFReadEncodedTile);
  RC_FUNCTION(TIFFRGBAImageBegin);
  RC_FUNCTION(TIFFRGBAImageEnd);
  RC_FUNCTION(TIFFRGBAImageGet);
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
    libtiff().TIFFGetFieldDefaulted(handle(), tag, &otherwise);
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
