// The tree of an FBX file, binary or text, without its bulk: of arrays, only "Transform" is read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rc::models {

struct FbxValue {
  std::string_view text;
  double number = 0;
  std::int64_t id = 0;
};

struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  // What is missing is empty.
  const FbxRecord& operator[](std::string_view child) const;
  FbxValue at(std::size_t index) const {
    return index < values.size() ? values[index] : FbxValue();
  }
};

// The result points into `bytes`.
FbxRecord read_fbx_records(std::string_view bytes);

// Gives a record that has no values three: 0, "" and "". The records are void afterwards.
void insert_blank_values(const FbxRecord& record, const FbxRecord& root, std::string& bytes);

}  // namespace rc::models
