// Follows one pixel through a frame's calls, each of which is drawn by itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/frame.h"
#include "raster/explain/pixel_history.h"

namespace rc::gl {

struct Context;
class Surface;

class PixelWatch {
 public:
  // The pixel counts from the top left.
  PixelWatch(ivec2 pixel, bool is_json);
  ~PixelWatch();

  void begin_call(Context& c, std::size_t number, const char* command);
  void add(const Clear& clear);

  // A frame of one pass, before it is drawn.
  void probe(const Frame& frame);

  // The calls that drew there: in the surface, or in a framebuffer object of its size, from which
  // programs often copy their picture. Empty if the pixel lies outside.
  std::string explain(const Surface& surface, int frame_number);

 private:
  struct Call {
    std::size_t number = 0;
    std::string label;
    TexelsHandle buffer;
    bool is_off_screen = false;
    std::vector<Rgba8> before;  // the buffer's samples
    bool clears = false;
    std::vector<Draw> draws;
    std::vector<raster::SampleHistory> samples;  // whose fragments count among those draws
  };
  struct Prober;

  std::vector<Rgba8> samples_in(const Texels& buffer) const;
  void end_call();

  ivec2 pixel_;
  bool is_json_;
  std::unique_ptr<Prober> prober_;
  std::optional<Call> open_;
  std::vector<Call> calls_;  // that reached the pixel
};

}  // namespace rc::gl
