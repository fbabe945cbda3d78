#include <fmt/format.h>

#include "base/errors.h"
#include "base/shared_library.h"
#include "gl_backend/context.h"

namespace rc::gl {
namespace {

// Declared here because Mesa 25.1 removed osmesa.h, and the program should still build there.
struct OsMesa {
  static constexpr GLint y_up = 0x11;

  SharedLibrary library{"libOSMesa.so.8"};
  void* (*create_context)(GLenum format, GLint depth, GLint stencil, GLint accum, void* share) =
      library.find<decltype(create_context)>("OSMesaCreateContextExt");
  void (*destroy_context)(void* context) =
      library.find<decltype(destroy_context)>("OSMesaDestroyContext");
  GLboolean (*make_current)(void* context, void* pixels, GLenum type, GLsizei width,
                            GLsizei height) =
      library.find<decltype(make_current)>("OSMesaMakeCurrent");
  void (*pixel_store)(GLint name,
                      GLint value) = library.find<decltype(pixel_store)>("OSMesaPixelStore");
  Api::Function (*address_of)(const char* name) =
      library.find<decltype(address_of)>("OSMesaGetProcAddress");
};

class OsMesaContext final : public PlatformContext {
 public:
  OsMesaContext() {
    if (!osmesa_.library || osmesa_.address_of == nullptr) {
      throw BackendError(fmt::format(
          "OSMesa is not available ({}); install it (Debian: libosmesa6), or use --backend raster",
          osmesa_.library ? "the library has no OSMesaGetProcAddress" : osmesa_.library.error()));
    }
    context_ = osmesa_.create_context(GL_RGBA, 24, 8, 0, nullptr);
    if (context_ == nullptr) {
      throw BackendError("OSMesa could not make an OpenGL context; use --backend raster");
    }
    gl.load(osmesa_.address_of);
  }

  ~OsMesaContext() override { osmesa_.destroy_context(context_); }

  void acquire(Image& target) override {
    if (osmesa_.make_current(context_, target.pixels.data(), GL_UNSIGNED_BYTE, target.width,
                             target.height) == GL_FALSE) {
      throw BackendError(
          fmt::format("OSMesa could not make a {}x{} framebuffer", target.width, target.height));
    }
    osmesa_.pixel_store(OsMesa::y_up, GL_FALSE);
    if (size_ != target.size()) stranded_bytes_ += std::int64_t{8} * size_.x * size_.y;
    size_ = target.size();
  }

  // OSMesa writes straight to the image, top row first.
  void read_back(Image& /*target*/) override { gl.Finish(); }

  void release() noexcept override {
    gl.Finish();
    osmesa_.make_current(nullptr, nullptr, GL_UNSIGNED_BYTE, 0, 0);
  }

  // Each change of size leaves the old colour, depth and stencil buffers behind.
  std::int64_t stranded_bytes() const override { return stranded_bytes_; }

 private:
  OsMesa osmesa_;
  void* context_ = nullptr;
  ivec2 size_{0};
  std::int64_t stranded_bytes_ = 0;
};

}  // namespace

std::unique_ptr<PlatformContext> make_osmesa_context() { return std::make_unique<OsMesaContext>(); }

}  // namespace rc::gl
