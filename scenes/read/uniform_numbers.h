// A uniform's numbers, element by element and column by column. There may be keys for the whole, or
// for any part of it.
#pragma once

#include <valarray>

#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "shader/linked.h"

namespace rc {

using Numbers = std::valarray<double>;

Animated<Numbers> read_numbers(const Node& node, const shader::DataType& type);
Animated<Numbers> read_array(const Node& node, const shader::Uniform& uniform);

}  // namespace rc
