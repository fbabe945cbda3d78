// A scene's JSON, and the places in it that errors point to.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/enum.h"
#include "base/errors.h"
#include "scenes/document/json.h"

namespace rc {

class Document;

// A value in a document. An accessor throws an InputError if the value is of another type.
class Node {
 public:
  Node(const Json& value, Document& document) : value_(&value), document_(&document) {}

  bool is_boolean() const;
  bool is_number() const;
  bool is_string() const;
  bool is_list() const;
  bool is_object() const;

  bool boolean() const;
  double number() const;  // within a float's range
  const std::string& string() const;
  std::vector<Node> list() const;
  std::vector<Node> list(std::size_t fewest, std::size_t most, std::string_view of_what) const;
  std::vector<std::pair<std::string_view, Node>> members() const;

  // The file that this string names, which must exist.
  std::filesystem::path file() const;
  bool file_exists() const { return find_file().has_value(); }

  // Whether that file is the input itself: a model, with a scene around it that nobody wrote.
  bool names_the_input() const;

  // The index of this string among `names`.
  std::size_t choice(std::span<const std::string_view> names) const;

  // Throws an InputError that starts with the file and the path to this value.
  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  void warn(std::string_view problem) const;

  // Runs `action`, and puts this place in front of any InputError from it.
  template <class Action>
  auto blame(Action action) const {
    try {
      return action();
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

 private:
  std::string place() const;
  std::optional<std::filesystem::path> find_file() const;

  const Json* value_;
  Document* document_;
};

// The members of an object. The keys that its reader asks for are the valid ones.
class Fields {
 public:
  explicit Fields(const Node& node) : node_(node), members_(node.members()) {}

  std::optional<Node> find(std::string_view key);

  // Fails if the object has a key that was not asked for.
  void refuse_others() const;

  // Fails if it has a key from each of the lists.
  using Keys = std::initializer_list<std::string_view>;
  void refuse_both(Keys these, Keys those) const;

 private:
  Node node_;
  std::vector<std::pair<std::string_view, Node>> members_;
  std::vector<std::string_view> asked_;
};

class Document {
 public:
  // `name` starts each message, and the files that the scene names are found from `path`.
  Document(Json root, std::string name, std::filesystem::path path);
  ~Document();

  Node root() { return {*root_, *this}; }
  const std::string& name() const { return name_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  bool has_inexact_names() const { return has_inexact_names_; }  // as in AssetRecord

  // With paths that lead from the current folder.
  std::string text() const;

  // Of all that can change a picture.
  std::string hash() const;

  // The same, as a PNG records it to name what changed.
  std::string values() const;

 private:
  friend class Node;

  std::unique_ptr<const Json> root_;
  std::string name_;
  std::filesystem::path path_;
  std::map<const Json*, std::filesystem::path> files_;
  std::vector<std::string> warnings_;
  bool has_inexact_names_ = false;
};

// Of a JSON file that is no scene. Throws an InputError that starts with its path.
std::unique_ptr<Document> parse_document(std::string_view text, const std::filesystem::path& path);

// The index of `name` among `names`, blind to letter case, to a "GL_" in front, and to "-" for "_".
// Throws an InputError with a suggestion.
std::size_t choose(std::string_view name, std::span<const std::string_view> names);

// A user's text for a message: in quotes, on one line, and not too long.
std::string in_quotes(std::string_view text);

// The `name` of each row of a table.
template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

}  // namespace rc
