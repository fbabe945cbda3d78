// Changes to bytes seldom get past the JSON parser, so most mutations follow the schema instead:
// they walk down the scene and put a random value of the right kind somewhere in it.
#include <array>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "tests/support/random.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace rc {
namespace {

using Value = nlohmann::json;

const Value& scene_schema() {
  static const Value schema =
      Value::parse(read_file(RENDER_CUBE_SOURCE "/scenes/scene.schema.json"));
  return schema;
}

class Mutator {
 public:
  Mutator(std::uint32_t seed, const Value& scene) : random_(seed) {
    const Value textures = scene.value("textures", Value::object());
    for (const auto& texture : textures.items()) names_.push_back(texture.key());
  }

  // Changes one part of `value`, or makes all of it if it is not of the schema's type.
  void mutate(Value& value, const Value& schema) {
    if (schema.contains("$ref")) {
      const Value::json_pointer pointer(schema["$ref"].get<std::string>().substr(1));
      return mutate(value, scene_schema()[pointer]);
    }
    if (schema.contains("allOf")) return mutate(value, schema["allOf"][0]);
    if (schema.contains("anyOf")) return mutate_choice(value, schema["anyOf"]);
    const std::string type = schema.value("type", "");
    if (type == "object") return mutate_object(value, schema);
    if (type == "array") return mutate_list(value, schema);
    value = schema.contains("enum")    ? *any_in(schema["enum"])
            : schema.contains("const") ? schema["const"]
            : type == "boolean"        ? Value(random_.chance())
            : type == "string"         ? Value(*any_in(names_))
                                       : number(schema);
  }

 private:
  template <class Items>
  auto any_in(Items& items) -> decltype(items.begin()) {
    return std::next(items.begin(), random_.integer(0, static_cast<int>(items.size()) - 1));
  }

  Value number(const Value& schema) {
    constexpr std::array extremes{0.0, 1.0, 0.5, 90.0, 1e-45, 1e-30, 1e-7, 3e4, 3e9, 1e19, 1e38};
    const double size = random_.chance() ? *any_in(extremes) : random_.real(0, 4);
    const double lowest = schema.value("minimum", schema.value("exclusiveMinimum", -1e38));
    const double highest = schema.value("maximum", schema.value("exclusiveMaximum", 1e38));
    const double value = std::clamp(random_.chance(0.3F) ? -size : size, lowest, highest);
    return schema.value("type", "") == "integer" ? std::ceil(value) : value;
  }

  void mutate_choice(Value& value, const Value& choices) {
    const Value& choice = random_.chance(0.7F) ? choices[0] : *any_in(choices);
    if (choice.value("$ref", "") != "#/definitions/keys") return mutate(value, choice);
    std::array<Value, 2> ends;
    for (Value& end : ends) mutate(end, choices[0]);
    value = {{"keys", {{0, ends[0]}, {1, ends[1]}}}};
  }

  void mutate_object(Value& value, const Value& schema) {
    if (!value.is_object()) value = Value::object();
    if (!schema.contains("properties")) {
      return mutate(value[*any_in(names_)], schema["additionalProperties"]);
    }
    const Value& properties = schema["properties"];
    for (const std::string key : schema.value("required", Value::array())) {
      if (!value.contains(key)) mutate(value[key], properties[key]);
    }
    const bool goes_deeper = !value.empty() && random_.chance(0.6F);
    const std::string key = goes_deeper ? any_in(value).key() : any_in(properties).key();
    if (random_.chance(0.05F) || !properties.contains(key)) {
      value.erase(key);
    } else {
      mutate(value[key], properties[key]);
    }
  }

  void mutate_list(Value& value, const Value& schema) {
    const Value items = schema.value("items", Value::object());
    if (!value.is_array()) value = Value::array();
    if (!value.empty() && (value.size() >= schema.value("maxItems", 9U) || random_.chance(0.8F))) {
      return mutate(*any_in(value), items);
    }
    do {
      mutate(value.emplace_back(), items);
    } while (value.size() < schema.value("minItems", 0U));
  }

  test::Random random_;
  std::vector<std::string> names_{"badge.png"};
};

}  // namespace
}  // namespace rc

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  rc::Value scene = rc::Value::parse(data, data + size, nullptr, /*allow_exceptions=*/false);
  if (!scene.is_object() || seed % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  rc::Mutator(seed, scene).mutate(scene, rc::scene_schema());
  const std::string text = scene.dump();
  if (text.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(text, data);
  return text.size();
}
