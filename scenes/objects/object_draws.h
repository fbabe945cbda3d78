// From a posed object to its draws. Each function throws an InputError that starts with a label.
#pragma once

#include "scenes/objects/draw_list.h"
#include "scenes/objects/object.h"
#include "scenes/techniques/instance.h"

namespace rc {

// The translucent parts of an object, which wait for what is solid.
struct WaitingParts {
  const PosedObject* posed;
  std::size_t turn;                                   // in the scene's order
  std::vector<std::pair<double, std::size_t>> parts;  // the z of its centre, and its index
  Box box;                                            // in eye space
};

// What the objects of one render pass are drawn onto.
struct Canvas {
  const View& view;
  DrawList draws;
  std::vector<TechniquePass> passes;  // of one part at a time; kept for its memory
  std::vector<WaitingParts> waiting;
  bool has_refraction = false;  // some of the draws need a picture of what is behind them
};

// By its technique or its passes, and then its edges. A technique's translucent parts wait for the
// next object that has passes or no mesh, or else for draw_waiting().
void draw_object(const PosedObject& posed, Canvas& canvas);
void draw_waiting(Canvas& canvas);

// One part, by the object's technique.
void draw_by_technique(const PosedObject& posed, const PosedPart& posed_part, Canvas& canvas);

// What keeps faces from covering lines of this width that lie on them.
PolygonOffset offset_under_lines(float width);

// Sets the width of lines and the size of points.
void apply_strokes(const Strokes& strokes, const PosedPart& posed, const Pose& pose,
                   const View& view, DrawState& state);

}  // namespace rc
