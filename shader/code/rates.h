#pragma once

#include <cstdint>
#include <vector>

#include "shader/code/code.h"

namespace rc::shader {

// How often a value has to be computed. One that is `shared` is the same in all lanes, but changes
// as a loop goes round.
enum class Rate : std::uint8_t { draw, shared, lane };

// One for each step.
std::vector<Rate> rates_of(const Code& code);

// For each carry, the value that it takes next; `none` for other steps.
std::vector<Id> next_values(const Code& code);

}  // namespace rc::shader
