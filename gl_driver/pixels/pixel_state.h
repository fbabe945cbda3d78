// The modes of glPixelStore, glPixelTransfer, glPixelMap and glPixelZoom.
#pragma once

#include <array>
#include <vector>

#include "frame/draw.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

struct PixelStore {
  bool swap_bytes = false;
  bool lsb_first = false;
  GLint row_length = 0;
  GLint image_height = 0;
  GLint skip_pixels = 0;
  GLint skip_rows = 0;
  GLint skip_images = 0;
  GLint alignment = 4;
};

struct PixelTransfer {
  bool map_color = false;
  bool map_stencil = false;
  GLint index_shift = 0;
  GLint index_offset = 0;
  vec4 scale{1};
  vec4 bias{0};
  float depth_scale = 1;
  float depth_bias = 0;
};

inline constexpr int max_pixel_map_size = 4096;

class PixelMaps {
 public:
  static bool is_name(GLenum name) { return name - GL_PIXEL_MAP_I_TO_I < count; }

  PixelMaps() { maps_.fill({0.0F}); }
  std::vector<float>& operator[](GLenum name) { return maps_[name - GL_PIXEL_MAP_I_TO_I]; }
  const std::vector<float>& operator[](GLenum name) const {
    return maps_[name - GL_PIXEL_MAP_I_TO_I];
  }

 private:
  static constexpr unsigned count = 10;
  std::array<std::vector<float>, count> maps_;
};

struct PixelState {
  PixelStore pack;
  PixelStore unpack;
  PixelTransfer transfer;
  PixelMaps maps;
  vec2 zoom{1};

  Shared<DrawState> rectangle_state;  // the latest, so that a line of text is planned once
};

}  // namespace rc::gl
