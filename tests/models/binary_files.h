// The bytes of binary files, for the tests and the fuzzer.
#pragma once

#include <isa-l/crc.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace rc::test {

template <class... Values>
std::string bytes_of(Values... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return bytes;
}

inline std::uint32_t crc_of(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

// Its members are stored, and of its fields only those that a reader needs are filled in.
inline std::string zip_of(const std::map<std::string, std::string>& members) {
  std::string zip;
  std::string directory;
  for (const auto& [name, content] : members) {
    const auto size = static_cast<std::uint32_t>(content.size());
    const std::string fields = bytes_of(crc_of(content), size, size, static_cast<int>(name.size()));
    directory += "PK\1\2" + bytes_of(0, 0, 0);
    directory += fields + bytes_of(0, std::uint16_t{0}, 0, static_cast<int>(zip.size()));
    directory += name;
    zip += "PK\3\4" + std::string(10, '\0');
    zip += fields + name;
    zip += content;
  }
  const auto count = static_cast<std::uint16_t>(members.size());
  return zip + directory + "PK\5\6" +
         bytes_of(0, count, count, static_cast<int>(directory.size()), static_cast<int>(zip.size()),
                  std::uint16_t{0});
}

}  // namespace rc::test
