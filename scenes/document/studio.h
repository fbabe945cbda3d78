#pragma once

#include "scenes/document/json.h"

namespace rc {

// Fills in whatever a scene leaves out, to make a catalogue picture. What is malformed is left
// alone, for the reader to report with its place.
void apply_studio(Json& root);

}  // namespace rc
