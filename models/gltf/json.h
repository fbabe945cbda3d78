// A glTF file's JSON. A wrong type is an InputError that names the key.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

namespace rc::models {

// A view of a value, or of the lack of one, which has no members or items.
class GltfJson {
 public:
  using Tree = std::shared_ptr<const nlohmann::json>;

  static Tree parse(std::string_view text);
  explicit GltfJson(const Tree& tree) : value_(tree.get()) {}

  explicit operator bool() const { return value_ != nullptr; }
  bool is_object() const;

  // `key` outlives the result.
  GltfJson operator[](std::string_view key) const;

  std::size_t size() const;  // of an array
  GltfJson at(std::size_t index) const;
  std::vector<GltfJson> items() const;  // of an array, or an object's values

  std::int64_t count() const;  // a whole number that isn't negative
  double number() const;
  const std::string& string() const;
  bool is_true() const;

  std::int64_t count_or(std::int64_t otherwise) const { return *this ? count() : otherwise; }
  double number_or(double otherwise) const { return *this ? number() : otherwise; }
  std::optional<double> number_if_any() const {
    return *this ? std::optional(number()) : std::nullopt;
  }
  std::string name() const;  // the member "name", if that is a string

  template <class Vector>
  Vector vector_or(Vector values) const {
    for (int i = 0; *this && i < Vector::length(); ++i) values[i] = at(i).number();
    return values;
  }

 private:
  GltfJson(const nlohmann::json* value, std::string_view key);
  [[noreturn]] void refuse(std::string_view expected) const;

  const nlohmann::json* value_;
  std::string_view key_;
};

// A file that the model names cannot be read. That is never forgiven, as a broken attribute is.
struct UnreadableFile : InputError {
  using InputError::InputError;
};

// Runs `read`, and puts `place` before whatever it finds wrong.
template <class Read>
auto at_place(std::string_view place, Read read) {
  try {
    return read();
  } catch (const UnreadableFile&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()));
  }
}

}  // namespace rc::models
