
#include <nlohmann/json.hpp>

#include "scenes/document/json.h"

namespace rc {
namespace {

class JsonPrinter {
 public:
  explicit JsonPrinter(const Respell& respell) : respell_(respell) {}

  std::string print(const Json& root) {
    write(root, 0);
    return std::move(text_) + '\n';
  }

 private:
  static constexpr std::size_t width = 100;

  // On one line if that fits, and otherwise with a line for each member.
  void write(const Json& value, int depth) {
    const std::size_t start = text_.size();
    const std::size_t line_end = text_.rfind('\n') + width;
    const bool must_fit = value.is_structured() && !value.empty();
    if (write_line(value, must_fit ? line_end : std::string::npos)) return;
    text_.resize(start);
    text_ += value.is_array() ? '[' : '{';
    for (auto member = value.begin(); member != value.end(); ++member) {
      text_ += member == value.begin() ? "\n" : ",\n";
      text_.append(2 * depth + 2, ' ');
      if (value.is_object()) text_ += compact_json(member.key()) + ": ";
      write(*member, depth + 1);
    }
    text_ += '\n' + std::string(2 * static_cast<std::size_t>(depth), ' ');
    text_ += value.is_array() ? ']' : '}';
  }

  // Gives up once the text is longer than `limit`.
  bool write_line(const Json& value, std::size_t limit) {
    if (!value.is_structured()) {
      const auto other = respell_(value);
      text_ += other ? compact_json(*other) : compact_json(value);
      return text_.size() <= limit;
    }
    text_ += value.is_array() ? '[' : '{';
    for (auto member = value.begin(); member != value.end(); ++member) {
      if (member != value.begin()) text_ += ", ";
      if (value.is_object()) text_ += compact_json(member.key()) + ": ";
      if (!write_line(*member, limit)) return false;
    }
    text_ += value.is_array() ? ']' : '}';
    return text_.size() <= limit;
  }

  const Respell& respell_;
  std::string text_;
};

}  // namespace

std::string compact_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string format_json(const Json& value, const Respell& respell) {
  return JsonPrinter(respell).print(value);
}

}  // namespace rc
