#pragma once

#include <string>

#include "models/summary.h"

namespace rc::cli {

std::string model_info_text(const ModelSummary& model);
std::string model_info_json(const ModelSummary& model);

}  // namespace rc::cli
