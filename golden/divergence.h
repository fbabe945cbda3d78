// Where two backends part ways.
#pragma once

#include <cstddef>
#include <optional>

#include "golden/agreement.h"

namespace rc {

// The number of a draw after which backends that disagree on a frame no longer agree. It is the
// first such, unless that lies deep in a long pass and later draws hide it.
std::optional<std::size_t> first_disagreement(const Frame& frame, Backend& rasterizer,
                                              Backend& witness, const AgreementBounds& bounds);

}  // namespace rc
