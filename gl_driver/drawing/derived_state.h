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
  bool culls_all_polygons = false;

  // Parts of the draw's state that change less often.
  std::vector<TextureUnit> units;
  std::shared_ptr<const Lights> lights;
  std::array<LightState, limits::lights> source_of_lights;

  StateCache recent_states;
};

// Closes the pending draw before it changes anything. Throws for an incomplete framebuffer.
void refresh_derived_state(Context& c);

// A draw for Renderer::feedback: it has every unit's coordinates, and needs no framebuffer.
Draw vertex_processing(Context& c);

Strips strips_needed(const Context& c);

// Draws with the derived state as it stands, or reports the primitives in feedback and selection.
void draw_with_derived_state(Context& c, PrimitivesHandle primitives);

// A draw of arrays or of a display list's mesh, under a fresh derived state. Missing attributes are
// the current ones.
void draw_with_current_values(Context& c, const PrimitivesHandle& primitives);

// The same primitives with exactly these attributes. It has views of both them and the memory.
const Primitives& with_current_values(const Context& c, const Primitives& primitives,
                                      AttributeSet attributes, Arena& memory);

}  // namespace rc::gl
