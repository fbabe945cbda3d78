#include "models/formats/xml.h"

#include <expat.h>
#include <fmt/format.h>

#include <cstring>
#include <exception>
#include <memory>

#include "base/needed_library.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

struct Expat : NeededLibrary {
  RC_FUNCTION(XML_ParserCreate_MM);
  RC_FUNCTION(XML_ParserFree);
  RC_FUNCTION(XML_SetUserData);
  RC_FUNCTION(XML_SetElementHandler);
  RC_FUNCTION(XML_SetCharacterDataHandler);
  RC_FUNCTION(XML_SetEntityDeclHandler);
  RC_FUNCTION(XML_Parse);
  RC_FUNCTION(XML_StopParser);
  RC_FUNCTION(XML_GetErrorCode);
  RC_FUNCTION(XML_ErrorString);
  // The newest Expat deprecates it, for a twin that older ones lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  RC_FUNCTION(XML_GetCurrentLineNumber);
#pragma GCC diagnostic pop
};

struct XmlScan {
  const Expat& expat;
  XML_Parser parser;
  const XmlVisitor& visitor;
  std::exception_ptr failure;

  // No exception may pass through C.
  template <class Step>
  static void run(void* data, Step step) {
    XmlScan& scan = *static_cast<XmlScan*>(data);
    try {
      if (!scan.failure) step(scan.visitor);
    } catch (...) {
      scan.failure = std::current_exception();
      scan.expat.XML_StopParser(scan.parser, XML_FALSE);
    }
  }

  void listen() {
    expat.XML_SetUserData(parser, this);
    expat.XML_SetElementHandler(
        parser,
        [](void* data, const char* name, const char** attributes) {
          run(data, [&](const XmlVisitor& to) { to.open({name, attributes}); });
        },
        [](void* data, const char* /*name*/) { run(data, [](auto& to) { to.close(); }); });
    expat.XML_SetCharacterDataHandler(parser, [](void* data, const char* text, int size) {
      run(data, [&](const XmlVisitor& to) { to.text(std::string_view(text, size)); });
    });
    expat.XML_SetEntityDeclHandler(parser, [](void* data, auto... /*declaration*/) {
      run(data, [](auto& /*to*/) { throw InputError("it declares an entity; write that out"); });
    });
  }
};

void append_escaped(std::string_view text, std::string& out) {
  for (const char c : text) {
    c == '&' || c == '<' || c == '"' ? out += fmt::format("&#{};", int{c}) : out += c;
  }
}

void collect_elements(XmlElement& parent, std::string_view name, std::vector<XmlElement*>& found) {
  for (XmlElement& child : parent.children) {
    if (child.name == name) found.push_back(&child);
    collect_elements(child, name, found);
  }
}

}  // namespace

std::string_view XmlTag::operator[](const char* key) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (std::strcmp(*pair, key) == 0) return trimmed(pair[1]);
  }
  return {};
}

void scan_xml(const FileBytes& bytes, const XmlVisitor& visitor) {
  static const Expat expat{NeededLibrary(RENDER_CUBE_EXPAT)};
  const FileBytes utf8 = to_utf8(bytes);
  std::string_view text = utf8.view();
  skip_spaces(text);
  // Files declare many encodings that expat doesn't know, and are plain ASCII.
  const bool is_latin = text.substr(0, text.find('>')).find("8859-1") != std::string_view::npos;
  const std::unique_ptr<XML_ParserStruct, decltype(expat.XML_ParserFree)> parser(
      expat.XML_ParserCreate_MM(is_latin ? "ISO-8859-1" : "UTF-8", nullptr,
                                visitor.knows_namespaces ? "\n" : nullptr),
      expat.XML_ParserFree);
  XmlScan scan{expat, parser.get(), visitor};
  scan.listen();
  try {
    do {  // expat copies what it is given
      const std::string_view piece = text.substr(0, 4 << 20);
      text.remove_prefix(piece.size());
      if (expat.XML_Parse(scan.parser, piece.data(), piece.size(), text.empty()) == XML_STATUS_OK)
        continue;
      if (scan.failure) std::rethrow_exception(scan.failure);
      throw InputError(fmt::format("bad XML: {}; export it again",
                                   expat.XML_ErrorString(expat.XML_GetErrorCode(scan.parser))));
    } while (!text.empty());
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("line {}: {}", expat.XML_GetCurrentLineNumber(scan.parser), error.what()));
  }
}

std::string_view XmlElement::operator[](std::string_view key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? std::string_view() : found->second;
}

std::vector<XmlElement*> XmlElement::all(std::string_view wanted) {
  std::vector<XmlElement*> found;
  collect_elements(*this, wanted, found);
  return found;
}

XmlElement read_xml(const FileBytes& bytes) {
  constexpr std::size_t deepest = 2000;  // a tree is walked and freed by recursion
  XmlElement document;
  std::vector<XmlElement*> path{&document};
  const auto open = [&](const XmlTag& tag) {
    if (path.size() > deepest) throw InputError("its elements are nested too deeply");
    path.push_back(&path.back()->children.emplace_back(XmlElement{std::string(tag.name)}));
    for (const char** pair = tag.attributes; *pair != nullptr; pair += 2) {
      path.back()->attributes[pair[0]] = pair[1];
    }
  };
  scan_xml(bytes, {.open = open,
                   .close = [&] { path.pop_back(); },
                   .text = [&](std::string_view text) { path.back()->text += text; }});
  return std::move(document.children[0]);
}

void write_xml(const XmlElement& element, std::string& out) {
  out += "<" + element.name;
  for (const auto& [key, value] : element.attributes) {
    append_escaped(value, out += " " + key + "=\"");
    out += '"';
  }
  append_escaped(trimmed(element.text), out += '>');
  for (const XmlElement& child : element.children) write_xml(child, out);
  out += "</" + element.name + ">";
}

}  // namespace rc::models
