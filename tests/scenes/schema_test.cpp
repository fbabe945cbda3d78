// The loader answers an unknown key or value with the list of valid ones. These tests put one in
// every place that the schema describes, and compare the two lists.
#include <nlohmann/json.hpp>
#include <set>

#include "base/files.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

using Schema = nlohmann::json;
using Names = std::set<std::string>;

constexpr const char* nonsense = "~~~~~~~~~~~~";

const Schema& root_schema() {
  static const Schema root = Schema::parse(read_file(source_folder() / "scenes/scene.schema.json"));
  return root;
}

// A scene that has `value` in one place, and just enough around it.
using Wrapper = std::function<Schema(const Schema& value)>;
using Visitor = std::function<void(const Schema& schema, const Wrapper& wrap)>;

void walk(const Schema& schema, const Wrapper& wrap, const Visitor& visit) {
  if (const std::string target = schema.value("$ref", ""); !target.empty()) {
    if (target.ends_with("gl_spelling")) return;
    return walk(root_schema().at(Schema::json_pointer(target.substr(1))), wrap, visit);
  }
  visit(schema, wrap);
  for (const char* group : {"allOf", "anyOf"}) {
    for (const Schema& part : schema.value(group, Schema::array())) walk(part, wrap, visit);
  }
  const auto walk_member = [&](const std::string& key, const Schema& member) {
    const Wrapper inner = [&](const Schema& value) {
      Schema object = Schema::object();
      if (schema.contains("properties") && schema["properties"].contains("mesh")) {
        object["mesh"] = "cube";
      }
      object[key] = value;
      return wrap(object);
    };
    walk(member, inner, visit);
  };
  if (schema.contains("properties")) {
    for (const auto& member : schema["properties"].items()) {
      walk_member(member.key(), member.value());
    }
  } else if (schema.contains("additionalProperties")) {
    walk_member("name", schema["additionalProperties"]);
  }
  if (schema.contains("items")) {
    const std::size_t length = schema.value("minItems", 1);
    const Wrapper inner = [&](const Schema& value) { return wrap(Schema(length, value)); };
    walk(schema["items"], inner, visit);
  }
}

void for_each_place(const Visitor& visit) { walk(root_schema(), std::identity(), visit); }

std::string complaint_about(const Schema& scene) {
  return refusal([&] { parse_scene(scene.dump()); });
}

Names choices_in(const std::string& message) {
  constexpr std::string_view lead = "The choices are ";
  REQUIRE_THAT(message, ContainsSubstring(std::string(lead)));
  Names names;
  std::istringstream list(message.substr(message.find(lead) + lead.size()));
  for (std::string name; std::getline(list >> std::ws, name, ',');) names.insert(name);
  return names;
}

TEST_CASE("the schema and the loader have the same keys in every object") {
  int objects = 0;
  for_each_place([&](const Schema& schema, const Wrapper& wrap) {
    if (!schema.contains("properties")) return;
    const Schema scene = wrap({{nonsense, 0}});
    CAPTURE(scene.dump());
    Names keys;
    for (const auto& member : schema["properties"].items()) keys.insert(member.key());
    CHECK(choices_in(complaint_about(scene)) == keys);
    CHECK(schema["additionalProperties"] == false);
    ++objects;
  });
  CHECK(objects > 100);
}

TEST_CASE("the schema and the loader have the same values in every enumeration") {
  int enumerations = 0;
  for_each_place([&](const Schema& schema, const Wrapper& wrap) {
    const Schema scene = wrap(nonsense);
    CAPTURE(scene.dump());
    if (schema.contains("enum") && schema["enum"][0].is_string()) {
      CHECK(choices_in(complaint_about(scene)) == schema["enum"].get<Names>());
      ++enumerations;
    } else if (schema.value("type", "") == "string") {
      CHECK_THAT(complaint_about(scene), !ContainsSubstring("unknown value"));
    }
  });
  CHECK(enumerations > 30);
}

TEST_CASE("the loader takes the defaults that the schema shows, and every key has help") {
  for_each_place([&](const Schema& schema, const Wrapper& wrap) {
    if (schema.contains("default")) {
      CHECK_THAT(complaint_about(wrap(schema["default"])),
                 !ContainsSubstring("expected") && !ContainsSubstring("unknown"));
    }
    for (const Schema& member : schema.value("properties", Schema::object())) {
      CHECK(member.value("description", "").ends_with('.'));
    }
  });
}

}  // namespace
}  // namespace rc::test
