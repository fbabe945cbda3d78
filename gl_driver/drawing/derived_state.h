// All of a draw but its primitives, kept in step with the context's state.
#pragma once

#include <memory>
#include <vector>

#include "frame/state_cache.h"
#include "gl_driver/drawing/drawing.h"
#include "gl_driver/state/state.h"
#include "gl_driver/vertices/arena.h"
#include "gl_driver/vertices/assembly.h"
#include "gl_driver/vertices/attributes.h"

namespace rc::gl {

struct DerivedState {
  Draw draw;
  Target target;
  AttributeSet attributes = 0;  // those that the draw reads
  Assembly assembly;
  bool culls_all_polygons = false;
  bool has_geometry_stage = false;
  bool gathers_blocks = true;  // one draw may have those of several Begins

  // Parts of the draw's state that change less often.
  std::vector<TextureUnit> units;
  std::vector<TextureHandle> textures;  // of the program's samplers
  std::shared_ptr<const Lights> lights;
  std::array<LightState, limits::lights> source_of_lights;

  StateCache recent_states;
};

// Closes the pending draw before it changes anything. Throws for an incomplete framebuffer.
void refresh_derived_state(Context& c);

// The same, with all the errors of drawing primitives of a valid mode.
void prepare_to_draw(Context& c, GLenum mode);

// A draw for Renderer::feedback: it has every unit's coordinates, and needs no framebuffer. Unless
// the derived state is fresh, refresh_textures() comes first, which may flush.
Draw vertex_processing(Context& c);
void refresh_textures(Context& c);

Assembly assembly_needed(const Context& c);

// Whether the numbers or the order of a command's vertices and primitives can be seen.
bool numbers_primitives(const Context& c);

// As in Draw.
struct Numbering {
  std::uint32_t first_instance = 0;
  std::uint32_t instances = 1;
  std::uint32_t triangles_per_id = 1;
};

// Draws with the derived state as it stands.
void draw_with_derived_state(Context& c, PrimitivesHandle primitives, const Numbering& numbering);

// A draw of arrays or of a display list's mesh, under a fresh derived state. Missing attributes are
// the current ones.
void draw_with_current_values(Context& c, const PrimitivesHandle& primitives,
                              const Numbering& numbering = {});

// The same primitives with exactly these attributes. It keeps them alive, but not the memory.
PrimitivesHandle with_current_values(const Context& c, const PrimitivesHandle& primitives,
                                     AttributeSet attributes, Arena& memory);

// Queues a draw, or reports its primitives in feedback and selection.
void rasterize(Context& c, const Target& target, Draw&& draw);

}  // namespace rc::gl
