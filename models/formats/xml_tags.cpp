#include "models/formats/xml_tags.h"

#include "models/formats/text.h"

namespace rc::models {
namespace {

std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::size_t size = text.find(end);
  if (size == std::string_view::npos) throw InputError("its XML is cut short; export it again");
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size + end.size());
  return taken;
}

std::string_view take_local_name(std::string_view& text) {
  std::size_t start = 0;
  std::size_t end = 0;
  for (; end < text.size() && !is_space(text[end]); ++end) {
    if (text[end] == '=' || text[end] == '>' || (text[end] == '/' && end > 0)) break;
    if (text[end] == ':' && text[0] != '/') start = end + 1;
  }
  const std::string_view name = text.substr(start, end - start);
  text.remove_prefix(end);
  return name;
}

}  // namespace

std::string_view XmlTag::operator[](std::string_view key) const {
  for (const auto& [own, value] : attributes) {
    if (own == key) return value;
  }
  return {};
}

bool take_tag(std::string_view& text, XmlTag& tag) {
  while (true) {
    const std::size_t start = text.find('<');
    if (start == std::string_view::npos) return false;
    text.remove_prefix(start + 1);
    if (!text.starts_with('!') && !text.starts_with('?')) break;
    take_until(text, text.starts_with("!--") ? "-->" : text.starts_with("![") ? "]]>" : ">");
  }
  tag.name = take_local_name(text);
  tag.attributes.clear();
  for (skip_spaces(text); !text.starts_with('>') && !text.starts_with('/'); skip_spaces(text)) {
    const std::string_view key = take_local_name(text);
    take_until(text, "=");
    skip_spaces(text);
    const std::string_view quote = text.starts_with('\'') ? "'" : "\"";
    take_until(text, quote);
    tag.attributes.emplace_back(key, trimmed(take_until(text, quote)));
  }
  return true;
}

}  // namespace rc::models
