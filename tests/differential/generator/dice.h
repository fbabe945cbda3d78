#pragma once

#include <nlohmann/json.hpp>

#include "tests/differential/generator/random_scene.h"
#include "tests/support/random.h"

namespace rc::test {

using Json = nlohmann::json;

// Random JSON values. Named ones are noted, so that a test can tell that all came up.
class Dice : public Random {
 public:
  explicit Dice(std::uint32_t seed) : Random(seed) {}

  Choices choices;

  Json numbers(int count, float low = 0, float high = 1) {
    Json list = Json::array();
    for (int i = 0; i < count; ++i) list.push_back(real(low, high));
    return list;
  }

  std::string one_of(const std::string& key, const std::vector<std::string_view>& names) {
    std::string name(names[integer(0, static_cast<int>(names.size()) - 1)]);
    choices.taken[key].insert(name);
    for (const std::string_view other : names) choices.offered[key].emplace(other);
    return name;
  }

  // One of the values from `first` to `last`.
  template <class Enum>
  std::string name(const std::string& key, Enum first = Enum{}, Enum last = Enum{255}) {
    const auto& all = names_of<Enum>();
    const std::size_t end = std::min<std::size_t>(all.size(), static_cast<std::size_t>(last) + 1);
    return one_of(key, {all.begin() + static_cast<int>(first), all.begin() + end});
  }
};

Json random_mesh(Dice& dice);
Json random_vertices(Dice& dice, const std::string& primitive);
Json random_fog(Dice& dice);
Json random_pass(Dice& dice, const std::vector<std::string>& textures);
void add_theme(Dice& dice, Theme theme, Json& scene);

}  // namespace rc::test
