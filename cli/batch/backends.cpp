#include "cli/batch/backends.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/errors.h"
#include "cli/batch/workers.h"
#include "gl_backend/gl_backend.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

std::unique_ptr<Backend> make_gl_backend(gl::Platform platform, const std::string& simd) {
  return gl::make_backend(platform, raster::make_backend(simd));
}

std::unique_ptr<Backend> make_any_gl_backend(const std::string& simd) {
  try {
    return make_gl_backend(gl::Platform::osmesa, simd);
  } catch (const BackendError& no_osmesa) {
    try {
      return make_gl_backend(gl::Platform::egl, simd);
    } catch (const BackendError& no_egl) {
      throw BackendError(
          fmt::format("no OpenGL is available.\n  {}\n  {}", no_osmesa.what(), no_egl.what()));
    }
  }
}

std::unique_ptr<Backend> make_named_backend(BackendName name, const std::string& simd) {
  switch (name) {
    case BackendName::osmesa: return make_gl_backend(gl::Platform::osmesa, simd);
    case BackendName::egl: return make_gl_backend(gl::Platform::egl, simd);
    case BackendName::gl: return make_any_gl_backend(simd);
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
