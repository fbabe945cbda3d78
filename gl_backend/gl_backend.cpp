#include "gl_backend/gl_backend.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.h"
#include "gl_backend/context.h"
#include "gl_backend/fragment_state.h"
#include "gl_backend/lighting_state.h"
#include "gl_backend/programs.h"
#include "gl_backend/texture_state.h"
#include "gl_backend/vertex_arrays.h"

namespace rc::gl {
namespace {

std::unique_ptr<Context> make_context(Platform platform) {
  return platform == Platform::osmesa ? make_osmesa_context() : make_egl_context();
}

Capabilities query_capabilities(Context& context) {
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
void prepare(Context& context) {
  Image pixel(ivec2(1));
  const CurrentContext current(context, pixel);
  const Api& gl = context.gl;
  if (!gl.has_version(1, 5)) {
    throw BackendError(fmt::format("the driver has OpenGL {}, and 1.5 is needed; update Mesa",
                                   gl.string(GL_VERSION)));
  }
  gl.Enable(GL_DEPTH_TEST);
  gl.Enable(GL_NORMALIZE);
  gl.Disable(GL_DITHER);
  gl.LightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
  gl.Hint(GL_PERSPECTIVE_CORRECTION_HINT, GL_NICEST);
  gl.EnableClientState(GL_VERTEX_ARRAY);
  gl.check("starting");
}

// Draws one frame. It assumes nothing about the state that the last frame left.
class FramePainter {
 public:
  FramePainter(const Api& api, Resources& resources, Programs& programs, int unit_count)
      : gl(api),
        programs_(programs),
        transform_(api),
        lighting_(api, transform_),
        textures_(api, resources, transform_, unit_count),
        arrays_(api, resources, unit_count),
        fragments_(api) {}

  void paint(const Frame& frame) {
    fragments_.clear(frame.clear_color());
    gl.check("clearing the framebuffer");
    for (const Draw& draw : frame.draws) {
      try {
        paint(draw);
      } catch (const BackendError& error) {
        throw BackendError(fmt::format("{}: {}", draw.label, error.what()));
      }
    }
  }

 private:
  void paint(const Draw& draw) {
    std::visit([&](const auto& shading) { set_shading(draw, shading); }, draw.shading);
    transform_.apply(draw);
    fragments_.apply(draw.ops);
    arrays_.draw_triangles();
    gl.check("drawing");
  }

  void set_shading(const Draw& draw, const FixedFunction& shading) {
    programs_.use_fixed_function();
    lighting_.apply(shading);
    textures_.apply(shading.units);
    fragments_.apply(shading.fog);
    arrays_.use(draw.mesh, shading);
  }

  void set_shading(const Draw& draw, const LightingModel& shading) {
    programs_.use(shading, !draw.clip_planes.empty());
    lighting_.apply(shading);
    if (shading.base_map) textures_.bind(base_map_unit, shading.base_map);
    if (shading.normal_map) textures_.bind(normal_map_unit, shading.normal_map);
    arrays_.use(draw.mesh, shading);
  }

  const Api& gl;
  Programs& programs_;
  TransformState transform_;
  LightingState lighting_;
  TextureState textures_;
  VertexArrays arrays_;
  FragmentState fragments_;
};

// A context, and what is kept in it from frame to frame.
class Device {
 public:
  explicit Device(Platform platform)
      : context_(make_context(platform)),
        capabilities_(query_capabilities(*context_)),
        unit_count_(std::min(capabilities_.texture_units, limits::texture_units)),
        resources_(context_->gl, capabilities_.max_texture_side),
        programs_(context_->gl, capabilities_.glsl) {
    prepare(*context_);
  }

  const Capabilities& capabilities() const { return capabilities_; }
  bool is_bloated() const { return context_->stranded_bytes() > std::int64_t{128} << 20; }

  void draw(const Frame& frame, Image& target) {
    const CurrentContext current(*context_, target);
    const Api& gl = context_->gl;
    resources_.drop_dead();
    gl.Viewport(0, 0, target.width, target.height);
    set_lod_bias(frame.lod_bias);
    FramePainter(gl, resources_, programs_, unit_count_).paint(frame);
    context_->read_back(target);
    gl.check("reading the picture");
  }

 private:
  void set_lod_bias(float bias) {
    if (bias == lod_bias_) return;
    lod_bias_ = bias;
    for (int i = 0; i < unit_count_; ++i) {
      context_->gl.ActiveTexture(GL_TEXTURE0 + i);
      context_->gl.TexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, bias);
    }
  }

  std::unique_ptr<Context> context_;
  Capabilities capabilities_;
  int unit_count_;
  Resources resources_;
  Programs programs_;
  float lod_bias_ = 0;
};

class GlBackend final : public Backend {
 public:
  explicit GlBackend(Platform platform)
      : platform_(platform), device_(std::make_unique<Device>(platform)) {}

  std::string name() const override { return platform_ == Platform::osmesa ? "osmesa" : "egl"; }

  std::string renderer() const override {
    const Capabilities& driver = device_->capabilities();
    return fmt::format("{}, OpenGL {}", driver.renderer, driver.version);
  }

  void render(const Frame& frame, Image& framebuffer) override {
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
    Image& target = frame.sample_grid == 1 ? framebuffer : samples_;
    target.resize(size);
    device_->draw(frame, target);
    if (frame.sample_grid != 1) framebuffer = shrink(samples_, frame.size);
  }

 private:
  Platform platform_;
  std::unique_ptr<Device> device_;
  Image samples_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(Platform platform) {
  return std::make_unique<GlBackend>(platform);
}

Capabilities capabilities(Platform platform) { return query_capabilities(*make_context(platform)); }

}  // namespace rc::gl
