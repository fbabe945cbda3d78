// From a posed object to its draws. Each function throws an InputError that starts with a label.
#pragma once

#include "scenes/objects/draw_list.h"
#include "scenes/objects/object.h"
#include "scenes/techniques/instance.h"

namespace rc {

// What the objects of one render pass are drawn onto.
struct Canvas {
  const View& view;
  DrawList draws;
  std::vector<TechniquePass> passes;  // of one part at a time; kept for its memory
  bool has_refraction = false;        // some of the draws need a picture of what is behind them
};

// By its technique or its passes, and then its edges.
void draw_object(const PosedObject& posed, Canvas& canvas);

// One part, by the object's technique.
void draw_by_technique(const PosedObject& posed, const PosedPart& posed_part, Canvas& canvas);

// What keeps faces from covering lines of this width that lie on them.
PolygonOffset offset_under_lines(float width);

// Sets the width of lines and the size of points.
void apply_strokes(const Strokes& strokes, const PosedPart& posed, const Pose& pose,
                   const View& view, DrawState& state);

}  // namespace rc
