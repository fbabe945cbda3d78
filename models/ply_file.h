// A PLY file's header, and the numbers that follow it in any of the three encodings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rc::models {

struct PlyType {
  std::string_view name;
  std::string_view sized_name;
  std::size_t size;
  double white;  // the value of a full colour channel
  double (*read)(const char* little_endian);
};

struct PlyProperty {
  std::string name;
  const PlyType* type = nullptr;
  const PlyType* count_type = nullptr;  // of a list
};

struct PlyElement {
  std::string name;
  std::int64_t count = 0;
  std::vector<PlyProperty> properties;
};

class PlyFile {
 public:
  // Throws an InputError if the header is faulty, or claims more than the file could hold.
  explicit PlyFile(std::string_view bytes);

  const std::vector<PlyElement>& elements() const { return elements_; }
  const std::vector<std::string>& texture_files() const { return texture_files_; }

  // Reads the next property's values: one, or a list.
  void read(const PlyProperty& property, std::vector<double>& values);

 private:
  void read_header_line(std::string_view line);
  double read_number(const PlyType& type);

  std::string_view body_;
  std::string_view encoding_;
  bool ascii_ = false;
  bool big_endian_ = false;
  std::vector<PlyElement> elements_;
  std::vector<std::string> texture_files_;
};

}  // namespace rc::models
