// libFuzzer's entry point for one of the models' readers. FUZZ_FORMAT names it: a model's
// extension, "mtl" or "image". An InputError is the right answer to a bad file; anything else is a
// finding.
#include <tbb/global_control.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <new>
#include <string>

#include "base/errors.h"
#include "images/decoders/header_fields.h"
#include "images/image_decoder.h"
#include "models/model.h"
#include "tests/models/binary_files.h"

namespace {

std::atomic<bool> is_reading = false;

// A small file may rightly describe 50 million points, and would take a million runs' time. It is
// dropped at its first large block, unless that is more than any limit allows.
void* allocate_within_reason(std::size_t bytes, std::size_t alignment) {
  if (bytes > std::size_t{4} << 30) std::abort();
  void* memory = nullptr;
  if ((is_reading && bytes > 1 << 20) || posix_memalign(&memory, alignment, bytes) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

// Or hardly any change to a PNG would reach its decoder.
void mend_png_checksums(std::string& png) {
  for (std::size_t at = 8; at + 12 <= png.size();) {
    const std::size_t size = rc::big_endian_at(png, at, 4);
    if (size > png.size() - at - 12) return;
    const std::uint32_t checksum = rc::test::crc_of(std::string_view(png).substr(at + 4, size + 4));
    png.replace(at + 8 + size, 4, rc::test::bytes_of(__builtin_bswap32(checksum)));
    at += size + 12;
  }
}

void decode(std::string bytes) {
  if (bytes.starts_with("\x89PNG")) mend_png_checksums(bytes);
  rc::decode_image(bytes, "image");
}

// FUZZ_FOLDER holds the files that a model may name, and nothing outside it is read.
void load_and_pose(const std::string& format, std::string bytes) {
  const std::filesystem::path folder = std::getenv("FUZZ_FOLDER");
  rc::Assets assets(folder, {.allow_missing = true, .confine = folder});
  const rc::MapChoice maps = bytes.size() % 2 == 0 ? rc::MapChoice::all : rc::MapChoice::classic;
  const bool plays = bytes.size() % 3 != 0 && bytes.find("\"animations\"") != std::string::npos;
  if (format == "mtl") {
    const std::filesystem::path library = folder / "model.mtl";
    std::filesystem::remove(library);  // some file systems flush a file that is written over
    std::ofstream(library) << "newmtl a\n" << bytes;
    bytes = "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1";
  }
  if (format == "3mf" && !bytes.starts_with("PK")) {
    bytes = rc::test::zip_of({{"3D/3dmodel.model", bytes}, {"3D/part.model", bytes}});
  }
  const rc::Model model = rc::parse_model(
      rc::FileBytes(std::move(bytes)), folder / ("model." + (format == "mtl" ? "obj" : format)),
      assets, {maps, plays ? std::optional("0") : std::nullopt});
  rc::pose_model(model, 0.4);
}

}  // namespace

void* operator new(std::size_t bytes) { return allocate_within_reason(bytes, 16); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate_within_reason(bytes, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string format = std::getenv("FUZZ_FORMAT");
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  std::string bytes(reinterpret_cast<const char*>(data), size);
  is_reading = true;
  try {
    format == "image" ? decode(std::move(bytes)) : load_and_pose(format, std::move(bytes));
  } catch (const rc::InputError&) {
  } catch (const std::bad_alloc&) {
  }
  is_reading = false;
  return 0;
}
