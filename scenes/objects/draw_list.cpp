#include "scenes/objects/draw_list.h"

namespace rc {

Draw& DrawList::add(std::string label, PrimitivesHandle primitives, const mat4& modelview,
                    const mat4& projection, DrawState&& state) {
  return draws_.emplace_back(Draw{.label = prefix_.empty() ? std::move(label) : prefix_ + label,
                                  .primitives = std::move(primitives),
                                  .modelview = modelview,
                                  .projection = projection,
                                  .state = states_.share(std::move(state))});
}

void DrawList::put_behind(Draw draw) { draws_.insert(draws_.begin(), std::move(draw)); }

}  // namespace rc
