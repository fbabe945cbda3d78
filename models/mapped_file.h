#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

namespace rc::models {

// A file's first `size` bytes, or null if they cannot be mapped. Reading past the end of a file
// that has shrunk since would end the process with SIGBUS; here it gives zeros.
std::shared_ptr<const void> map_file(const std::filesystem::path& path, std::size_t size);

}  // namespace rc::models
