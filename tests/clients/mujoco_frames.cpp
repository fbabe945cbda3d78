// Draws a MuJoCo model at its own quality settings through whichever OSMesa is loaded, and prints
// the renderer and the median time of a frame with its readback.
//
//   mujoco_frames MODEL WIDTHxHEIGHT FRAMES [COLOR.png [DEPTH.png]]
//
// The pictures are of the last frame. Depth is the distance from the camera, from black to white
// over the first four times the model's extent.
#include <fmt/format.h>
#include <mujoco/mujoco.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <vector>

#include "base/errors.h"
#include "base/files.h"
#include "gl_driver/osmesa/osmesa.h"
#include "images/png.h"

namespace rc {
namespace {

constexpr int steps_between_frames = 8;
constexpr int most_geoms = 10'000;

using Model = std::unique_ptr<mjModel, decltype(&mj_deleteModel)>;

Model load_model(const char* path, ivec2 size) {
  std::array<char, 1000> error{};
  Model model(mj_loadXML(path, nullptr, error.data(), error.size()), mj_deleteModel);
  if (!model) throw InputError(error.data());
  model->vis.global.offwidth = size.x;
  model->vis.global.offheight = size.y;
  return model;
}

class View {
 public:
  View(const mjModel& model, ivec2 size)
      : model_(model),
        area_{0, 0, size.x, size.y},
        colors_(static_cast<std::size_t>(size.x) * size.y),
        depths_(colors_.size()) {
    if (OSMesaMakeCurrent(gl_.get(), &window_, GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
      throw BackendError("cannot make an OSMesa context");
    }
    mjv_defaultOption(&options_);
    mjv_defaultFreeCamera(&model, &camera_);
    mjv_defaultScene(&scene_);
    mjv_makeScene(&model, &scene_, most_geoms);
    mjr_defaultContext(&context_);
    mjr_makeContext(&model, &context_, mjFONTSCALE_100);
    mjr_setBuffer(mjFB_OFFSCREEN, &context_);
  }
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View() {
    mjr_freeContext(&context_);
    mjv_freeScene(&scene_);
  }

  void draw(mjData& data) {
    mjv_updateScene(&model_, &data, &options_, nullptr, &camera_, mjCAT_ALL, &scene_);
    mjr_render(area_, &scene_, &context_);
    mjr_readPixels(&colors_[0].x, depths_.data(), area_, &context_);
  }

  std::string color_png() const {
    return png_of([&](std::size_t i) { return colors_[i]; });
  }

  std::string depth_png() const {
    const float near = model_.vis.map.znear;
    const float far = model_.vis.map.zfar;
    return png_of([&](std::size_t i) {
      const float extents = near / (1 - depths_[i] * (1 - near / far));
      return glm::u8vec3(to_rgba8(vec4(extents / 4)));
    });
  }

 private:
  std::string png_of(const auto& color_at) const {
    Image image({area_.width, area_.height});
    for (std::size_t i = 0; i < colors_.size(); ++i) image.pixels[i] = {color_at(i), 255};
    flip_rows(image);
    return encode_png(image, PngChannels::rgb);
  }

  const mjModel& model_;
  mjrRect area_;
  std::vector<glm::u8vec3> colors_;
  std::vector<float> depths_;
  Rgba8 window_{0};
  std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> gl_{
      OSMesaCreateContext(OSMESA_RGBA, nullptr), OSMesaDestroyContext};
  mjvOption options_{};
  mjvCamera camera_{};
  mjvScene scene_{};
  mjrContext context_{};
};

void draw_frames(int argc, char** argv) {
  ivec2 size(0);
  const int frames = argc > 3 ? std::atoi(argv[3]) : 0;
  if (frames < 1 || argc > 6 || std::sscanf(argv[2], "%dx%d", &size.x, &size.y) != 2 ||
      std::min(size.x, size.y) < 1) {
    throw InputError("usage: mujoco_frames MODEL WIDTHxHEIGHT FRAMES [COLOR.png [DEPTH.png]]");
  }
  const Model model = load_model(argv[1], size);
  const std::unique_ptr<mjData, decltype(&mj_deleteData)> data(mj_makeData(model.get()),
                                                               mj_deleteData);
  View view(*model, size);
  std::vector<double> times(frames);
  for (double& milliseconds : times) {
    for (int step = 0; step < steps_between_frames; ++step) mj_step(model.get(), data.get());
    const auto start = std::chrono::steady_clock::now();
    view.draw(*data);
    milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  if (const GLenum error = glGetError()) throw BackendError(fmt::format("GL error {:#x}", error));
  if (argc > 4) write_file(argv[4], view.color_png());
  if (argc > 5) write_file(argv[5], view.depth_png());
  std::ranges::sort(times);
  fmt::print("{}\n{:.2f} ms\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
             times[frames / 2]);
}

}  // namespace
}  // namespace rc

int main(int argc, char** argv) {
  try {
    rc::draw_frames(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mujoco_frames: %s\n", error.what());
    return 1;
  }
}
