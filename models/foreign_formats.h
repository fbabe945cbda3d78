// The 3D formats that are not read. Their files are refused by name, and not passed over.
#pragma once

#include <filesystem>

namespace rc {

bool is_foreign_model(const std::filesystem::path& path);

// If it is one, throws an InputError that says how to convert it.
void refuse_foreign_model(const std::filesystem::path& path);

}  // namespace rc
