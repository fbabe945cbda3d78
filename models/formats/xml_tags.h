// As much of XML as a format needs that keeps all its data in attributes.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace rc::models {

// Names are without their namespace's prefix, and values as they are written.
struct XmlTag {
  std::string_view name;  // of an end tag, it starts with '/'
  std::vector<std::pair<std::string_view, std::string_view>> attributes;

  // Empty if there is no such attribute.
  std::string_view operator[](std::string_view key) const;
};

// Removes the next tag, and what comes before it, from the text. False if there is none.
bool take_tag(std::string_view& text, XmlTag& tag);

}  // namespace rc::models
