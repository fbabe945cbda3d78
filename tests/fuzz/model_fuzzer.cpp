// libFuzzer's entry point for one of the models' readers. FUZZ_FORMAT names it: a model's
// extension, "mtl" or "image". An InputError is the right answer to a bad file; anything else is a
// finding.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "images/image_decoder.h"
#include "models/model.h"

namespace {

// FUZZ_FOLDER holds the files that a model may name, and nothing outside it is read.
void load_and_pose(const std::string& format, std::string bytes) {
  const std::filesystem::path folder = std::getenv("FUZZ_FOLDER");
  rc::Assets assets(folder, {.allow_missing = true, .confine = folder});
  if (format == "mtl") {
    rc::write_file(folder / "model.mtl", "newmtl a\n" + bytes);
    bytes = "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1";
  }
  const std::filesystem::path path = folder / ("model." + (format == "mtl" ? "obj" : format));
  const bool may_move = bytes.find("animations") != std::string::npos;
  const rc::FileBytes file(std::move(bytes));
  rc::parse_model(file, path, assets);
  rc::ModelOptions options{.maps = rc::MapChoice::all};
  if (may_move) options.clip = "0";
  if (may_move || format == "mtl" || format.starts_with("gl")) {
    rc::pose_model(rc::parse_model(file, path, assets, options), 0.4);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string format = std::getenv("FUZZ_FORMAT");
  std::string bytes(reinterpret_cast<const char*>(data), size);
  try {
    format == "image" ? void(rc::decode_image(bytes, "image"))
                      : load_and_pose(format, std::move(bytes));
  } catch (const rc::InputError&) {
  }
  return 0;
}
