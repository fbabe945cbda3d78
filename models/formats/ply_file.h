// A PLY file's header, and the rows that follow it in any of the three encodings.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/file_bytes.h"

namespace rc::models {

struct PlyType {
  std::string_view name;
  std::string_view sized_name;
  std::size_t size;
  bool is_whole;
  double highest;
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

// The vectors have an entry for each property, of which only the one that fits is set.
struct PlyRow {
  std::vector<double> numbers;
  std::vector<std::vector<double>> lists;
  std::string_view text;  // of an ASCII row
};

class PlyFile {
 public:
  // Throws an InputError if the header is faulty, or claims more than the file could hold.
  explicit PlyFile(const FileBytes& bytes);

  const std::vector<PlyElement>& elements() const { return elements_; }
  const std::vector<std::string>& texture_files() const { return texture_files_; }

  // The next row, which is one of `element`. A word that is no number is NaN.
  void read(const PlyElement& element, PlyRow& row);

  // After the last row: throws if so much is left that rows must be longer than the header says.
  void check_end() const;

 private:
  void read_header_line(std::string_view line);
  double read_number(const PlyType& type);

  FileBytes bytes_;
  std::string_view body_;
  const char* released_to_;
  std::string_view encoding_;
  bool ascii_ = false;
  bool big_endian_ = false;
  std::vector<PlyElement> elements_;
  std::vector<std::string> texture_files_;
};

}  // namespace rc::models
