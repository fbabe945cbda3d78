// The rasterizer for a front end that keeps its own buffers and threads.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "frame/backend.h"
#include "raster/threads.h"

namespace rc::raster {

class Pipeline;

// A vertex as feedback, selection and the raster position see it (OpenGL 1.5, section 5.3).
struct FeedbackVertex {
  vec4 window;  // x, y, depth from 0 to 1, and the clip coordinates' w
  vec4 eye;
  vec4 color;
  vec4 secondary_color;
  std::array<vec4, limits::texture_units> texcoords;  // of each of the state's units
};

// What is left of a point, a line or a triangle after clipping and culling.
struct FeedbackPrimitive {
  std::size_t number;  // in the draw
  bool is_back;
  std::vector<FeedbackVertex> vertices;
};

// What the last stage before the fragments put out, before any clipping.
struct ShaderOutput {
  Topology topology = Topology::points;  // never a strip
  std::vector<shader::Word> words;       // for each vertex, one for each of that stage's outputs
  std::vector<std::uint32_t> indices;    // of whole primitives, in order, instance by instance
};

// One thread at a time may use it. Whatever its frames' floats are, it stays within its memory.
class Renderer {
 public:
  // `simd` is one of simd_targets(), or empty for the best; else this throws InputError.
  Renderer(std::string_view simd, Threads& threads);
  ~Renderer();

  // Runs the passes, and yields only what they store. Throws bad_alloc.
  void run(const Frame& frame);

  // Transforms, lights and clips, and draws nothing. The draw's units need no textures.
  std::vector<FeedbackPrimitive> feedback(const Draw& draw, ivec2 pass_size);

  // Runs a draw's vertex shader and any geometry shader, and draws nothing. A geometry shader takes
  // as many elements at a time as it reads, whatever their topology. Targets that either samples
  // must have been drawn.
  ShaderOutput run_shaders(const Draw& draw);

 private:
  std::unique_ptr<Pipeline> pipeline_;
};

// The draws that show what run_shaders() gave for `draw`, each with the gl_Layer that it goes to.
// Backends take no other draw that has a geometry shader.
std::vector<std::pair<int, Draw>> draws_of(const ShaderOutput& output, const Draw& draw);

// Brings the layouts of given texels up to date with a change to an area of one of their images, at
// the cost of that area. No frame may have the texels meanwhile.
void update_layouts(Texels& texels, int level, int layer, const Rect& area);

}  // namespace rc::raster
