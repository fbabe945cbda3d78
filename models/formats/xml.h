// XML, through expat. A fault is an InputError that names the line. So is the declaration of an
// entity, which could swell without bound or name another file.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/file_bytes.h"

namespace rc::models {

// A name in a namespace is the namespace's URI, a line break, and the local name.
struct XmlTag {
  std::string_view name;
  const char** attributes;  // names and values in turn, and then null

  // Without spaces around it. Empty if there is no such attribute.
  std::string_view operator[](const char* key) const;
};

struct XmlVisitor {
  bool knows_namespaces = false;
  std::function<void(const XmlTag&)> open;
  std::function<void()> close;
  std::function<void(std::string_view)> text;
};

// For a file that may be too large for a tree.
void scan_xml(const FileBytes& bytes, const XmlVisitor& visitor);

// Names are as they are written, with any prefix, which need not be declared.
struct XmlElement {
  std::string name;
  std::map<std::string, std::string, std::less<>> attributes;
  std::string text;
  std::vector<XmlElement> children;

  std::string_view operator[](std::string_view key) const;

  // Those of its descendants that have the name, in the order of the file.
  std::vector<XmlElement*> all(std::string_view wanted);
};

XmlElement read_xml(const FileBytes& bytes);

// Appends it in UTF-8, without the spaces around any text.
void write_xml(const XmlElement& element, std::string& out);

}  // namespace rc::models
