#include "gl_backend/gl_backend.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "gl_backend/context.h"
#include "gl_backend/frame_encoder.h"
#include "gl_backend/loops.h"

namespace rc::gl {
namespace {

std::unique_ptr<PlatformContext> make_context(Platform platform) {
  return platform == Platform::osmesa ? make_osmesa_context() : make_egl_context();
}

Capabilities query_capabilities(PlatformContext& context) {
  Image pixel(ivec2(1));
  const CurrentContext current(context, pixel);
  const Api& gl = context.gl;
  Capabilities found;
  found.vendor = gl.string(GL_VENDOR);
  found.renderer = gl.string(GL_RENDERER);
  found.version = gl.string(GL_VERSION);
  found.multitexture = gl.has_version(1, 3) || gl.has_extension("GL_ARB_multitexture");
  found.combine = gl.has_version(1, 3) || gl.has_extension("GL_ARB_texture_env_combine");
  found.glsl = gl.has_version(2, 1);
  found.texture_units = found.multitexture ? gl.integer(GL_MAX_TEXTURE_UNITS) : 1;
  found.max_texture_side = gl.integer(GL_MAX_TEXTURE_SIZE);
  found.max_image_side = gl.integer(GL_MAX_VIEWPORT_DIMS);
  return found;
}

// The state that no draw changes.
void prepare(PlatformContext& context) {
  Image pixel(ivec2(1));
  const CurrentContext current(context, pixel);
  const Api& gl = context.gl;
  if (!gl.has_version(1, 5)) {
    throw BackendError(fmt::format("the driver has OpenGL {}, and 1.5 is needed; update Mesa",
                                   gl.string(GL_VERSION)));
  }
  context.gl.find_features();
  gl.Enable(GL_DEPTH_TEST);
  gl.Disable(GL_DITHER);
  gl.Hint(GL_PERSPECTIVE_CORRECTION_HINT, GL_NICEST);
  gl.EnableClientState(GL_VERTEX_ARRAY);
  gl.check("starting");
}

// A context, and what is kept in it from frame to frame.
class Device {
 public:
  explicit Device(Platform platform)
      : context_(make_context(platform)),
        capabilities_(query_capabilities(*context_)),
        objects_(context_->gl, capabilities_.max_texture_side) {
    prepare(*context_);
  }

  const Capabilities& capabilities() const { return capabilities_; }
  bool is_bloated() const { return context_->stranded_bytes() > std::int64_t{128} << 20; }

  // The colours go to `target`, and the G-buffer to `output`.
  void draw(const Frame& frame, Image& target, Framebuffer& output) {
    const CurrentContext current(*context_, target);
    const int unit_count = std::min(capabilities_.texture_units, limits::texture_units);
    encode_frame(context_->gl, objects_, unit_count, frame, output);
    context_->read_back(target);
    context_->gl.check("reading the picture");
  }

 private:
  std::unique_ptr<PlatformContext> context_;
  Capabilities capabilities_;
  Objects objects_;
};

class GlBackend final : public Backend {
 public:
  GlBackend(Platform platform, std::unique_ptr<Backend> loop_counter)
      : platform_(platform),
        device_(std::make_unique<Device>(platform)),
        loop_counter_(std::move(loop_counter)) {}

  std::string name() const override { return platform_ == Platform::osmesa ? "osmesa" : "egl"; }

  std::string renderer() const override {
    const Capabilities& driver = device_->capabilities();
    return fmt::format("{}, OpenGL {}", driver.renderer, driver.version);
  }

  void render(const Frame& frame, Framebuffer& framebuffer) override {
    if (device_->is_bloated()) device_ = std::make_unique<Device>(platform_);
    const Capabilities& driver = device_->capabilities();
    const ivec2 size = frame.size * frame.sample_grid;
    // Mesa accepts a larger framebuffer, and draws only part of it.
    if (std::max(size.x, size.y) > driver.max_image_side) {
      throw BackendError(fmt::format(
          "the image has {}x{} samples, and this OpenGL driver draws up to {} a side; use a "
          "smaller size, fewer samples or --backend raster",
          size.x, size.y, driver.max_image_side));
    }
    if (loop_counter_) check_loops(frame, *loop_counter_, driver.renderer);
    Image& target = frame.sample_grid == 1 ? framebuffer.color : samples_;
    target.resize(size);
    device_->draw(frame, target, framebuffer);
    if (frame.sample_grid != 1) framebuffer.color = shrink(samples_, frame.size);
  }

 private:
  Platform platform_;
  std::unique_ptr<Device> device_;
  std::unique_ptr<Backend> loop_counter_;
  Image samples_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(Platform platform, std::unique_ptr<Backend> loop_counter) {
  return std::make_unique<GlBackend>(platform, std::move(loop_counter));
}

Capabilities capabilities(Platform platform) { return query_capabilities(*make_context(platform)); }

}  // namespace rc::gl
