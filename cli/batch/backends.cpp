#include "cli/batch/backends.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/errors.h"
#include "cli/batch/workers.h"
#include "gl_backend/gl_backend.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

std::unique_ptr<Backend> make_any_gl_backend() {
  try {
    return gl::make_backend(gl::Platform::osmesa);
  } catch (const BackendError& no_osmesa) {
    try {
      return gl::make_backend(gl::Platform::egl);
    } catch (const BackendError& no_egl) {
      throw BackendError(
          fmt::format("no OpenGL is available.\n  {}\n  {}", no_osmesa.what(), no_egl.what()));
    }
  }
}

std::unique_ptr<Backend> make_named_backend(BackendName name, const std::string& simd) {
  switch (name) {
    case BackendName::osmesa: return gl::make_backend(gl::Platform::osmesa);
    case BackendName::egl: return gl::make_backend(gl::Platform::egl);
    case BackendName::gl: return make_any_gl_backend();
    default: return raster::make_backend(simd);
  }
}

}  // namespace

Backends::Backends(BackendName name, const Engine& engine)
    : name_(name), simd_(engine.simd), backends_(thread_count(engine)) {
  // llvmpipe reads this when it loads. The user's own setting stands.
  if (engine.threads) setenv("LP_NUM_THREADS", std::to_string(*engine.threads).c_str(), 0);
  backends_[0] = make_named_backend(name, simd_);
  if (name == BackendName::gl) {
    name_ = backends_[0]->name() == "osmesa" ? BackendName::osmesa : BackendName::egl;
  }
}

Backend& Backends::operator[](int worker) {
  if (!backends_[worker]) backends_[worker] = make_named_backend(name_, simd_);
  return *backends_[worker];
}

}  // namespace rc::cli
